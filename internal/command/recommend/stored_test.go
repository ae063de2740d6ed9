package recommend

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

func ask(n Needs, candidates ...string) question {
	return question{parts: []part{{made.Task(100), 1}}, Needs: n, solvers: candidates}
}

func stored(cells ...record.CellResult) storedRun {
	run := made.Run(cells...)
	run.Settings = record.Settings{Rounds: 6, SampleTime: 1, TimeLimit: 1, MemoryLimit: 1}
	return storedRun{analysis.New(run)}
}

func (s storedRun) decide(q question) *Advice { return decide(q, s.candidates(q)) }

func (a *Advice) candidate(solver string) *candidate {
	return a.candidates[slices.Index(a.solvers, solver)]
}

// words returns the advice as text on one line.
func words(a *Advice) string {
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
	a := e.decide(ask(Needs{Shortest: true, MaxLatency: time.Microsecond, MaxMemory: 1000}, append(slices.Clone(e.Solvers), "absent")...))
	want := map[string]string{
		"cycle": "not shortest", "mine": "not shortest", "euclid": "unsupported", "cycle-both": "slower: 3.00× (3.00×", "bfs": "too slow: 1.2 µs",
		"bfs-grid": "too much memory: 1.17 KiB", "bfs-map": "too slow", "bidirectional": "wrong", "absent": "not measured",
		"auto": "delegates: it only runs other solvers, so it is not the runner-up; it takes 0.98×",
	}
	for _, c := range a.rejections() {
		if want[c.solver] == "" || !strings.HasPrefix(c.reason, want[c.solver]) {
			t.Errorf("%s: got %q, want %q", c.solver, c.reason, want[c.solver])
		}
		delete(want, c.solver)
	}
	text := words(a)
	for _, sentence := range []string{"Deploy billiard.", "3.00× as fast as the runner-up, cycle-both (95% interval"} {
		if len(want) > 0 || !strings.Contains(text, sentence) {
			t.Errorf("%q is not in, or %v are not rejected in\n%s", sentence, want, text)
		}
	}
}

func TestATieIsNoMargin(t *testing.T) {
	text := words(stored(made.Cell("bfs", 100, 100, 0), made.Cell("bidirectional", 100, 101, 0)).decide(ask(Needs{}, "bfs", "bidirectional")))
	if !strings.Contains(text, "tied with bidirectional") || strings.Contains(text, "as fast as") || strings.Contains(text, "slower") {
		t.Errorf("got %s", text)
	}
}

func TestAFaultAtOneSizeBarsASolverAtAll(t *testing.T) {
	for _, status := range []record.Status{record.Wrong, record.Crashed, record.Cached} {
		e := stored(made.Failed("mine", 10, status), made.Cell("mine", 100, 1, 0), made.Cell("bfs", 100, 100, 0))
		if a := e.decide(ask(Needs{}, "mine", "bfs")); a.winner.solver != "bfs" || a.candidate("mine").failure != status {
			t.Errorf("%s: got %s", status, words(a))
		}
	}
}

func TestAStoredRunGivesPercentilesOfEveryCandidate(t *testing.T) {
	spiky := append(slices.Repeat([]float64{1}, 19), 81)
	run := stored(made.WithRows(made.Cell("astar", 100, 500, 10), spiky...), made.WithRows(made.Cell("bfs", 100, 2000, 20), 1, 1)).Run
	needs := Needs{MaxLatency: time.Microsecond, Percentile: 95}
	a, err := Stored(Request{Needs: needs}, nil, run, "it")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"solver time p95 worst memory puzzles fits", "astar 500 ns 103 ns 8.34 µs 20 B 120 yes", "2.06 µs 40 B 12 no"} {
		if !strings.Contains(words(a), want) {
			t.Errorf("%q is not in %s", want, words(a))
		}
	}
	text, err := a.JSON()
	want := `"memory_limit":1,"candidates":\[{"solver":"astar","time_ns":500,"worst_ns":834[\d.]*,"percentile_ns":10[23][\d.]*,"max_bytes":20,"fits":true.*"fits":false`
	if err != nil || !regexp.MustCompile(want).MatchString(text) {
		t.Errorf("got %s and %v", text, err)
	}
	if _, err := Stored(Request{Needs: needs}, nil, stored(made.Cell("bfs", 100, 1, 0)).Run, "it"); err == nil {
		t.Error("a run without rows gave a percentile")
	}
}

func TestNoFit(t *testing.T) {
	e := stored(made.Cell("cycle", 100, 10, 0), made.Cell("bfs", 100, 900, 0), made.Cell("euclid", 100, 200, 0), made.Failed("bfs-grid", 100, record.Memory))
	a := e.decide(ask(Needs{Shortest: true, MaxLatency: 100}, "cycle", "bfs", "euclid"))
	if a.Fits() || a.Open() || a.nearest.solver != "euclid" || a.nearest.remedy() != "--max-latency above 800 ns" {
		t.Errorf("got %s", words(a))
	}
	if a := e.decide(ask(Needs{}, "bfs-grid")); a.Fits() || !a.Open() {
		t.Errorf("got %s", words(a))
	}
}

func TestBySize(t *testing.T) {
	var cells []record.CellResult
	for _, size := range []int64{10, 100, 1000, 10000} {
		cells = append(cells, made.Cell("bfs", size, float64(size), 0), made.Cell("euclid", size, 300, 0))
	}
	got := stored(cells...).bySize(ask(Needs{}, "bfs", "euclid"))
	if !strings.Contains(got, "changes with the size: bfs from size 10 to 100, then euclid from size 1000 to 10000.") {
		t.Errorf("got %q", got)
	}
}

// Nine in ten of the puzzles are small. With equal weights the other solver would win.
func TestAStoredMeanWeighsEachSizeByItsPuzzles(t *testing.T) {
	s := stored(made.Cell("bfs", 10, 100, 0), made.Cell("bfs", 100, 1000, 0), made.Cell("astar", 10, 400, 0), made.Cell("astar", 100, 400, 0))
	a := s.decide(question{parts: []part{{made.Task(10), 9}, {made.Task(100), 1}}, solvers: s.Solvers})
	if a.winner.solver != "bfs" || math.Abs(a.winner.timeNs-190) > 1e-6 {
		t.Errorf("got %s", words(a))
	}
}

func TestAStoredRunListsItsLatePuzzles(t *testing.T) {
	run := stored(made.WithRows(made.Cell("bfs", 100, 1000, 0), 1, 1, 1, 97)).Run
	a, err := Stored(Request{Needs: Needs{MaxLatency: time.Microsecond}}, nil, run, "it")
	if err != nil || a.Fits() || !strings.Contains(words(a), `Misses (1): {"jugs":[1,120]`) {
		t.Errorf("got %v and %s", err, words(a))
	}
}
