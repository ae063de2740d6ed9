package analysis_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

func of(values ...float64) analysis.Estimate { return analysis.NewEstimate(values) }

func TestWarnings(t *testing.T) {
	for want, e := range map[string]analysis.Estimate{
		"": of(9, 10, 10, 10, 10, 11), analysis.Noisy: of(9, 10, 10, 10, 10, 20), analysis.FewSamples: of(10, 10, 10, 10, 10, math.NaN()),
	} {
		if e.Median != 10 || e.Warning() != want {
			t.Errorf("%v: got %q, want %q", e, e.Warning(), want)
		}
	}
}

func TestTies(t *testing.T) {
	a := of(100, 101, 102, 103, 104, 105)
	for _, c := range []struct {
		b    analysis.Estimate
		tied bool
	}{{of(110, 111, 112, 113, 114, 115), false}, {of(90, 95, 110, 112, 120, 130), true}, {of(108), true}, {of(120), false}} {
		if analysis.Tied(a, c.b) != c.tied {
			t.Errorf("%v: want a tie to be %v", c.b.Values, c.tied)
		}
	}
}

// Of the 36 ratios, tables of the Mann–Whitney test leave 5 outside each end.
func TestRatio(t *testing.T) {
	r := analysis.Ratio(of(1, 2, 3, 4, 5, 6), of(1, 10, 100, 1e3, 1e4, 1e5))
	if r.Lo != 6/1e5 || r.Hi != 1 || analysis.Ratio(of(1, 2, 3), of(4, 5, 6)).Bounded() {
		t.Errorf("got %+v", r)
	}
}

func TestGrowthStandingsAndProfile(t *testing.T) {
	cells := []record.Cell{made.Failed("bfs-grid", 1e5, record.Memory)}
	for _, size := range []int64{10, 100, 1000, 1e4, 1e5} {
		n := float64(size)
		cells = append(cells, made.Cell("euclid", size, 100, 0), made.Cell("auto", size, 135, 0), made.Cell("bfs-grid", size, max(1e4, n*n), n*n))
	}
	a := analysis.New(made.Run(cells...))
	g, ok := a.Sweeps("typical")[0].Growth("bfs-grid")
	if !ok || math.Abs(g.Time-2) > 1e-9 || math.Abs(g.Memory-2) > 1e-9 || g.TimeTheory != "n^2" || g.From != 100 || g.To != 1e4 {
		t.Errorf("got the growth %+v", g)
	}
	if s := a.Standings(); s[0].Solver != "euclid" || math.Abs(s[1].Behind-1.1) > 1e-9 || s[2].Solved != 4 || s[2].Tasks != 5 {
		t.Errorf("got the standings %+v", s)
	}
	if ratios, contests := a.Profile("bfs-grid", false); contests != 5 || !slices.Equal(ratios, []float64{100, 100, 1e4, 1e6}) {
		t.Errorf("got the profile %v of %d", ratios, contests)
	}
}
