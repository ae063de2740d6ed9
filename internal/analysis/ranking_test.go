package analysis_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
)

func candidate(solver string, ns float64) analysis.Candidate {
	return analysis.Candidate{Solver: solver, Timing: timing(ns, 1.5*ns, ns), Delegates: solver == "auto", Barred: solver == "cycle"}
}

func TestWhoIsChosen(t *testing.T) {
	const fastest, tied, behind = analysis.Fastest, analysis.Tied, analysis.Behind
	type standings = map[string]analysis.Standing
	for name, c := range map[string]struct {
		times            map[string]float64
		chosen, runnerUp string
		standings        standings
	}{
		"auto runs the winner": {
			map[string]float64{"auto": 99, "euclid": 100, "bfs": 900}, "euclid", "bfs", standings{"auto": tied, "euclid": fastest, "bfs": behind},
		},
		"auto is no runner-up": {map[string]float64{"auto": 150, "euclid": 100}, "euclid", "", standings{"auto": behind, "euclid": fastest}},
		"auto is well ahead":   {map[string]float64{"auto": 100, "bfs": 900}, "auto", "bfs", standings{"auto": fastest, "bfs": fastest}},
		"auto is alone":        {map[string]float64{"auto": 100}, "auto", "", standings{"auto": fastest}},
		"a tie":                {map[string]float64{"billiard": 102, "euclid": 100}, "euclid", "billiard", standings{"billiard": tied, "euclid": tied}},
		"the fastest is barred": {
			map[string]float64{"cycle": 10, "euclid": 100, "bfs": 900}, "euclid", "bfs", standings{"cycle": fastest, "euclid": behind, "bfs": behind},
		},
		"all are barred": {map[string]float64{"cycle": 10}, "", "", standings{"cycle": fastest}},
	} {
		var all []analysis.Candidate
		for solver, ns := range c.times {
			all = append(all, candidate(solver, ns))
		}
		r, runnerUp := analysis.Rank(all), ""
		if next := r.RunnerUp(); next != nil {
			runnerUp = next.Solver
		}
		if r.Chosen != c.chosen || runnerUp != c.runnerUp || !maps.Equal(r.Standings, c.standings) {
			t.Errorf("%s: got %+v", name, r)
		}
	}
}

func TestNoStandingDependsOnASolverThatDelegates(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		var all []analysis.Candidate
		for _, solver := range []string{"auto", "euclid", "bfs", "cycle"} {
			c := candidate(solver, 100+30*random.Float64())
			c.Timing.Ns[0] *= 1 + 0.05*random.Float64()
			all = append(all, c)
		}
		with, without := analysis.Rank(all).Standings, analysis.Rank(all[1:]).Standings
		if delete(with, "auto"); !maps.Equal(with, without) {
			t.Fatalf("got %v with auto, and %v without", with, without)
		}
	}
}

func TestTheBaselineIsTheNamedOneOrElseTheChosen(t *testing.T) {
	longer := made.Cell("cycle", 100, 50, 0)
	longer.Promise = record.Valid
	run := made.Run(made.Cell("bfs", 10, 400, 0), made.Cell("euclid", 10, 100, 0),
		made.Cell("euclid", 100, 100, 0), longer, made.Failed("bfs", 100, record.Timeout))
	a := analysis.Part(run, func(workload.Cell) bool { return true }, "bfs")
	if c := a.Comparisons[0].Cell("euclid"); c.Baseline != "bfs" || math.Abs(c.Ratio.Value-0.25) > 1e-9 || !c.Chosen {
		t.Errorf("got %+v", c)
	}
	if c := a.Comparisons[1].Cell("cycle"); c.Baseline != "euclid" || math.Abs(c.Ratio.Value-0.5) > 1e-9 || c.Chosen {
		t.Errorf("got %+v", c)
	}
}

func TestWhoVouches(t *testing.T) {
	gave := func(solver, digest string, check record.Check) record.CellResult {
		c := made.Cell(solver, 10, 100, 0)
		c.Answers, c.Check = digest, check
		return c
	}
	const alone, matched = record.Properties, record.Matched
	onlyValid := gave("mine", "x", alone)
	onlyValid.Promise = record.Valid
	for name, c := range map[string]struct {
		other record.CellResult
		want  record.Check
	}{
		"an unrelated solver agrees":  {gave("astar", "x", alone), matched},
		"a relative agrees":           {gave("bidirectional", "x", alone), alone},
		"a valid plan's count agrees": {onlyValid, alone},
		"auto agrees":                 {gave("auto", "x", alone), alone},
		"other counts":                {gave("cycle", "y", matched), alone},
		"its check found a witness":   {gave("bidirectional", "x", matched), matched},
	} {
		run := made.Run(gave("bfs", "x", alone), c.other)
		onlyBFS := analysis.Part(run, func(c workload.Cell) bool { return c.Solver == "bfs" }, "")
		if got := onlyBFS.Cells[0].Check; got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestARecordWithNoPromisesGetsThoseOfOurSolvers(t *testing.T) {
	for solver, want := range map[string]record.Promise{"tokens": record.Shortest, "euclid": record.Shortest, "unwind": record.Valid, "cycle": record.Valid} {
		a := analysis.New(made.Run(made.Cell(solver, 10, 100, 0)))
		if got := a.PromiseOf(a.Cells[0].CellResult); got != want {
			t.Errorf("%s: got %q", solver, got)
		}
	}
}

func TestASolverThatIsWrongAnywhereIsNotChosen(t *testing.T) {
	run := made.Run(made.Cell("bfs", 10, 400, 0), made.Cell("euclid", 10, 100, 0), made.Failed("euclid", 100, record.Wrong))
	a := analysis.Part(run, func(c workload.Cell) bool { return c.Size == 10 }, "")
	if c := a.Comparisons[0]; c.Chosen != "bfs" || len(a.Faults) != 1 {
		t.Errorf("got %q, with the faults %v", c.Chosen, a.Faults)
	}
}
