package recommend

import (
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
	return question{parts: []part{{made.Task(100), 1}}, Needs: n, candidates: candidates}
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
	a := decide(e, ask(Needs{Shortest: true, MaxLatency: time.Microsecond, MaxMemory: 1000}, append(slices.Clone(e.Solvers), "absent")...))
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
	text := words(decide(stored(made.Cell("bfs", 100, 100, 0), made.Cell("bidirectional", 100, 101, 0)), ask(Needs{}, "bfs", "bidirectional")))
	if !strings.Contains(text, "tied with bidirectional") || strings.Contains(text, "as fast as") || strings.Contains(text, "slower") {
		t.Errorf("got %s", text)
	}
}

func TestNoFit(t *testing.T) {
	e := stored(made.Cell("cycle", 100, 10, 0), made.Cell("bfs", 100, 900, 0), made.Cell("euclid", 100, 200, 0), made.Failed("bfs-grid", 100, record.Memory))
	a := decide(e, ask(Needs{Shortest: true, MaxLatency: 100}, "cycle", "bfs", "euclid"))
	if a.Fits() || a.Open() || a.nearest.solver != "euclid" || a.nearest.remedy() != "--max-latency above 800 ns" {
		t.Errorf("got %s", words(a))
	}
	if a := decide(e, ask(Needs{}, "bfs-grid")); a.Fits() || !a.Open() {
		t.Errorf("got %s", words(a))
	}
}

// The log has 2000 requests, of which 14 take 5 ms and the last of those 41 ms.
func TestASurveyDecidesTheLatency(t *testing.T) {
	e := stored(made.Cell("bfs", 100, 1000, 0))
	var entries []Entry
	times := slices.Repeat([]float64{1000}, 2000)
	for i := range times {
		entries = append(entries, Entry{Puzzle: workload.Cases.Example(), File: "log", Line: i + 1, ID: fmt.Sprintf(`"r%d"`, i)})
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
		needs := Needs{MaxLatency: time.Millisecond, Percentile: c.percentile}
		s := &survey{times: histogram{}, whole: c.reached == len(times)}
		var rows []trial.Row
		for _, ns := range times[:c.reached] {
			rows = append(rows, trial.Row{Cost: trial.Cost{Ns: ns}})
		}
		s.add(entries, rows, nil, needs)
		e.surveys = map[string]*survey{"bfs": s}
		a := decide(e, ask(needs, "bfs"))
		a.total = len(times)
		if text := words(a); a.Fits() != c.fits || !strings.Contains(text, c.want) {
			t.Errorf("%+v: got %s", c, text)
		}
	}
}

func TestAHistogramAgreesWithSorting(t *testing.T) {
	const limit = 1000.5
	random := rand.New(rand.NewPCG(1, 0))
	h, times := histogram{}, make([]float64, 500)
	for i := range times {
		times[i] = 1000 * math.Exp(random.NormFloat64()/20)
		h.add(times[i], times[i] > limit)
	}
	slices.Sort(times)
	for i, want := range times {
		if got := h.ranked(i + 1); got < want || got > 1.01*want || (got > limit) != (want > limit) {
			t.Fatalf("rank %d: got %v, want %v", i+1, got, want)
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
	l, sample, err := readLog(t.Context(), endless, &Request{Known: catalog.All()}, time.Now())
	if err != nil || !l.unread || l.len != clockEvery || len(sample[0].Puzzles) != sampled || sample[0].Total != l.len {
		t.Fatalf("got %+v and %v", l, err)
	}
	if l.promises["euclid"] != algorithms.Unsupported || l.promises["bfs"] != algorithms.Shortest {
		t.Error("one odd puzzle must rule out the solvers that do not handle it, and no others")
	}
}

type halfRead struct{ Source }

func (halfRead) Share() float64 { return 0.5 }

func TestTheDurationThatWouldDo(t *testing.T) {
	m := measurement{surveys: map[string]*survey{"bfs": {timed: 100, spent: time.Second}}}
	for unread, want := range map[bool]string{false: "--duration 22s would", true: "--duration 42s would"} {
		a := &Advice{winner: &candidate{solver: "bfs", timed: 100}, total: 1000, unread: unread}
		if m.explainCoverage(a, halfRead{}, 2*time.Second); !strings.Contains(a.MoreTime, want) {
			t.Errorf("got %q, want %q", a.MoreTime, want)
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

// The manual's sessions differ from advice on made-up evidence only in their figures.
func TestTheManualHasTheWordsOfTheAdvice(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/choosing.md")
	sessions := regexp.MustCompile(`(?s)\$ compare recommend [^\n]*\n(.*?)…`).FindAllStringSubmatch(string(manual), -1)
	if err != nil || len(sessions) != 2 {
		t.Fatalf("got %d sessions and %v", len(sessions), err)
	}
	figures := regexp.MustCompile(`\d[\d.,]*( ([nµm]?s|[KMG]?i?B)\b)?|\b(auto|bfs|bidirectional|astar)\b`)
	wording := func(text string) string {
		return figures.ReplaceAllString(strings.Join(strings.Fields(text), " "), "_")
	}

	e := stored(made.Cell("auto", 100, 1000, 0), made.Cell("bfs", 100, 5000, 0))
	entries := slices.Repeat([]Entry{{Puzzle: workload.Cases.Example(), File: "requests.jsonl", Line: 1, ID: `"r1"`}}, 2001)
	for i, percentile := range []float64{100, 99} {
		needs := Needs{MaxLatency: time.Millisecond, Percentile: percentile}
		s := &survey{times: histogram{}, whole: true}
		s.add(entries, append(slices.Repeat([]trial.Row{{Cost: trial.Cost{Ns: 1000}}}, 2000), trial.Row{Cost: trial.Cost{Ns: 4e7}}), nil, needs)
		e.surveys = map[string]*survey{"auto": s, "bfs": s}
		a := decide(e, ask(needs, "auto", "bfs"))
		a.total = len(entries)
		if got, shown := wording(a.Text()), wording(sessions[i][1]); !strings.HasPrefix(got, shown) {
			t.Errorf("the manual has\n%s\nand the advice\n%s", shown, got)
		}
	}
}

func TestASolverThatCannotCatchUpNeedsNoLargerPuzzles(t *testing.T) {
	e := stored(made.Cell("euclid", 10, 100, 0), made.Cell("euclid", 100, 100, 0), made.Cell("billiard", 10, 500, 0), made.Cell("billiard", 100, 500, 0),
		made.Cell("bfs", 10, 10_000, 0), made.Cell("bfs-grid", 10, 50_000, 0))
	a := decide(e, question{parts: []part{{made.Task(10), 1}, {made.Task(100), 9}}, candidates: e.Solvers})
	if near, far := a.candidate("bfs"), a.candidate("bfs-grid"); near.failure != unmeasured || far.failure != outpaced || !strings.Contains(far.cause, "50.0×") {
		t.Errorf("got %+v and %+v", near, far)
	}
}

func TestASolverThatAlreadyMissesByMoreNeedsNoMoreSamples(t *testing.T) {
	e := stored(made.Cell("auto", 10, 100, 0), made.Cell("auto", 100, 1000, 0), made.Cell("astar", 10, 800, 0), made.Cell("bfs", 10, 5000, 0))
	for _, limit := range []time.Duration{1000, 3000} { // under which auto misses, and fits
		a := decide(e, question{parts: []part{{made.Task(10), 1}, {made.Task(100), 1}}, Needs: Needs{MaxLatency: limit}, candidates: e.Solvers})
		near, far := a.candidate("astar"), a.candidate("bfs")
		if a.subject().solver != "auto" || near.failure != unmeasured || far.failure != ruledOut || !strings.HasPrefix(far.reason(a.Needs), "too slow: 10 µs") {
			t.Errorf("under %v: got %+v and %+v", limit, near, far)
		}
	}
}
