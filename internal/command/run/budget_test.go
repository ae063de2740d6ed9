package run

import (
	"testing"

	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

func TestTimeGoesWhereAComparisonIsOpen(t *testing.T) {
	turn := 0
	noisy := func(s *record.Sample) {
		turn++
		s.Ns *= []float64{0.8, 1.3}[turn%2]
	}
	farAndSlow := made.Cell("bfs-map", 10, 3e8, 0)
	farAndSlow.Samples = farAndSlow.Samples[:fewRounds]
	for name, c := range map[string]struct {
		rival    record.CellResult
		round    int
		adaptive bool
		want     int
	}{
		"a clear win is settled":       {made.Cell("bfs", 10, 200, 0), 7, true, 0},
		"a noisy call gets more":       {made.Cell("bfs", 10, 100, 0, noisy), 7, true, 2},
		"a slow laggard stops early":   {farAndSlow, fewRounds + 1, true, 0},
		"unless the rounds were given": {farAndSlow, fewRounds + 1, false, 1},
	} {
		best := made.Cell("euclid", 10, 100, 0)
		b := budget{record.Settings{Rounds: UsualRounds, Adaptive: c.adaptive}, made.Run(best, c.rival)}
		if got := b.due(heat{best.Cell, c.rival.Cell}, c.round); len(got) != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
