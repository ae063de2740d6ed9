package advice

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

func question(n Needs, candidates ...string) Question {
	return Question{Parts: []Part{{made.Task(100), 1}}, Needs: n, Candidates: candidates}
}

func TestEachReasonAndATie(t *testing.T) {
	run := made.Run(
		made.Cell("cycle", 100, 10, 0), made.Failed("euclid", 100, record.Unsupported),
		made.Cell("billiard", 100, 100, 0), made.Cell("auto", 100, 97, 0), made.Cell("cycle-both", 100, 300, 0),
		made.Cell("bfs", 100, 600, 0), made.Cell("bfs-grid", 100, 50, 600), // Their means fit, and their worst do not.
		made.Failed("bfs-map", 100, record.Timeout), made.Cell("bidirectional", 100, 1, 0), made.Failed("bidirectional", 10, record.Wrong),
		made.Cell("mine", 100, 1, 0, func(s *record.Sample) { s.Moves *= 2 }),
	)
	a := Decide(run, question(Needs{true, time.Microsecond, 1000}, append(catalog.All().Names(), "mine", "absent")...))
	if a.Winner.Solver != "billiard" || !slices.Equal(solverNames(a.Tied), []string{"auto"}) || a.RunnerUp.Solver != "cycle-both" {
		t.Errorf("got %s", a.Text(nil))
	}
	want := map[string]string{
		"cycle": "not shortest", "mine": "not shortest", "euclid": "unsupported", "cycle-both": "slower: 300 ns", "bfs": "too slow: 1.2 µs",
		"bfs-grid": "too much memory: 1.17 KiB", "bfs-map": "too slow", "bidirectional": "wrong", "absent": "not measured",
	}
	for _, c := range a.Rejected {
		if !strings.HasPrefix(c.Reason, want[c.Solver]) {
			t.Errorf("%s: got %q, want %q", c.Solver, c.Reason, want[c.Solver])
		}
		delete(want, c.Solver)
	}
	if len(want) > 0 || !strings.Contains(a.showing(), "3.00× as fast as the runner-up, cycle-both (95% interval") {
		t.Errorf("%v are not rejected in\n%s", want, a.Text(nil))
	}
}

func TestNoFit(t *testing.T) {
	run := made.Run(made.Cell("cycle", 100, 10, 0), made.Cell("bfs", 100, 900, 0), made.Cell("euclid", 100, 200, 0),
		made.Failed("bfs-grid", 100, record.Memory))
	a := Decide(run, question(Needs{Shortest: true, MaxLatency: 100}, "cycle", "bfs", "euclid"))
	if a.Winner != nil || a.Open || a.Nearest.Solver != "euclid" || a.Nearest.Remedy != "--max-latency above 400 ns" {
		t.Errorf("got %s", a.Text(nil))
	}
	if a := Decide(run, question(Needs{}, "bfs-grid")); a.Winner != nil || !a.Open {
		t.Errorf("got %s", a.Text(nil))
	}
}

func TestBySize(t *testing.T) {
	var cells []record.Cell
	for _, size := range []int64{10, 100, 1000, 10000} {
		cells = append(cells, made.Cell("bfs", size, float64(size), 0), made.Cell("euclid", size, 300, 0))
	}
	got := analysis.Changes(BySize(made.Run(cells...), question(Needs{}, "bfs", "euclid")))
	if got != "bfs from size 10 to 100, then euclid from size 1000 to 10000" {
		t.Errorf("got %q", got)
	}
}

func TestSampleKeepsTheHardAndTheOdd(t *testing.T) {
	hard := jug.Must(jug.Spec{Jugs: []int64{899, 900}, Goal: jug.Amount(450)})
	odd := jug.Must(jug.Spec{Jugs: []int64{3, 5, 7, 200}, Goal: jug.Amount(1)})
	s := NewSample(1)
	for i := range int64(50_000) {
		if s.Add(jug.Must(jug.Spec{Jugs: []int64{1 + i%500, 1000}, Goal: jug.Amount(1000)})); i == 777 {
			s.Add(hard)
			s.Add(odd)
		}
	}
	parts, puzzles := s.Parts(workload.Count)
	all := slices.Concat(puzzles[parts[0].Set], puzzles[parts[1].Set])
	if len(all) > 80 || !slices.Contains(all, hard) || !slices.Contains(all, odd) || parts[0].Weight != 50_002 || parts[1].Weight != 0 {
		t.Errorf("got %v with %d puzzles", parts, len(all))
	}
}

func TestSnippetsRun(t *testing.T) {
	for i, solver := range catalog.All().Names() {
		task := workload.Task{Output: workload.Outputs[i%2]}
		task.Kind = []workload.Kind{"comoara2", "hdu1495", "four", "three", "cases", "four", "boj14867", "three", "cases"}[i%9]
		text := snippet(solver, task)
		path := filepath.Join(t.TempDir(), "main.go")
		if err := os.WriteFile(path, []byte(text[strings.Index(text, "package main"):]), 0o600); err != nil {
			t.Fatal(err)
		}
		out, err := exec.Command("go", "run", path).CombinedOutput()
		if want := []string{"true ", "["}[i%2]; err != nil || !strings.HasPrefix(string(out), want) {
			t.Errorf("%s: %v\n%s\n%s", solver, err, out, text)
		}
	}
}
