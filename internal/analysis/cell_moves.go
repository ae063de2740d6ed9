package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// Lengths has a solver's moves over the fewest, in ascending order, for each puzzle
// that needs at least one move. It is empty for a cell that has no rows, and its
// figures are then NaN.
type Lengths []float64

func lengthsOf(c *record.CellResult) (lengths Lengths) {
	for row := range c.Rows() {
		if row.Fewest < 1 {
			continue
		}
		ratio := float64(row.Moves) / float64(row.Fewest)
		if row.Moves > row.Fewest { // Among 10^18 moves, a few too many would round away.
			ratio = max(ratio, math.Nextafter(1, 2))
		}
		lengths = append(lengths, ratio)
	}
	slices.Sort(lengths)
	return lengths
}

// ShortestShare returns the share of the plans, from 0 to 1, that were a shortest.
func (l Lengths) ShortestShare() float64 {
	if len(l) == 0 {
		return math.NaN()
	}
	shortest := 0
	for _, ratio := range l {
		if ratio <= 1 {
			shortest++
		}
	}
	return float64(shortest) / float64(len(l))
}

// Median returns the median of the moves over the fewest.
func (l Lengths) Median() float64 { return Median(l) }

// Max returns the greatest of the moves over the fewest.
func (l Lengths) Max() float64 {
	if len(l) == 0 {
		return math.NaN()
	}
	return l[len(l)-1]
}

// HasLongerPlans reports whether one of the cell's plans is known not to be a shortest.
// A cell with no rows can show that only by its mean.
func (c *CellStats) HasLongerPlans() bool {
	return c.Lengths.Max() > 1 || c.Excess > 1+GoTestRounding
}

// fewestBySet returns the mean of the fewest moves for each set, over every round in
// which some cell was timed. A set whose puzzles are not in the record has no entry.
func fewestBySet(cells []*record.CellResult) map[workload.Set]float64 {
	seen := map[record.DrawKey]bool{}
	byRound := map[workload.Set][]float64{}
	for _, c := range cells {
		for _, s := range c.Samples {
			// A draw's own round will not do as the key, since pooling renumbers only the samples.
			key := record.KeyOf(c.Set, s.Round)
			if s.Draw != nil && !seen[key] {
				seen[key] = true
				byRound[c.Set] = append(byRound[c.Set], record.MeanMoves(s.Draw.Fewest))
			}
		}
	}
	means := map[workload.Set]float64{}
	for set, rounds := range byRound {
		means[set] = stat.Mean(rounds, nil)
	}
	return means
}

// scaleMoves makes Moves stand for puzzles whose fewest moves have the given mean.
//
// A slow solver gets fewer rounds than a quick one, and so only some of the puzzles.
// Their plain means would differ even if both gave shortest plans throughout. So a cell
// keeps only its own moves over its own fewest, which is the ratio estimator of surveys.
func (c *CellStats) scaleMoves(fewest float64) {
	switch {
	case !c.OK() || fewest == 0:
		return
	case c.fewest == 0: // None of the cell's own puzzles needs a move, so it has no ratio.
		c.Moves += fewest
	default:
		c.Moves = fewest * (c.Moves / c.fewest)
	}
	c.fewest = fewest
}
