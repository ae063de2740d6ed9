package recommend

import (
	"maps"
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
)

// A tally sums up a solver's rows. A figure is NaN if a stored run did not record it.
type tally struct {
	timed, late       int
	worstNs, maxBytes float64
	// standout is the slowest puzzle, if it stood out from the rest when timed again.
	standout *Entry
	// counts says how many puzzles took each time. Only their proportions matter.
	counts map[float64]int
}

func (t *tally) count(ns float64, puzzles int) {
	if t.counts == nil {
		t.counts = map[float64]int{}
	}
	t.counts[ns] += puzzles
}

// addCell takes the rows of a cell, which stand for so many puzzles of the workload.
func (t *tally) addCell(cell *analysis.CellStats, weight float64) {
	const resolution = 10_000 // of a row's share, which is kept as a whole number
	for row := range cell.Rows() {
		t.count(row.Ns, int(math.Ceil(resolution*max(1, weight)/float64(cell.Puzzles))))
	}
	t.worstNs, t.maxBytes = max(t.worstNs, cell.MaxNs), max(t.maxBytes, cell.MaxBytes)
	if first := cell.Samples[0].Draw; first != nil && first.Round == 0 { // Every round has the same puzzles.
		t.timed += len(first.Puzzles)
	} else {
		t.timed += cell.Puzzles
	}
}

// percentile returns the least time within which a share of the puzzles were solved.
func (t *tally) percentile(share float64) float64 {
	total := 0
	for _, count := range t.counts {
		total += count
	}
	rank := analysis.NearestRank(share, total)
	for _, ns := range slices.Sorted(maps.Keys(t.counts)) {
		if rank -= t.counts[ns]; rank <= 0 {
			return min(ns, t.worstNs)
		}
	}
	return math.NaN()
}

// roundUp adds under 1% to a time, so that a log of any length has few different
// ones. It never takes a time past the latency limit.
func roundUp(ns float64, n Needs) float64 {
	const steps = 256
	fraction, exponent := math.Frexp(ns)
	rounded := math.Ldexp(math.Ceil(fraction*steps)/steps, exponent)
	if n.late(rounded) && !n.late(ns) {
		return float64(n.MaxLatency)
	}
	return rounded
}
