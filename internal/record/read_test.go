package record_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/notation/text"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// stored returns a file that the release 101896c wrote. Such a file must never be edited.
func stored(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestStoredNamesWithOddSpacesOpenWhole(t *testing.T) {
	run := read(t, stored(t, "names.txt"))
	var groups []string
	for _, c := range run.Sorted(catalog.Compare) {
		groups = append(groups, c.Group)
		if rows := slices.Collect(c.Rows()); len(rows) != 2 || c.Check != record.Matched || run.Settings.Total(c.Set) != 1 {
			t.Errorf("%v has %d rows, and the check %q", c.Cell, len(rows), c.Check)
		}
	}
	want := []string{"big\u3000jugs", "no\u00a0break", "plain", "thin\u2009space\u00a0"}
	if !slices.Equal(groups, want) || run.Warnings != nil || run.Unfinished {
		t.Errorf("got %q and the warnings %q, want %q", groups, run.Warnings, want)
	}
}

// The header is folded, so that its names also stand in the lines that go on, and at their ends.
func TestNoCharacterOfANameChanges(t *testing.T) {
	for _, odd := range []string{"\u00a0", "\u3000", "\u2003 ", "a\u200cb", "goos: ", "# jugbench {", `"\`, "#+", "１"} {
		header := record.Header{Version: record.Version}
		for i := range 100 {
			header.Settings.Solvers = append(header.Settings.Solvers, strings.Repeat(odd, 400)+fmt.Sprint(i))
		}
		log := header.Lines() + opening + result + "PASS\n"
		if !strings.Contains(log, "\n#+") {
			t.Fatalf("%q: the header is not folded", odd)
		}
		for _, saved := range []string{log, strings.ReplaceAll(log, "\n", "\r\n"), prefixed(`"job" N | `, log)} {
			if run := read(t, saved); !slices.Equal(run.Settings.Solvers, header.Settings.Solvers) || run.Warnings != nil {
				t.Errorf("%q: the names changed, with the warnings %q", odd, run.Warnings)
			}
		}
	}
}

func TestOddSpacesOutsideNamesAreSpaces(t *testing.T) {
	clean := version2(t)
	var pasted string
	for line := range strings.Lines(clean) {
		words, _, _ := strings.Cut(line, "{")
		pasted += "\u3000" + strings.ReplaceAll(words, " ", "\u00a0") + line[len(words):]
	}
	if run := read(t, pasted); lines(run) != lines(read(t, clean)) || run.Warnings != nil {
		t.Errorf("got %q and\n%s", run.Warnings, lines(run))
	}
}

func TestManyDamagedLinesAreCounted(t *testing.T) {
	damaged := strings.Repeat("# cell {\n"+cellName+" 1 0x ns/op\n", 25_000)
	run := read(t, opening+result+damaged+opening+strings.Replace(result, "=10", "=100", 1)+damaged)
	if len(run.Warnings) != 6 || !strings.HasPrefix(run.Warnings[0], "f: line 5 is left out") ||
		run.Warnings[5] != "f: left out 99995 more lines too" || samples(run) != 2 {
		t.Errorf("got %d samples and %.10q", samples(run), run.Warnings[:min(10, len(run.Warnings))])
	}
}

func TestTheLimitOfALineHoldsForAllOfItsParts(t *testing.T) {
	part := strings.Repeat("x", 30_000)
	for start, line := range map[string]string{
		"# cell {\\\n": "#+" + part + "\\\n",
		"":             `{"Action":"output","Output":"` + part + "\"}\n",
	} {
		rest := &endless{text: line}
		_, err := record.Read(io.MultiReader(strings.NewReader(result+start), io.LimitReader(rest, 240<<20)), "f")
		if err == nil || !strings.Contains(err.Error(), "is longer than the limit of 16 MiB") || rest.read > 17<<20 {
			t.Errorf("%.20q: got %v after %d bytes", line, err, rest.read)
		}
	}
}

func TestAFileThatIsNotTextIsCalledSo(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := io.WriteString(w, version2(t)); err != nil || w.Close() != nil {
		t.Fatal("the record was not compressed")
	}
	if _, err := record.Read(&packed, "f.gz"); !errors.Is(err, text.ErrBinary) {
		t.Errorf("got %v", err)
	}
	for _, plain := range []string{"\x1b[32mok\x1b[0m\n", "\xff\xfeo\x00k\x00\n\x00"} {
		if _, err := record.Read(strings.NewReader(plain), "f"); !errors.Is(err, record.ErrNoCells) {
			t.Errorf("%q: got %v", plain, err)
		}
	}
	if run := read(t, result+"\x00\x00\x00\n"); samples(run) != 1 {
		t.Error("a record with some zero bytes is not read")
	}
}

func TestAnotherProjectsBenchmarksPointToRun(t *testing.T) {
	_, err := record.Read(strings.NewReader(opening+"BenchmarkSort/ints-8"+values+"PASS\n"), "f")
	if !errors.Is(err, record.ErrNoCells) || !strings.Contains(err.Error(), "BenchmarkSort/ints-8") || !strings.Contains(err.Error(), "bench.Run") {
		t.Errorf("got %v", err)
	}
}

func TestStoredOutputOfGoTestOpensWhole(t *testing.T) {
	output := stored(t, "gotest.txt")
	run := read(t, output)
	written := lines(run)
	for line := range strings.Lines(output) {
		if (strings.HasPrefix(line, "# cell ") || strings.HasPrefix(line, "# workload ")) && !strings.Contains(written, line) {
			t.Errorf("lost: %s", line)
		}
	}
	if len(run.Cells) != 6 || samples(run) != 8 || len(run.Described) != 3 || run.Warnings != nil {
		t.Errorf("got %d cells, %d samples and %q", len(run.Cells), samples(run), run.Warnings)
	}
}

func TestABatchSaysWhatItsLinesWould(t *testing.T) {
	var sets []record.Workload
	var cells []record.CellResult
	results, singly := "", ""
	for _, size := range []int64{10, 100, 1000} {
		set := workload.Set{Kind: workload.Cases, Group: "my jugs", Shape: workload.Given, Size: size}
		sets = append(sets, record.Workload{Set: set, Puzzles: 3, Digest: fmt.Sprint("d", size), Fewest: 2.5})
		singly += sets[len(sets)-1].Line()
		for solver, c := range map[string]record.CellResult{
			"one":     {Status: record.OK, Check: record.Matched, Promise: record.Shortest, Answers: fmt.Sprint(size)},
			"alike":   {Status: record.OK, Check: record.Matched, Promise: record.Shortest, Answers: fmt.Sprint(size)},
			"longer":  {Status: record.OK, Check: record.Matched, Promise: record.Shortest, Answers: fmt.Sprint(min(size, 100))},
			"random":  {Status: record.OK, Check: record.Properties, Promise: record.Valid, Answers: "r", Varies: size > 10},
			"refuses": {Status: record.Unsupported, Detail: record.Detail{Cause: "no"}},
		} {
			c.Cell = workload.Cell{Task: workload.Task{Set: set, Output: workload.Count}, Solver: solver}
			cells = append(cells, c)
			singly += c.Line()
			if c.Status == record.OK {
				results += "BenchmarkSolve/" + c.Name() + values
			}
		}
	}
	batch := record.NewBatch(sets, cells).Line()
	if got, want := lines(read(t, results+batch)), lines(read(t, results+singly)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if blocks := strings.Count(batch, `"solvers"`); blocks != 5 {
		t.Errorf("got %d blocks, want 5: %s", blocks, batch)
	}
	for _, damaged := range []string{
		batch[:len(batch)/2] + "\n",
		strings.Replace(batch, `"answers":["10",`, `"answers":[`, 1),
		strings.Replace(batch, `"unsupported"`, `"odd"`, 1),
		strings.NewReplacer(`"refuses"`, strings.Repeat(`"x",`, 999)+`"x"`, `1000],"output":"count","status":"un`, strings.Repeat("7,", 999)+`7],"output":"count","status":"un`).Replace(batch),
	} {
		if run := read(t, results+damaged); len(run.Warnings) != 1 || lines(run) != lines(read(t, results)) {
			t.Errorf("got %q from %.300s", run.Warnings, damaged)
		}
	}
}

func TestThePackagesOfOneGoTestAreOneRun(t *testing.T) {
	output := func(name, values string) string {
		header := record.Header{Version: record.Version, Build: record.Build{Digest: name}}
		return header.Lines() + opening + "pkg: " + name + "\n" + cellName + values + "PASS\nok  \t" + name + "\t1s\n"
	}
	both := output("root", values) + output("bench", " 9 900 ns/op\n")
	if run := read(t, both); samples(run) != 2 || run.Warnings != nil || run.Overlaps {
		t.Errorf("two packages give %d samples and %q", samples(run), run.Warnings)
	}
	if run := read(t, both+output("root", " 9 700 ns/op\n")); run.Warnings == nil || !run.Overlaps {
		t.Error("a second run of one package is pooled in silence")
	}
}

func TestUnitsAreExactOnlyWhereThePuzzlesAreFixed(t *testing.T) {
	rounds := read(t, version2(t)).Header
	cases, goTest := read(t, stored(t, "names.txt")).Header, read(t, stored(t, "gotest.txt")).Header
	for _, c := range []struct {
		header record.Header
		exact  int
	}{{rounds, 0}, {cases, 2}, {goTest, 2}} {
		if got := c.header.Lines(); strings.Count(got, "assume=exact") != c.exact {
			t.Errorf("want %d exact units in\n%s", c.exact, got)
		}
	}
}
