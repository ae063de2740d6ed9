package diff_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/command/diff"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

var tenth = diff.Options{Threshold: 0.1}

// withTimes returns a cell that has these samples.
func withTimes(solver string, size int64, ns ...float64) record.CellResult {
	c := made.Cell(solver, size, 1, 0)
	c.Samples = slices.Repeat(c.Samples[:1], len(ns))
	for i := range ns {
		c.Samples[i].Ns = ns[i]
	}
	return c
}

// among returns a run of some cells, beside so many of bfs that never change.
func among(steady int64, cells ...record.CellResult) *record.Run {
	for size := range steady {
		cells = append(cells, withTimes("bfs", 100+size, slices.Repeat([]float64{99, 100, 101}, 4)...))
	}
	return made.Run(cells...)
}

func TestWhatWasNotShownIsNoPass(t *testing.T) {
	elsewhere := among(3)
	elsewhere.Machine.CPU = "another"
	timeout, wrong := made.Failed("euclid", 10, record.Timeout), made.Failed("euclid", 10, record.Wrong)
	crashed, unchecked := made.Failed("euclid", 10, record.Crashed), made.Failed("euclid", 10, record.Unchecked)
	small := withTimes("euclid", 10, 99, 100, 101)
	partly := small
	partly.Detail.Cause = "it gave no answer to 1 small edge case"
	readBack := made.Run() // Reading a file merges it into an empty run.
	readBack.Merge(among(3, partly), "")
	unoptimised := among(3)
	unoptimised.Build.GCFlags = "-N -l"
	for name, c := range map[string]struct {
		before, after *record.Run
		want          diff.Outcome
		text          string
	}{
		"nothing changed":   {among(3), among(3), diff.Pass, "no solver is more than 1% slower"},
		"wrong in both":     {among(3, wrong), among(3, wrong), diff.Regression, "Regression in euclid."},
		"crashed in both":   {among(3, crashed), among(3, crashed), diff.Regression, "Regression in euclid."},
		"another build":     {among(3), unoptimised, diff.Undecided, `built in different ways (a plain build, and a build with -gcflags="-N -l")`},
		"no reference":      {among(3, withTimes("euclid", 10, 1, 1, 1)), among(3, unchecked), diff.Undecided, "Unclear for euclid"},
		"sizes that differ": {among(3, small), among(3, small), diff.Pass, "Compared up to size 10: euclid. Compared up to size 102: bfs."},
		"one sample":        {among(3, withTimes("euclid", 10, 1)), among(3, withTimes("euclid", 10, 100)), diff.Undecided, "Unclear for euclid"},
		"two equal samples": {among(0, withTimes("euclid", 10, 1, 1)), among(0, withTimes("euclid", 10, 1, 1)), diff.Undecided, "-count"},
		"another machine":   {among(3), elsewhere, diff.Undecided, "--exact"},
		"never timed":       {among(3, timeout), among(3, timeout), diff.Undecided, "Unclear for euclid"},
		"one wild cell": {
			among(500, withTimes("bfs", 10, 50, 100, 200)), among(500, withTimes("bfs", 10, 300, 1000, 3000)), diff.Undecided, "The highest is bfs on boj14867 typical 10 count",
		},
		"a mended solver":    {among(3, wrong), among(3, small), diff.Pass, "euclid is new or mended"},
		"now within limits":  {among(3, timeout), among(3, small), diff.Pass, "it was timeout, and is now ok"},
		"no old reference":   {among(3, unchecked), among(3, small), diff.Undecided, "Unclear for euclid"},
		"newly unanswered":   {among(3, small), readBack, diff.Undecided, "no answer to some small puzzles"},
		"unanswered in both": {among(3, partly), among(3, partly), diff.Pass, "no answer to 1 small"},
		"a new solver":       {among(3), among(3, withTimes("mine", 10, 5)), diff.Pass, "mine is new"},
		"much faster":        {among(0, withTimes("bfs", 10, 90, 100, 110)), among(0, withTimes("bfs", 10, 10, 11, 12)), diff.Pass, "no solver is slower"},
	} {
		d, err := diff.Compare(c.before, c.after, tenth)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if d.Outcome() != c.want || !strings.Contains(strings.Join(strings.Fields(d.Text()), " "), c.text) {
			t.Errorf("%s: got %s:\n%s", name, d.Outcome(), d.Text())
		}
	}
	if d, err := diff.Compare(among(3), elsewhere, diff.Options{Exact: true}); err != nil || d.Outcome() != diff.Pass {
		t.Errorf("--exact needs no time, but got %+v, %v", d, err)
	}
}

// Without the correction, one in forty of these cells would seem slower.
func TestManyCellsOfTheSameCodeRaiseNoAlarm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	noisy := func() *record.Run {
		run := made.Run()
		for size := range int64(2000) {
			var ns []float64
			for range 6 {
				ns = append(ns, 100*math.Exp(random.NormFloat64()))
			}
			run.Add(withTimes("bfs", 10+size, ns...))
		}
		return run
	}
	if d, err := diff.Compare(noisy(), noisy(), tenth); err != nil || failed(d) {
		t.Errorf("got %v, %v", d.Regressed(), err)
	}
}

func TestALoneSlowCellMustBeWhollyPastTheThreshold(t *testing.T) {
	old := among(20, withTimes("bfs", 10, slices.Repeat([]float64{99, 100, 101}, 4)...))
	for factor, want := range map[float64]diff.Outcome{1.105: diff.Pass, 1.2: diff.Regression} {
		now := among(20, withTimes("bfs", 10, slices.Repeat([]float64{99 * factor, 100 * factor, 101 * factor}, 4)...))
		if d, err := diff.Compare(old, now, tenth); err != nil || d.Outcome() != want {
			t.Errorf("at %v: got %+v, %v", factor, d, err)
		}
	}
}

// seeded returns a run whose rounds differ widely, as their puzzles do.
func seeded(factor float64, rounds ...int) *record.Run {
	c := made.WithRows(withTimes("bfs", 10, 10*factor, 50*factor, 200*factor, 20*factor, 900*factor, 70*factor), 1, 2)
	c.Samples = slices.DeleteFunc(c.Samples, func(s record.Sample) bool { return !slices.Contains(rounds, s.Round) })
	for i := range c.Samples {
		c.Samples[i].States = float64(c.Samples[i].Round)
	}
	run := inRounds(c)
	run.Version = record.Version
	return run
}

func TestRunsOfOneSeedArePairedOnTheRoundsThatBothHave(t *testing.T) {
	for factor, want := range map[float64]diff.Outcome{1: diff.Pass, 1.2: diff.Regression} {
		d, err := diff.Compare(seeded(1, 1, 2, 3, 4, 5, 6), seeded(factor, 1, 3, 5), tenth)
		if err != nil || d.Outcome() != want || d.Findings != nil || math.Abs(d.Rows[0].Ratio.Value-factor) > 1e-9 {
			t.Errorf("at %v: got %+v, %v", factor, d, err)
		}
	}
}

func TestRunsOfOtherPuzzlesOrVersionsAreRefused(t *testing.T) {
	otherSeed, version1, goTest, twice := seeded(1, 1, 2, 3), seeded(1, 1, 2, 3), seeded(1, 1, 2, 3), seeded(1, 1, 2, 3)
	for _, c := range otherSeed.Cells {
		slices.Reverse(c.Samples[1].Draw.Puzzles)
	}
	version1.Version, goTest.Settings = 1, record.Settings{}
	twice.Merge(seeded(2, 1, 2, 3), "")
	for after, want := range map[*record.Run]string{otherSeed: "seeds", version1: "measure again", goTest: "measure again", twice: "two runs"} {
		if _, err := diff.Compare(seeded(1, 1, 2, 3), after, tenth); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASolverThatVariesIsHeldToTheThreshold(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	varying := func(states float64) *record.Run {
		run := made.Run()
		for size := range int64(20) {
			c := withTimes("dfs", 10+size, slices.Repeat([]float64{99, 100, 101}, 4)...)
			c.Varies = true
			for i := range c.Samples {
				s := &c.Samples[i]
				s.Moves, s.States, s.Bytes = 50+100*random.Float64(), states*(1+random.Float64()), 1000*(1+random.Float64())
			}
			run.Add(c)
		}
		return run
	}
	for states, want := range map[float64]diff.Outcome{100: diff.Pass, 200: diff.Regression} {
		d, err := diff.Compare(varying(100), varying(states), tenth)
		if err != nil || d.Outcome() != want || strings.Contains(d.Text(), "more states") != (want == diff.Regression) {
			t.Errorf("with %v states: got %v\n%s", states, err, d.Text())
		}
	}
}
