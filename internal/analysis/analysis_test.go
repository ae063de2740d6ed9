package analysis_test

import (
	"math"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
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

func TestSolversOfShortestPlansShowTheSameMovesWhateverRoundsTheyHad(t *testing.T) {
	// Round r has one puzzle, which needs 10r moves.
	cell := func(solver string, rounds int, excess int64) record.CellResult {
		c := made.WithRows(made.Cell(solver, 10, 100, 0), 1)
		c.Samples = c.Samples[:rounds]
		for i := range c.Samples {
			s, fewest := &c.Samples[i], 10*int64(i+1)
			s.Draw.Fewest[0], s.Each.Moves, s.Moves = fewest, []int64{excess * fewest}, float64(excess*fewest)
		}
		return c
	}
	run := made.Run(cell("euclid", 6, 1), cell("bfs", 3, 1), cell("bfs-grid", 1, 1), cell("cycle", 2, 2))
	for solver, want := range map[string]float64{"euclid": 35, "bfs": 35, "bfs-grid": 35, "cycle": 70} {
		alone := analysis.Part(run, func(c workload.Cell) bool { return c.Solver == solver }, "")
		for _, a := range []*analysis.Analysis{analysis.New(run), alone} {
			if c := a.Comparisons[0]; c.Cell(solver).Moves != want || c.Fewest != 35 {
				t.Errorf("%s has %v moves, not %v, and the fewest are %v", solver, c.Cell(solver).Moves, want, c.Fewest)
			}
		}
	}
}

func TestLengthsAreOverThePuzzlesThatNeedAMove(t *testing.T) {
	c := made.WithRows(made.Cell("mine", 10, 100, 0), 1, 1, 1, 1)
	for i := range c.Samples {
		c.Samples[i].Draw.Fewest = []int64{record.NoPlan, 0, 5, 1e18}
		c.Samples[i].Each.Moves = []int64{record.NoPlan, 0, 5, 1e18 + 1}
	}
	stats := analysis.NewCellStats(&c)
	if l := stats.Lengths; len(l) != 12 || l.ShortestShare() != 0.5 || !stats.HasLongerPlans() {
		t.Errorf("got %v", l)
	}
	if l := analysis.NewCellStats(new(made.Cell("mine", 10, 100, 0))).Lengths; !math.IsNaN(l.ShortestShare()) || !math.IsNaN(l.Median()) || !math.IsNaN(l.Max()) {
		t.Errorf("a cell with no rows has the lengths %v", l)
	}
}
