package recommend

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

func ask(n Needs, candidates ...string) question {
	return question{parts: []part{{made.Task(100), 1}}, Needs: n, candidates: candidates}
}

func stored(cells ...record.CellResult) evidence {
	run := made.Run(cells...)
	run.Settings = record.Settings{Rounds: 6, SampleTime: 1, TimeLimit: 1, MemoryLimit: 1}
	return evidence{Analysis: analysis.New(run)}
}

// words returns the advice as text on one line.
func words(a *Advice) string {
	a.code = func(string) string { return "" }
	return strings.Join(strings.Fields(a.Text()), " ")
}

func TestEachReasonAndATie(t *testing.T) {
	e := stored(
		made.Cell("cycle", 100, 10, 0), made.Failed("euclid", 100, record.Unsupported),
		made.Cell("billiard", 100, 100, 0), made.Cell("auto", 100, 98, 0), made.Cell("cycle-both", 100, 300, 0),
		made.Cell("bfs", 100, 600, 0), made.Cell("bfs-grid", 100, 50, 600), // Their means fit, and their worst do not.
		made.Failed("bfs-map", 100, record.Timeout), made.Cell("bidirectional", 100, 1, 0), made.Failed("bidirectional", 10, record.Wrong),
		made.Cell("mine", 100, 1, 0, func(s *record.Sample) { s.Moves *= 2 }),
	)
	a := decide(e, ask(Needs{Shortest: true, MaxLatency: time.Microsecond, MaxMemory: 1000}, append(slices.Clone(e.Solvers), "absent")...))
	want := map[string]string{
		"cycle": "not shortest", "mine": "not shortest", "euclid": "unsupported", "cycle-both": "slower: 3.00× (3.00×", "bfs": "too slow: 1.2 µs",
		"bfs-grid": "too much memory: 1.17 KiB", "bfs-map": "too slow", "bidirectional": "wrong", "absent": "not measured",
	}
	for _, c := range a.rejected {
		if want[c.solver] == "" || !strings.HasPrefix(c.reason, want[c.solver]) {
			t.Errorf("%s: got %q, want %q", c.solver, c.reason, want[c.solver])
		}
		delete(want, c.solver)
	}
	text := words(a)
	for _, sentence := range []string{"Deploy billiard.", "3.00× as fast as the runner-up, cycle-both (95% interval", "It is tied with auto ("} {
		if len(want) > 0 || !strings.Contains(text, sentence) {
			t.Errorf("%q is not in, or %v are not rejected in\n%s", sentence, want, text)
		}
	}
}

func TestATieIsNoMargin(t *testing.T) {
	text := words(decide(stored(made.Cell("bfs", 100, 100, 0), made.Cell("bidirectional", 100, 101, 0)), ask(Needs{}, "bfs", "bidirectional")))
	if !strings.Contains(text, "tied with bidirectional") || strings.Contains(text, "as fast as") || strings.Contains(text, "slower") {
		t.Errorf("got %s", text)
	}
}

func TestNoFit(t *testing.T) {
	e := stored(made.Cell("cycle", 100, 10, 0), made.Cell("bfs", 100, 900, 0), made.Cell("euclid", 100, 200, 0), made.Failed("bfs-grid", 100, record.Memory))
	a := decide(e, ask(Needs{Shortest: true, MaxLatency: 100}, "cycle", "bfs", "euclid"))
	if a.Fits() || a.Open() || a.nearest.solver != "euclid" || a.nearest.remedy != "--max-latency above 800 ns" {
		t.Errorf("got %s", words(a))
	}
	if a := decide(e, ask(Needs{}, "bfs-grid")); a.Fits() || !a.Open() {
		t.Errorf("got %s", words(a))
	}
}

// The log has 2000 requests, of which 14 take 5 ms and the last of those 41 ms.
func TestAnAuditDecidesTheLatency(t *testing.T) {
	e := stored(made.Cell("bfs", 100, 1000, 0))
	e.log = NewLog(catalog.All(), 1)
	times := slices.Repeat([]float64{1000}, 2000)
	for i := range times {
		e.log.Add(new(workload.Cases.Example()), Origin{File: "log", Line: i + 1, ID: fmt.Sprintf(`"r%d"`, i)})
	}
	for i := range 14 {
		times[100*i] = 5e6
	}
	times[1300] = 41e6
	for _, c := range []struct {
		percentile float64
		reached    int
		fits       bool
		want       string
	}{
		{100, 2000, false, `above 82 ms. Over all 2000 puzzles it took at worst 41 ms and 0 B of memory. The slowest is id "r1300" (log, line 1301). Puzzles over 1 ms: 14.`},
		{100, 2000, false, "holds with --percentile 99.3."},
		{99.3, 2000, true, "1 µs at percentile 99.3"},
		{99.4, 2000, false, "too slow: 5 ms at percentile 99.4"},
		{90, 500, true, "This covers only 500 of the 2000 puzzles"},
	} {
		e.audits = map[string]*audit{"bfs": {times: times[:c.reached]}}
		a := decide(e, ask(Needs{MaxLatency: time.Millisecond, Percentile: c.percentile}, "bfs"))
		a.total = len(times)
		if text := words(a); a.Fits() != c.fits || !strings.Contains(text, c.want) {
			t.Errorf("%+v: got %s", c, text)
		}
	}
}

func TestBySize(t *testing.T) {
	var cells []record.CellResult
	for _, size := range []int64{10, 100, 1000, 10000} {
		cells = append(cells, made.Cell("bfs", size, float64(size), 0), made.Cell("euclid", size, 300, 0))
	}
	got := analysis.Changes(stored(cells...).bySize(ask(Needs{}, "bfs", "euclid")))
	if got != "bfs from size 10 to 100, then euclid from size 1000 to 10000" {
		t.Errorf("got %q", got)
	}
}

func TestTheLogKeepsTheHardAndTheOdd(t *testing.T) {
	hard := jug.Must(jug.Spec{Jugs: []int64{899, 900}, Goal: jug.Amount(450)})
	odd := jug.Must(jug.Spec{Jugs: []int64{30, 50, 700, 900}, Goal: jug.Amount(1)})
	l := NewLog(catalog.All(), 1)
	for i := range int64(50_000) {
		l.Add(new(jug.Must(jug.Spec{Jugs: []int64{1 + i%500, 1000}, Goal: jug.Amount(1000)})), Origin{})
		if i == 777 {
			l.Add(&hard, Origin{})
			l.Add(&odd, Origin{})
		}
	}
	samples := l.sorter.Sets()
	hardest := l.hardest(samples)
	if len(samples[0].Puzzles) != randomKept || samples[0].Total != 50_002 || !slices.Contains(hardest, hard) || !slices.Contains(hardest, odd) {
		t.Errorf("got %d of %d puzzles, and %v", len(samples[0].Puzzles), samples[0].Total, hardest)
	}
	if l.objection("euclid", Needs{}) != unsupported || l.objection("bfs", Needs{Shortest: true}) != "" {
		t.Error("one odd puzzle must rule out the solvers that do not handle it, and no others")
	}
}

func TestSnippetsRun(t *testing.T) {
	kinds := append(workload.Kinds(), workload.Cases)
	for i, kind := range kinds {
		// Each kind goes to the first solver from the i-th on that handles it.
		solvers := slices.Concat(catalog.All(), catalog.All())[i%len(catalog.All()):]
		solver := solvers[slices.IndexFunc(solvers, func(s algorithms.Solver) bool { return s.Supports(kind.Example()) != algorithms.Unsupported })]
		text := snippet(solver, workload.Task{Set: workload.Set{Kind: kind}, Output: workload.Outputs[i%2]})
		path := filepath.Join(t.TempDir(), "main.go")
		if err := os.WriteFile(path, []byte(text[strings.Index(text, "package main"):]), 0o600); err != nil {
			t.Fatal(err)
		}
		out, err := exec.Command("go", "run", path).CombinedOutput()
		if want := []string{"true ", "["}[i%2]; err != nil || !strings.HasPrefix(string(out), want) {
			t.Errorf("%s: %v\n%s\n%s", solver.Name(), err, out, text)
		}
	}
}
