package analysis_test

import (
	"math"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

func TestTheWorstAndThePercentilesAreOverTheRowsOfAllRounds(t *testing.T) {
	c := analysis.NewCellStats(new(made.WithRows(made.Cell("bfs", 10, 100, 0, func(s *record.Sample) { s.Ns = 250 }), 1, 2, 3, 4)))
	c.Samples[5].Each.Ns[1] = 9000
	c = analysis.NewCellStats(c.CellResult)
	if c.Puzzles != 24 || c.MedianNs != 300 || c.P95Ns != 400 || c.MaxNs != 9000 || c.Worst != c.Samples[5].Draw.Puzzles[1].String() {
		t.Errorf("got %+v", c)
	}
}

func TestACrashBarsASolverAtEverySize(t *testing.T) {
	a := analysis.New(made.Run(made.Failed("mine", 10, record.Crashed), made.Cell("mine", 1000, 1, 0), made.Cell("bfs", 1000, 100, 0)))
	if chosen := a.Comparison(made.Task(1000), false).Chosen; chosen != "bfs" {
		t.Errorf("%s is chosen", chosen)
	}
}

func TestGrowth(t *testing.T) {
	cells := []record.CellResult{made.Failed("bfs-grid", 1e5, record.Memory)}
	for _, size := range []int64{10, 100, 1000, 1e4, 1e5} {
		n := float64(size)
		cells = append(cells, made.Cell("euclid", size, 100, 0), made.Cell("auto", size, 135, 0), made.Cell("bfs-grid", size, max(1e4, n*n), n*n))
	}
	a := analysis.New(made.Run(cells...))
	g, ok := a.Growth(a.Sweeps("typical")[0], "bfs-grid")
	if !ok || math.Abs(g.Time.Value-2) > 1e-9 || math.Abs(g.Memory-2) > 1e-9 || g.TimeTheory != "n^2" || g.From != 100 || g.To != 1e4 {
		t.Errorf("got the growth %+v", g)
	}

}
