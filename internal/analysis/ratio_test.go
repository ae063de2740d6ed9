package analysis_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

func timing(times ...float64) (t analysis.Timing) {
	for i, ns := range times {
		t = append(t, analysis.Lap{Round: i + 1, Mean: ns, Best: math.NaN()})
	}
	return t
}

func TestAWinATieAndACallThatIsTooNoisy(t *testing.T) {
	// The machine changes speed by 1.7× between the rounds.
	base := timing(100, 170, 100, 170, 170, 100)
	for _, c := range []struct {
		other analysis.Timing
		want  analysis.Standing
	}{
		{timing(110, 188, 111, 186, 187, 109), analysis.Behind},
		{timing(110, 188, 111, 186, 900, 109), analysis.Behind}, // One wild round decides nothing.
		{timing(101, 170, 102, 172, 171, 100), analysis.Tied},
		{timing(130, 150, 80, 230, 170, 140), analysis.Unclear},
		{timing(190), analysis.Unclear},
		{timing(1000), analysis.Behind},
	} {
		if r := analysis.Compare(c.other, base); r.Standing() != c.want {
			t.Errorf("%v: got %v, %s; want %s", c.other, r, r.Standing(), c.want)
		}
	}
}

func TestIntervalsHoldTheTrueRatio(t *testing.T) {
	random, held := rand.New(rand.NewPCG(1, 2)), 0
	const trials = 2000
	for range trials {
		var a, b []float64
		for range 6 {
			speed := 1 + random.Float64()
			a, b = append(a, 2*speed*math.Exp(0.1*random.NormFloat64())), append(b, speed*math.Exp(0.1*random.NormFloat64()))
		}
		if r := analysis.Compare(timing(a...), timing(b...)); r.Lo < 2 && 2 < r.Hi {
			held++
		}
	}
	if share := float64(held) / trials; share < 0.94 || share > 0.98 {
		t.Errorf("they hold it in %.1f%% of the trials", 100*share)
	}
}

func TestTheFastestSlicesDecideWhereThereAreAny(t *testing.T) {
	quiet, busy := made.Cell("a", 10, 100, 0), made.Cell("b", 10, 100, 0, func(s *record.Sample) { s.Ns *= 1.5 })
	a := analysis.New(made.Run(quiet, busy))
	if r := a.Cells[1].Over(a.Cells[0]); math.Abs(r.Value-1) > 1e-9 || a.Cells[0].Standing != analysis.Tied {
		t.Errorf("got %v and %s", r, a.Cells[0].Standing)
	}
}

func TestBaselinesAndWins(t *testing.T) {
	run := made.Run(made.Cell("bfs", 10, 400, 0), made.Cell("euclid", 10, 100, 0), made.Cell("euclid", 100, 100, 0), made.Failed("bfs", 100, record.Timeout))
	small, large := analysis.Against(run, "bfs").Comparisons[0], analysis.Against(run, "bfs").Comparisons[1]
	c := small.Cell("euclid")
	if c.Baseline != "bfs" || math.Abs(c.Ratio.Value-0.25) > 1e-9 || c.Standing != analysis.Fastest || large.Cell("euclid").Baseline != "euclid" {
		t.Errorf("got %+v and %+v", c, large.Cell("euclid"))
	}
}

func TestRoundsOfPooledRunsAreNotMixed(t *testing.T) {
	short := made.Cell("bfs", 10, 200, 0)
	short.Samples = short.Samples[:3]
	pooled := made.Run(made.Cell("euclid", 10, 100, 0), short)
	pooled.Merge(made.Run(made.Cell("euclid", 10, 170, 0), made.Cell("bfs", 10, 340, 0)), "later")
	if r := analysis.New(pooled).Comparisons[0].Cell("bfs").Ratio; r.Lo < 1.9 || r.Hi > 2.1 {
		t.Errorf("got %v", r)
	}
}
