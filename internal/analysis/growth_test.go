package analysis_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

func TestAnExponentsIntervalHoldsTheTruth19TimesIn20(t *testing.T) {
	const trials, exponent = 1000, 1.5
	random, held := rand.New(rand.NewPCG(1, 2)), 0
	noise := func(s *record.Sample) { s.Ns *= math.Exp(0.3 * random.NormFloat64()) }
	for range trials {
		var cells []*analysis.CellStats
		for _, size := range []int64{100, 300, 10_000} {
			c := made.Cell("bfs", size, math.Pow(float64(size), exponent), 0, noise)
			for i := range c.Samples {
				c.Samples[i].Round = i + 1
			}
			cells = append(cells, analysis.NewCellStats(&c))
		}
		if g, _ := analysis.Fit(cells); g.Time.Lo < exponent && exponent < g.Time.Hi {
			held++
		}
	}
	if held < 930 || held > 975 {
		t.Errorf("it held %d times in %d", held, trials)
	}
}

func TestSizesThatAFloatCannotTellApartHaveNoGrowth(t *testing.T) {
	var cells []*analysis.CellStats
	for _, size := range []int64{1e18 - 2, 1e18 - 1, 1e18} {
		cells = append(cells, analysis.NewCellStats(new(made.Cell("euclid", size, 100, 0))))
	}
	if g, _ := analysis.Fit(cells); !math.IsNaN(g.Time.Value) {
		t.Errorf("got %v", g.Time)
	}
}
