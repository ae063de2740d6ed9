package record_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
)

// testdata/v1.txt is a record of format 1. It must never be edited: every later
// release has to read it whole.
func version1(t *testing.T) string {
	text, err := os.ReadFile("testdata/v1.txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func read(t *testing.T, text string) *record.Run {
	t.Helper()
	run, err := record.Read(strings.NewReader(text), "f")
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// lines writes a run in an order of its own, so that runs can be compared.
func lines(run *record.Run) string {
	text := run.Lines() + run.Machine.Lines()
	for _, c := range run.Sorted(catalog.Compare) {
		text += run.Workloads[c.Set].Line() + c.Line() + c.SampleLines(run.Machine.Procs)
	}
	return text
}

func samples(run *record.Run) (n int) {
	for _, c := range run.Cells {
		n += len(c.Samples)
	}
	return n
}

func TestVersion1OpensWhole(t *testing.T) {
	text := version1(t)
	run := read(t, text)
	written := lines(run)
	for line := range strings.Lines(text) {
		if !strings.Contains(written, line) {
			t.Errorf("lost: %s", line)
		}
	}
	cell := run.Cells[workload.Cell{
		Task: workload.Task{Set: workload.Set{Kind: "boj14867", Shape: "typical", Size: 10}, Output: "count"}, Solver: "my prog-2",
	}]
	if run.Warnings != nil || run.Machine.Procs != 2 || cell == nil || !cell.Process || len(cell.Samples) != 2 || !math.IsNaN(cell.Samples[0].Bytes) {
		t.Errorf("got warnings %v, machine %v and the cell %+v", run.Warnings, run.Machine, cell)
	}
}

func TestSavedRecordsReadAsCleanOnes(t *testing.T) {
	text := version1(t)
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	for name, saved := range map[string]string{
		"CRLF": crlf, "BOM": "\uFEFF" + text, "no last newline": strings.TrimSpace(text),
		"UTF-16": "\xff\xfe" + strings.Join(strings.Split(crlf, ""), "\x00") + "\x00",
		"a log":  "\x1b[1mrunning\npanic: boom\n" + text + "PASS\nok  \tbench\t1s\n",
	} {
		if got := read(t, saved); lines(got) != lines(read(t, text)) || got.Warnings != nil {
			t.Errorf("%s: got warnings %v and\n%s", name, got.Warnings, lines(got))
		}
	}
}

func TestEveryCutOfTheLastSampleIsAWarning(t *testing.T) {
	text := version1(t)
	start := strings.LastIndex(text, "\nBenchmarkSolve/puzzle=boj14867/shape=typical/size=10/output=count/solver=euclid") + 1
	want := samples(read(t, text[:start]))
	for end := start + 1; text[end] != '\n'; end++ {
		if run := read(t, text[:end]); samples(run) != want || len(run.Warnings) != 1 {
			t.Fatalf("cut after %q: got %d samples and %v", text[start:end], samples(run), run.Warnings)
		}
	}
}

func TestNaNIsAWarning(t *testing.T) {
	const line = "BenchmarkSolve/puzzle=four/shape=typical/size=10/output=count/solver=bfs 5 "
	run := read(t, line+"7 ns/op\n"+line+"NaN ns/op\n")
	if samples(run) != 1 || run.Machine.Procs != 1 || len(run.Warnings) != 1 || !strings.Contains(run.Warnings[0], "f: line 2") {
		t.Errorf("got %d samples and %v", samples(run), run.Warnings)
	}
}

func TestMerge(t *testing.T) {
	text := version1(t)
	later := strings.Replace(text, `"started":"20`, `"started":"21`, 1)
	once := samples(read(t, text))
	for _, c := range []struct {
		other, warning string
		want           int
	}{
		{later, "pooled with those before it, as if of one version; to compare two versions, use diff", 2 * once},
		{text, "the same run again", once},
		{strings.Replace(later, "cpu: ", "cpu: other ", 1), "different machine", once},
		{strings.ReplaceAll(later, `"digest":"`, `"digest":"0`), "different puzzles", once},
		{strings.Replace(later, `"commit":"`, `"commit":"0`, 1), "another build", 2 * once},
	} {
		merged := read(t, text)
		merged.Merge(read(t, c.other), "g")
		for _, run := range []*record.Run{merged, read(t, text+c.other)} {
			warnings := strings.Join(run.Warnings, "\n")
			if samples(run) != c.want || !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
				t.Errorf("got %d samples and %q, want %d and %q", samples(run), warnings, c.want, c.warning)
			}
		}
	}
}

func TestARunCountsOnceWhereverItStands(t *testing.T) {
	a := version1(t)
	b := strings.NewReplacer(`"started":"20`, `"started":"21`, " ns/op", "1 ns/op").Replace(a)
	unfinishedB := b[:strings.Index(b, "BenchmarkSolve/puzzle=boj14867/shape=typical/size=10/output=count/solver=euclid-2 107008")]
	all := record.NewRun(record.Header{}, record.Machine{})
	for _, text := range []string{a, unfinishedB, b, b, a} {
		all.Merge(read(t, text), "f")
	}
	if want := 2 * samples(read(t, a)); samples(all) != want {
		t.Errorf("got %d samples, want %d", samples(all), want)
	}
	if read(t, a).Unfinished || !read(t, unfinishedB).Unfinished {
		t.Error("only the run that was cut short is unfinished")
	}
}

func TestGoTestJSON(t *testing.T) {
	var events strings.Builder
	for line := range strings.Lines(version1(t)) {
		for _, part := range []string{line[:len(line)/2], line[len(line)/2:]} {
			fmt.Fprintf(&events, `{"Action":"output","Package":"p","Output":%q}`+"\n", part)
		}
		events.WriteString(`{"Action":"run","Test":"BenchmarkSolve"}` + "\n")
	}
	if got := read(t, events.String()); lines(got) != lines(read(t, version1(t))) || got.Warnings != nil {
		t.Errorf("got warnings %v and\n%s", got.Warnings, lines(got))
	}
}

func TestSeveralValuesOfCPUGiveOneWarning(t *testing.T) {
	const name = "BenchmarkSolve/puzzle=four/shape=typical/size=10/output=count/solver=bfs"
	run := read(t, strings.Repeat(name+" 5 7 ns/op\n"+name+"-2 5 7 ns/op\n"+name+"-4 5 7 ns/op\n", 3))
	const want = "f: left out 6 results with GOMAXPROCS=2,4, and kept those with 1; a report is of one value of -cpu"
	if samples(run) != 3 || len(run.Warnings) != 1 || run.Warnings[0] != want {
		t.Errorf("got %d samples and %q", samples(run), run.Warnings)
	}
}

func TestNamesWithOneProcessorAreThoseOfGoTest(t *testing.T) {
	header := record.Header{Version: 1, Procs: 1, Settings: record.Settings{Solvers: []string{"x", "x-2"}}}
	text := header.Lines()
	for _, solver := range []string{"x-2", "x"} {
		text += new(made.Cell(solver, 10, 100, 0)).SampleLines(1)
	}
	run := read(t, text)
	if strings.Contains(text, "-1 ") || len(run.Cells) != 2 || samples(run) != 12 || run.Machine.Procs != 1 {
		t.Errorf("got %d cells and %v from\n%s", len(run.Cells), run.Warnings, text)
	}
}

func FuzzRead(f *testing.F) {
	text, _ := os.ReadFile("testdata/v1.txt")
	f.Add(text)
	f.Fuzz(func(t *testing.T, text []byte) {
		run, err := record.Read(bytes.NewReader(text), "f")
		if err != nil {
			return
		}
		for _, c := range run.Cells {
			if !c.Valid() || (c.Status == record.OK) != (len(c.Samples) > 0) {
				t.Fatalf("got the cell %+v", c)
			}
		}
	})
}

func TestMergedRunsShareNoRound(t *testing.T) {
	run := made.Run(made.Cell("a", 10, 100, 0))
	run.Merge(made.Run(made.Cell("a", 10, 200, 0), made.Cell("b", 10, 300, 0)), "g")
	for solver, first := range map[string]int{"a": 1, "b": 7} {
		samples := run.Cells[workload.Cell{Task: made.Task(10), Solver: solver}].Samples
		if len(samples) != 13-first {
			t.Fatalf("%s has %d samples", solver, len(samples))
		}
		for i, s := range samples {
			if s.Round != first+i {
				t.Errorf("sample %d of %s is of round %d, want %d", i+1, solver, s.Round, first+i)
			}
		}
	}
}

func TestANameIsAProgramOrASolverThroughoutARun(t *testing.T) {
	program := made.Cell("astar", 100, 100, 0)
	program.Process = true
	other := made.Run(program)
	other.Settings.Programs = []record.Program{{Name: "astar", Command: []string{"./a.out"}}}

	run := made.Run(made.Cell("bfs", 10, 100, 0))
	if run.Merge(other, "g"); !run.IsProgram("astar") || run.IsProgram("bfs") || len(run.Settings.Programs) != 1 {
		t.Errorf("got the programs %v", run.Settings.Programs)
	}
	run = made.Run(made.Cell("astar", 10, 100, 0))
	if run.Merge(other, "g"); run.IsProgram("astar") || len(run.Cells) != 1 || len(run.Warnings) != 1 {
		t.Errorf("got %d cells and %q", len(run.Cells), run.Warnings)
	}
}

func TestARecordThatLacksAProgramIsUnfinished(t *testing.T) {
	fixed := version1(t)
	adaptive := strings.Replace(fixed, `"rounds":2`, `"rounds":2,"adaptive":true`, 1) + record.EndLine
	for _, text := range []string{fixed, adaptive} {
		lacking := regexp.MustCompile(`.*solver(=my%20prog|":"my prog).*\n`).ReplaceAllString(text, "")
		if read(t, text).Unfinished || !read(t, lacking).Unfinished {
			t.Errorf("only this run is unfinished:\n%s", lacking)
		}
	}
}

func TestAValueThatCannotHaveBeenMeasuredIsLeftOut(t *testing.T) {
	for _, values := range []string{"1e308 ns/op", "1e-320 ns/op", "-1 ns/op", "0 ns/op", "7 ns/op 1e308 B/op", "7 ns/op +Inf moves/op"} {
		run := read(t, cellName+" 5 7 ns/op 4e18 moves/op -1 drift\n"+cellName+" 5 "+values+"\n")
		if samples(run) != 1 || len(run.Warnings) != 1 || !strings.Contains(run.Warnings[0], "line 2 is left out") {
			t.Errorf("%s: got %d samples and %q", values, samples(run), run.Warnings)
		}
	}
}

func TestLongCommentsAreFoldedForBenchstat(t *testing.T) {
	header := record.Header{Version: 1}
	for i := range 1500 {
		set := workload.Set{Kind: workload.Cases, Group: fmt.Sprintf(`水 \ é %d`, i), Shape: workload.Given, Size: 10}
		header.Settings.Given = append(header.Settings.Given, record.Given{Set: set, Timed: 1, Total: 2})
	}
	text := header.Lines() + cellName + " 5 7 ns/op\nPASS\n"
	if r := benchfmt.NewReader(strings.NewReader(text), "f"); len(text) < 1<<17 || !r.Scan() || !r.Scan() || !r.Scan() || r.Err() != nil {
		t.Fatalf("benchstat cannot read these %d bytes: %v", len(text), r.Err())
	}
	oneLine := strings.ReplaceAll(text, "\\\n#+", "")
	for _, saved := range []string{text, oneLine, strings.ReplaceAll(text, "\n", "\r\n"), prefixed("10:11:12 ", text)} {
		if run := read(t, saved); !slices.Equal(run.Settings.Given, header.Settings.Given) || run.Warnings != nil {
			t.Errorf("got %d sets and %q", len(run.Settings.Given), run.Warnings)
		}
	}
	if run := read(t, text[:strings.Index(text, "#+")]+cellName+" 5 7 ns/op\n"); samples(run) != 1 || len(run.Warnings) != 1 {
		t.Errorf("with a part missing, got %d samples and %q", samples(run), run.Warnings)
	}
}

// Only some samples have the worst puzzle and the resident memory.
func TestCutsAmongSamplesOfDifferentUnits(t *testing.T) {
	const (
		short = cellName + " 5 7 ns/op 0 B/op 3 moves/op 900 probe-ns"
		long  = cellName + " 5 7 ns/op 0 B/op 3 moves/op 9 max-ns/op 0 max-B/op 4096 peak-rss-B 900 probe-ns"
	)
	for _, c := range [][2]string{{long, short}, {short, long}} {
		for end := 1; end <= len(c[1]); end++ {
			run, want := read(t, c[0]+"\n"+c[1][:end]), 1
			if end == len(c[1]) {
				want = 2
			}
			if samples(run) != want || len(run.Warnings) != 2-want {
				t.Fatalf("cut after %q: got %d samples and %q", c[1][:end], samples(run), run.Warnings)
			}
		}
	}
}

func TestADetailIsStoredAsOneText(t *testing.T) {
	const puzzle = `{"jugs":[3,5],"amount":4}`
	for text, want := range map[string]record.Detail{
		puzzle + ": no plan":       {Puzzle: puzzle, Cause: "no plan"},
		puzzle + ": got {1 2}: no": {Puzzle: puzzle, Cause: "got {1 2}: no"},
		"panic: T{1}: no":          {Cause: "panic: T{1}: no"},
		"3: no":                    {Cause: "3: no"},
		"":                         {},
	} {
		var got record.Detail
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want || want.String() != text {
			t.Errorf("%q gives %#v and %v", text, got, err)
		}
	}
}

func TestAFailureIsFinalUnlessTheCellProvesWrong(t *testing.T) {
	ok, timeout, wrong := made.Cell("a", 10, 100, 0), made.Failed("a", 10, record.Timeout), made.Failed("a", 10, record.Wrong)
	for want, news := range map[record.Status][]record.CellResult{
		record.Timeout: {ok, timeout, ok, made.Failed("a", 10, record.Memory)},
		record.Wrong:   {timeout, wrong, timeout, ok},
	} {
		if c := made.Run(news...).Cells[ok.Cell]; c.Status != want || c.Samples != nil {
			t.Errorf("got %s with %d samples, want %s", c.Status, len(c.Samples), want)
		}
	}
}

func TestUnitsOfEarlierReleasesArePassedOver(t *testing.T) {
	const line = cellName + " 5 7 ns/op 900 probe-ns 6 best-ns/op 800 best-probe-ns"
	if run := read(t, line+"\n"+line); samples(run) != 2 || run.Warnings != nil || !strings.HasSuffix(lines(run), " 7 ns/op 900 probe-ns\n") {
		t.Errorf("got %q and\n%s", run.Warnings, lines(run))
	}
}
