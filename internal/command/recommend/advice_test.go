package recommend

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

func ask(n Needs, candidates ...string) question {
	return question{parts: []part{{made.Task(100), 1}}, Needs: n, solvers: candidates}
}

func stored(cells ...record.CellResult) evidence {
	run := made.Run(cells...)
	run.Settings = record.Settings{Rounds: 6, SampleTime: 1, TimeLimit: 1, MemoryLimit: 1}
	return evidence{Analysis: analysis.New(run)}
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

// Twins differ only by noise. They get the rounds that a measurement would give them.
func TestATwinIsSeldomCalledSlower(t *testing.T) {
	const runs = 400
	random, rejected := rand.New(rand.NewPCG(1, 0)), 0
	for range runs {
		twins := []record.CellResult{made.Cell("a", 100, 1, 0), made.Cell("b", 100, 1, 0)}
		sample := twins[0].Samples[0]
		twins[0].Samples, twins[1].Samples = nil, nil
		var a *Advice
		for _, look := range []int{firstLook, lastLook} {
			if a != nil && new(measurement).inTheRunning(a, look) == nil {
				break
			}
			for i := range twins {
				for len(twins[i].Samples) < look {
					sample.Round, sample.Ns = len(twins[i].Samples)+1, 100*math.Exp(random.NormFloat64()/5)
					twins[i].Samples = append(twins[i].Samples, sample)
				}
			}
			e := stored(twins...)
			e.live = true
			a = e.decide(ask(Needs{}, "a", "b"))
		}
		rejected += len(a.rejections())
	}
	if rejected > runs/20 {
		t.Errorf("a twin was rejected in %d of %d runs", rejected, runs)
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
	want := `"memory_limit":1,"candidates":\[{"solver":"astar","time_ns":499[\d.]*,"worst_ns":834[\d.]*,"percentile_ns":10[23][\d.]*,"max_bytes":20,"fits":true.*"fits":false`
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

// passOver makes up a pass over different puzzles, each of which was timed again.
func passOver(n Needs, times ...float64) *pass {
	p := &pass{needs: n}
	for i, ns := range times {
		puzzle := jug.Must(jug.Spec{Jugs: []int64{1, int64(i + 2)}, Goal: jug.Amount(1)})
		p.add(timedEntry{Entry{Puzzle: puzzle, File: "log", Line: i + 1, ID: fmt.Sprintf(`"r%d"`, i)}, ns, true}, 0)
	}
	return p
}

// The log has 2000 requests, of which 14 take 5 ms and the last of those 41 ms.
func TestAPassDecidesTheLatency(t *testing.T) {
	e := stored(made.Cell("bfs", 100, 1000, 0))
	times := slices.Repeat([]float64{1000}, 2000)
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
		{100, 2000, false, `Over all 2000 puzzles it took at worst 41 ms. The slowest is id "r1300" (log, line 1301). Puzzles over 1 ms: 14.`},
		{100, 2000, false, "--max-latency above 82 ms."},
		{100, 2000, false, "holds with --percentile 99.3."},
		{99.3, 2000, true, "1 µs 41 ms 0 B 2000 yes"},
		{99.4, 2000, false, "ms at percentile 99.4"},
		{90, 500, true, "This covers only 500 of the 2000 puzzles"},
	} {
		needs := Needs{MaxLatency: time.Millisecond, Percentile: c.percentile}
		e.passes = map[string]*pass{"bfs": passOver(needs, times[:c.reached]...)}
		a := e.decide(ask(needs, "bfs"))
		a.total = len(times)
		if text := words(a); a.Fits() != c.fits || !strings.Contains(text, c.want) {
			t.Errorf("%+v: got %s", c, text)
		}
	}
}

func TestTheNearestMissHasMetEveryPuzzle(t *testing.T) {
	needs := Needs{MaxLatency: 10}
	e := stored(made.Cell("astar", 100, 100, 0), made.Cell("bfs", 100, 100, 0))
	e.passes = map[string]*pass{"astar": passOver(needs, 300), "bfs": passOver(needs, 300, 900)}
	e.passes["bfs"].whole = true
	if a := e.decide(ask(needs, "astar", "bfs")); a.nearest.solver != "bfs" {
		t.Errorf("got %s", words(a))
	}
}

func TestOnlyAPuzzleThatStandsOutIsNamed(t *testing.T) {
	if p := passOver(Needs{}, 100, 140, 120); p.standout != nil {
		t.Errorf("it names %s", p.standout.name())
	}
	p := passOver(Needs{}, 100, 200, 120)
	if p.standout == nil || p.standout.Line != 2 {
		t.Errorf("it names %v", p.standout)
	}
	if p.add(timedEntry{Entry: Entry{Puzzle: workload.Cases.Example()}, ns: 1e6}, 0); p.standout != nil {
		t.Error("it names a puzzle that was timed only once")
	}
	if got := p.suspects([]trial.Row{{Cost: trial.Cost{Ns: 5, Bytes: 8}}, {}, {Cost: trial.Cost{Ns: 9e5}}}); !slices.Equal(got, []int{2, 0}) {
		t.Errorf("the suspects are %v", got)
	}
}

func TestPercentilesAgreeWithSorting(t *testing.T) {
	const limit = 1001
	random := rand.New(rand.NewPCG(1, 0))
	times := make([]float64, 500)
	for i := range times {
		times[i] = 1000 * math.Exp(random.NormFloat64()/20)
	}
	p := passOver(Needs{MaxLatency: limit}, times...)
	slices.Sort(times)
	for i, want := range times {
		if got := p.percentile(float64(i+1) / 500); got < want || got > 1.01*want || (got > limit) != (want > limit) {
			t.Fatalf("rank %d: got %v, want %v", i+1, got, want)
		}
	}
}

func TestASolverThatCannotCatchUpNeedsNoLargerPuzzles(t *testing.T) {
	e := stored(made.Cell("euclid", 10, 100, 0), made.Cell("euclid", 100, 100, 0), made.Cell("billiard", 10, 500, 0), made.Cell("billiard", 100, 500, 0),
		made.Cell("bfs", 10, 10_000, 0), made.Cell("bfs-grid", 10, 50_000, 0))
	e.live = true
	a := e.decide(question{parts: []part{{made.Task(10), 1}, {made.Task(100), 9}}, solvers: e.Solvers})
	if near, far := a.candidate("bfs"), a.candidate("bfs-grid"); near.failure != unfinished || far.failure != outpaced || !strings.Contains(far.detail.Cause, "50.0×") {
		t.Errorf("got %+v and %+v", near, far)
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

// endless yields one odd puzzle among others without end.
func endless(yield func(Entry, error) bool) {
	for i := int64(0); ; i++ {
		jugs := []int64{1 + i%500, 1000}
		if i == 777 {
			jugs = []int64{30, 50, 700, 900}
		}
		if !yield(Entry{Puzzle: jug.Must(jug.Spec{Jugs: jugs, Goal: jug.Amount(1)})}, nil) {
			return
		}
	}
}

func TestReadingALogStopsInTimeAndSeesTheOdd(t *testing.T) {
	req := &Request{Known: catalog.All()}
	m := newMeasurement(req, endless)
	if err := m.ask(t.Context(), req); err != nil || !m.unread || m.total != leastRead || m.parts[0].weight != leastRead {
		t.Fatalf("got %+v and %v", m, err)
	}
	if m.promises["euclid"] != algorithms.Unsupported || m.promises["bfs"] != algorithms.Shortest {
		t.Error("one odd puzzle must rule out the solvers that do not handle it, and no others")
	}
}

func TestSlowPuzzlesThatCannotBeTimedLeaveTheWinner(t *testing.T) {
	req := &Request{Known: catalog.All(), Settings: record.Settings{Solvers: []string{"euclid"}, TimeLimit: time.Minute}}
	entry := Entry{Puzzle: workload.Cases.Example()}
	m := newMeasurement(req, logOf(entry))
	if err := m.ask(t.Context(), req); err != nil {
		t.Fatal(err)
	}
	cell := made.Cell("euclid", 10, 100, 0)
	cell.Task = m.parts[0].Task
	m.record.Add(cell)
	m.passes["euclid"] = m.newPass("euclid")
	m.passes["euclid"].add(timedEntry{Entry: entry, ns: 1e6}, 0)

	ended, cancel := context.WithTimeout(t.Context(), time.Hour)
	cancel()
	if err := m.addSlowPuzzles(ended); !errors.Is(err, context.Canceled) || !m.soFar().Fits() {
		t.Errorf("got %v and %s", err, words(m.soFar()))
	}
}

func TestTheDurationThatWouldDo(t *testing.T) {
	m := measurement{total: 1000, passes: map[string]*pass{"bfs": {tally: tally{timed: 100}, spent: time.Second}}}
	a := &Advice{winner: &candidate{solver: "bfs"}}
	if m.explainGaps(a, 2*time.Second); !strings.Contains(a.MoreTime, "--duration 23s would") {
		t.Errorf("got %q", a.MoreTime)
	}
}

func TestEachGoalIsWrittenAsItself(t *testing.T) {
	for want, goal := range map[string]jug.Goal{
		"Amount(2)": jug.Amount(2), "AmountIn(2, 1)": jug.AmountIn(2, 1), "Exactly(0, 2)": jug.Exactly(0, 2), "Total(7)": jug.Total(7),
	} {
		if got := goalSource(jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: goal})); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(want, " ", "") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestProgramsRun(t *testing.T) {
	kinds := append(workload.Kinds(), workload.Cases)
	for i, kind := range kinds {
		// Each kind goes to the first solver from the i-th on that handles it.
		solvers := slices.Concat(catalog.All(), catalog.All())[i%len(catalog.All()):]
		solver := solvers[slices.IndexFunc(solvers, func(s algorithms.Solver) bool { return s.Supports(kind.Example()) != algorithms.Unsupported })]
		needs := []Needs{{}, {MaxLatency: time.Minute}, {MaxLatency: 30500 * time.Millisecond, MaxMemory: 1e8 + 1}}[i%3]
		text := program(solver, kind.Example(), workload.Outputs[i%2], needs)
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
