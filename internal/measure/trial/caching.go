package trial

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

const (
	// cachingTries is how many different puzzles are tried.
	cachingTries = 12
	// Warm caches make an honest repeat up to twice as quick as the first call. One
	// that is tooQuick times as quick is suspect, and a solver is refused if all but
	// cachingSpared of its repeats are.
	tooQuick      = 5
	cachingSpared = 2
	// No answer that was kept takes longLookUp to find.
	longLookUp = float64(100 * time.Microsecond)
	// spareSize is that of the puzzles that make up a short list.
	spareSize = 1000
)

// CheckCaching returns an [ErrCached] if the solver keeps its past answers, since
// repeated calls would then time a look-up. It must come before any other call for
// these puzzles.
func (t *Trial) CheckCaching(ctx context.Context) error {
	var firstNs, againNs float64
	suspect, puzzles := 0, t.differentPuzzles()
	for tried, p := range puzzles {
		own := slices.Index(t.Puzzles, p)
		var err error
		call := func() float64 {
			if err != nil {
				return 0
			}
			t.Guard(t.TimeLimit, own)
			return t.time(func() { _, err = t.call(ctx, p) })
		}
		first, again := call(), call()
		if err != nil && own >= 0 && ctx.Err() == nil {
			return &workload.PuzzleError{Puzzle: p, Err: err}
		}
		if err != nil || again > longLookUp && again*tooQuick > first {
			return nil
		}
		if again = min(again, call()); again*tooQuick < first && again > 0 {
			suspect, firstNs, againNs = suspect+1, firstNs+first, againNs+again
		}
		if tried+1-suspect > cachingSpared {
			return nil
		}
	}
	if suspect <= cachingSpared {
		return nil
	}
	return fmt.Errorf("%w: on %d of %d puzzles a repeated call was far quicker than the first (%s against %s), so repeats would not time its work",
		ErrCached, suspect, len(puzzles), units.Time(againNs/float64(suspect)), units.Time(firstNs/float64(suspect)))
}

// differentPuzzles returns some of the trial's own. If those are too few to judge
// by, it adds seeded ones that the solver handles.
func (t *Trial) differentPuzzles() (puzzles []jug.Puzzle) {
	add := func(more []jug.Puzzle) {
		for _, p := range more {
			if len(puzzles) < cachingTries && !slices.Contains(puzzles, p) && t.Solver.Supports(p) != algorithms.Unsupported {
				puzzles = append(puzzles, p)
			}
		}
	}
	add(t.Puzzles)
	for _, kind := range workload.Problems() {
		if len(puzzles) < cachingTries {
			spare, _ := workload.Set{Kind: kind, Shape: workload.Longest, Size: spareSize}.Draw(workload.DefaultSeed, cachingTries) // That set exists.
			add(spare)
		}
	}
	return puzzles
}
