package bench

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// A fickle solver is euclid, but for one of its calls on timedPuzzle, which it spoils.
type fickle struct {
	euclid.Solver
	calls *int
	at    int
	spoil func(*algorithms.Result) error
}

func (fickle) Name() string { return "fickle" }

func (f fickle) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r, err := f.Solver.Count(ctx, p, l)
	if p != timedPuzzle {
		return r, err
	}
	*f.calls++
	if *f.calls == f.at {
		err = f.spoil(&r)
	}
	return r, err
}

// A chatty solver is euclid, but prints in each way that a user might.
type chatty struct{ euclid.Solver }

func (c chatty) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	fmt.Print("out")
	fmt.Fprintln(os.Stderr, "error")
	log.Print("log")
	return c.Solver.Count(ctx, p, l)
}

// A cramped solver is euclid, but runs out of memory on the smallest size.
type cramped struct{ euclid.Solver }

func (c cramped) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	if p.Size() <= 10 {
		return algorithms.Result{}, algorithms.ErrMemory
	}
	return c.Solver.Count(ctx, p, l)
}

// A procs solver is euclid, but gives GOMAXPROCS as its states.
type procs struct{ euclid.Solver }

func (s procs) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r, err := s.Solver.Count(ctx, p, l)
	r.States = int64(runtime.GOMAXPROCS(0))
	return r, err
}

// repeatCalls is the -benchtime of the tests. A repeat on one puzzle calls the
// solver that often, and a few times more to check it.
const repeatCalls = 100

func amount(v int64, jugs ...int64) jug.Puzzle {
	return jug.Must(jug.Spec{Jugs: jugs, Goal: jug.Amount(v)})
}

// timedPuzzle is none of the puzzles that the check before timing draws.
var timedPuzzle = amount(4, 23, 51)

func spoiledInThirdRepeat(spoil func(*algorithms.Result) error) func(*testing.B) {
	s := fickle{calls: new(int), at: 2*repeatCalls + repeatCalls/2, spoil: spoil}
	return func(b *testing.B) { RunPuzzles(b, map[string][]jug.Puzzle{"": {timedPuzzle}}, s, euclid.Solver{}) }
}

// scenarios are bodies of BenchmarkSolve, each run in a process of its own.
var scenarios = map[string]func(*testing.B){
	"wrong": spoiledInThirdRepeat(func(r *algorithms.Result) error {
		r.Moves++
		return nil
	}),
	"limit":   spoiledInThirdRepeat(func(*algorithms.Result) error { return algorithms.ErrMemory }),
	"panic":   spoiledInThirdRepeat(func(*algorithms.Result) error { panic("boom") }),
	"chatty":  func(b *testing.B) { Run(b, "quick", chatty{}) },
	"procs":   func(b *testing.B) { Run(b, "quick", procs{}) },
	"all":     func(b *testing.B) { Run(b, "quick", Solvers()...) },
	"limited": func(b *testing.B) { Run(b, "quick", cramped{}) },
	"usual":   func(b *testing.B) { Run(b, "", euclid.Solver{}) },
	"seed":    func(b *testing.B) { RunSeed(b, "quick", 7, euclid.Solver{}) },
	"twice":   func(b *testing.B) { Run(b, "quick", euclid.Solver{}, euclid.Solver{}) },
	"unanswered": func(b *testing.B) {
		r := newRun(b, record.Settings{Cases: true}, []algorithms.Solver{bfs.Solver{}})
		r.Settings.MemoryLimit = 1 << 20
		hard := jug.Must(jug.Spec{Jugs: []int64{3001, 2003, 1009}, Supply: jug.Tap, Goal: jug.Exactly(1500, 0, 500)})
		set := workload.Set{Kind: workload.Cases, Shape: workload.Given, Size: 10_000}
		r.measure([]workload.Set{set}, func(workload.Set) ([]jug.Puzzle, error) { return []jug.Puzzle{amount(4, 3, 5), hard}, nil })
	},
	"own": func(b *testing.B) {
		RunPuzzles(b, map[string][]jug.Puzzle{
			"fib/onacci": {amount(1, 5, 8), amount(1, 13, 21), amount(2, 13, 21)},
			"":           {amount(1, 13, 21)},
		}, euclid.Solver{})
	},
}

const scenarioVariable = "JUGBENCH_TEST_SCENARIO"

func TestMain(m *testing.M) {
	for name, oddity := range oddities {
		scenarios[name] = oddScenario(oddity.solver)
	}
	if body := scenarios[os.Getenv(scenarioVariable)]; body != nil {
		testing.Main(regexp.MatchString, nil, []testing.InternalBenchmark{{Name: "BenchmarkSolve", F: body}}, nil)
	}
	Main(m)
}

// play runs a scenario, and reads its output as compare report does.
func play(t *testing.T, scenario string, flags ...string) (run *record.Run, output string, passed bool) {
	t.Helper()
	command := exec.CommandContext(t.Context(), os.Args[0], append([]string{fmt.Sprintf("-test.benchtime=%dx", repeatCalls)}, flags...)...)
	command.Env = append(os.Environ(), scenarioVariable+"="+scenario)
	out, err := command.CombinedOutput()
	run, _ = record.Read(bytes.NewReader(out), scenario)
	if run == nil {
		t.Fatalf("no record in: %s", out)
	}
	return run, string(out), err == nil
}

func TestFaultInALaterRepeat(t *testing.T) {
	for scenario, want := range map[string]record.Status{"wrong": record.Wrong, "limit": record.Memory, "panic": record.Crashed} {
		for _, verbose := range []string{"-test.v=false", "-test.v"} {
			run, output, passed := play(t, scenario, "-test.bench=Solve////count", "-test.count=6", verbose)
			if !regexp.MustCompile(`(?s)solver=fickle\S*\s+100\s.*"status":"` + string(want)).MatchString(output) {
				t.Fatalf("%s: no repeat passed before the fault:\n%s", scenario, output)
			}
			if passed == want.Bars() || len(run.Cells) != 2 || run.Damage() != nil {
				t.Errorf("%s: passed is %v, with the warnings %q:\n%s", scenario, passed, run.Warnings, output)
			}
			for _, c := range run.Cells {
				if c.Solver == "fickle" && (c.Status != want || len(c.Samples) > 0) || c.Solver == "euclid" && len(c.Samples) != 6 {
					t.Errorf("%s: %v is %s, with %d samples", scenario, c.Cell, c.Status, len(c.Samples))
				}
			}
		}
	}
}

func TestSuiteForPattern(t *testing.T) {
	for want, patterns := range map[workload.Suite][]string{
		workload.Standard: {
			"", ".", "Solve", "Solve/hdu1495|Solve/boj14867", "Solve/(hdu1495|boj14867)/typical", "Copy/three|Solve",
			"Solve/hdu1495/[/|t]ypical", `Solve/hdu1495/\|?typical`, "Solve/nothing", "Solve////plan/solver=bfs$",
		},
		workload.Full: {
			"Solve/three", "Solve//longest", "Solve/hdu1495|Solve/four", "Copy|Solve/(hdu1495|boj14867)/longest",
			"Solve///size=1000000000000$", "Solve/[(]?hdu1495/unsolvable",
		},
	} {
		for _, pattern := range patterns {
			if got := suiteFor(pattern, "BenchmarkSolve"); got != want {
				t.Errorf("%q chooses the suite %s, want %s", pattern, got, want)
			}
		}
	}
}

func setsOf(run *record.Run) (names []string) {
	for _, c := range run.Sorted(catalog.Compare) {
		if c.Status == record.OK {
			names = append(names, c.Set.Name())
		}
	}
	return slices.Compact(names)
}

func TestAlternativesAtTopLevel(t *testing.T) {
	run, output, passed := play(t, "usual", "-test.bench=Solve/hdu1495//size=10$|Solve/boj14867//size=10$")
	want := []string{"puzzle=hdu1495/shape=typical/size=10", "puzzle=boj14867/shape=typical/size=10"}
	if !passed || !slices.Equal(setsOf(run), want) {
		t.Errorf("got %q, want %q:\n%s", setsOf(run), want, output)
	}
	if !strings.Contains(output, record.SolverLine("euclid", euclid.Solver{}.Describe())) {
		t.Errorf("the solver is not described:\n%s", output)
	}
}

func TestSeed(t *testing.T) {
	run, output, passed := play(t, "seed", "-test.bench=Solve/boj14867//size=1000$")
	set := workload.Set{Kind: workload.BOJ14867, Shape: workload.Typical, Size: 1000}
	puzzles, err := set.Puzzles(7)
	if err != nil || !passed || run.Settings.Seed != 7 || run.Workloads[set].Digest != workload.Digest(puzzles) {
		t.Errorf("these are not the puzzles of seed 7 (%v):\n%s", err, output)
	}
}

func TestOwnPuzzles(t *testing.T) {
	run, output, passed := play(t, "own", "-test.bench=Solve")
	for set, want := range map[workload.Set]int{
		{Kind: workload.Cases, Shape: workload.Given, Size: 100}:                     1,
		{Kind: workload.Cases, Shape: workload.Given, Size: 8, Group: "fib/onacci"}:  1,
		{Kind: workload.Cases, Shape: workload.Given, Size: 21, Group: "fib/onacci"}: 2,
	} {
		if !passed || run.Workloads[set].Puzzles != want || !slices.Contains(setsOf(run), set.Name()) {
			t.Errorf("%v was not measured on %d puzzles:\n%s", set, want, output)
		}
	}
}

func TestASetWithNoAnswerIsUncheckedAndHasNoMoves(t *testing.T) {
	run, output, passed := play(t, "unanswered", "-test.bench=Solve")
	if !passed || len(run.Cells) != len(workload.Outputs) {
		t.Fatalf("passed is %v:\n%s", passed, output)
	}
	for _, c := range run.Cells {
		if w := run.Workloads[c.Set]; c.Status != record.Unchecked || w.Puzzles != 2 || w.Fewest != 0 {
			t.Errorf("%v is %s, on %+v", c.Cell, c.Status, w)
		}
	}
}

func TestBadInput(t *testing.T) {
	for want, families := range map[string]map[string][]jug.Puzzle{
		"there are no puzzles":               nil,
		`"a" has no puzzles`:                 {"a": nil},
		`"a" has the zero Puzzle at index 1`: {"a": {amount(1, 2, 3), {}}},
		"cannot be printed":                  {"a\n": {amount(1, 2, 3)}},
	} {
		if _, err := sortPuzzles(families); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for want, families := range map[string][]string{
		`unknown family "cases"`: {"cases"}, "named twice": {"four", "four"}, "no puzzles up to size 9": {"four"}, "[] have no": nil,
	} {
		if _, _, err := typicalSets(families, 9); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, output, passed := play(t, "twice", "-test.bench=Solve"); passed || !strings.Contains(output, `two solvers are named "euclid"`) {
		t.Errorf("one name twice gives:\n%s", output)
	}
}

const oneCell = "-test.bench=Solve/boj14867//size=1000$/count"

func TestPrintingSpoilsNoLine(t *testing.T) {
	for _, verbose := range []string{"-test.v=false", "-test.v"} {
		run, output, _ := play(t, "chatty", oneCell, "-test.count=3", verbose)
		results := 0 // as benchstat reads them
		for r := benchfmt.NewReader(strings.NewReader(output), ""); r.Scan(); {
			if _, ok := r.Result().(*benchfmt.Result); ok {
				results++
			}
		}
		if results != 3 || run.Damage() != nil || !strings.Contains(output, `"outerror\n`) {
			t.Errorf("got %d results and %q from:\n%s", results, run.Warnings, output)
		}
	}
}

func TestEverySampleIsLabelledAsItRan(t *testing.T) {
	run, output, _ := play(t, "procs", "-test.bench=Solve/boj14867///count", "-test.cpu=1,3", "-test.count=2")
	if len(run.Cells) < 2 || run.Machine.Procs != 1 || run.Procs != 1 {
		t.Fatalf("got:\n%s", output)
	}
	for _, c := range run.Cells {
		if len(c.Samples) != 2 || c.Samples[0].States != 1 || c.Samples[1].States != 1 {
			t.Errorf("%v did not run twice with GOMAXPROCS=1:\n%s", c.Cell, output)
		}
	}
}

func TestOnlySolversThatRanAreDescribed(t *testing.T) {
	run, output, _ := play(t, "all", oneCell+"/=(euclid|cycle)$", "-test.count=2")
	if got := slices.Sorted(maps.Keys(run.Described)); !slices.Equal(got, []string{"cycle", "euclid"}) || strings.Count(output, "# solver") != 2 {
		t.Errorf("got %q from:\n%s", got, output)
	}
}

func TestARunAndGoTestNameTheMachineAlike(t *testing.T) {
	run, output, _ := play(t, "usual", oneCell)
	if want := record.ThisMachine(); run.Machine.CPU != want.CPU || run.Machine.OS != want.OS || run.Machine.Arch != want.Arch {
		t.Errorf("a run says %v, and go test:\n%s", want, output)
	}
}

func TestALimitRulesOutLargerSizes(t *testing.T) {
	run, output, passed := play(t, "limited", "-test.bench=Solve/boj14867/typical//count")
	if !passed || len(run.Cells) < 2 {
		t.Fatalf("got:\n%s", output)
	}
	for _, c := range run.Cells {
		if c.Status != record.Memory {
			t.Errorf("%v is %s", c.Cell, c.Status)
		}
	}
}
