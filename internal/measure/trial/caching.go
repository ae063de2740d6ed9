package trial

import (
	"context"
	"fmt"

	"github.com/jugbench/jugbench/internal/notation/units"
)

const (
	// Warm caches make an honest repeat up to twice as quick as the first call. A repeat
	// that is tooQuick times as quick is suspect, and a solver is refused if all but
	// cachingSpared of its repeats are.
	tooQuick      = 5
	cachingSpared = 2
	// LeastForCaching is the fewest puzzles by which a cache can be told from noise.
	LeastForCaching = 2*cachingSpared + 1
)

// FindCache returns an [ErrCached] if the solver keeps its past answers, since repeated
// calls would then time a look-up. The puzzles must differ, and be new to the solver.
//
// A busy machine can hold up any one call, so no single puzzle clears the solver: that takes
// more than cachingSpared of them. FindCache reports whether the repeats of those were all too
// long for a sample to make. A cache for larger puzzles would then change no time.
func (t *Trial) FindCache(ctx context.Context) (long bool, err error) {
	var firstNs, againNs float64
	suspect, honest := 0, 0
	long = true
	for i := range t.Puzzles {
		first, again, err := t.firstAndAgain(ctx, i)
		if err != nil {
			return false, err
		}
		if again*tooQuick < first && again > 0 {
			suspect++
			firstNs += first
			againNs += again
			continue
		}
		honest++
		long = long && again >= longCall
		if honest > cachingSpared {
			return long, nil
		}
	}
	if suspect < LeastForCaching {
		return false, nil
	}
	return false, fmt.Errorf("%w: on %d of %d puzzles a repeated call was far quicker than the first (%s against %s), so repeats would not time its work",
		ErrCached, suspect, len(t.Puzzles), units.Time(againNs/float64(suspect)), units.Time(firstNs/float64(suspect)))
}

// firstAndAgain times the first call for a puzzle, and the quicker of two more. One more is
// enough if it is long. Each call writes its plan, since a lazy plan can hold a cache too.
func (t *Trial) firstAndAgain(ctx context.Context, i int) (first, again float64, err error) {
	defer t.blame(i, &err)
	var ns [3]float64
	for call := range ns {
		_, used, err := t.solve(ctx, i)
		if err != nil {
			return 0, 0, err
		}
		if t.isLate(ctx, used) {
			return 0, 0, TimeoutError(t.TimeLimit)
		}
		ns[call] = used.Ns
		if call == 1 && min(ns[0], ns[1]) >= longCall {
			return ns[0], ns[1], nil
		}
	}
	return ns[0], min(ns[1], ns[2]), nil
}
