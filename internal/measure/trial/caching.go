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
	// spareSize is that of the puzzles that every solver is tried on, if it handles them.
	spareSize = 1000
)

// CheckCaching returns an [ErrCached] if the solver keeps its past answers, since
// repeated calls would then time a look-up. It must come before any other call for
// these puzzles.
func (t *Trial) CheckCaching(ctx context.Context) error {
	if err := t.checkRepeats(ctx, t.different(t.Puzzles)); err != nil {
		return err
	}
	// The trial's own puzzles may be too few or too easy to tell by.
	var spare []jug.Puzzle
	for _, kind := range workload.Problems() {
		drawn, _ := workload.Set{Kind: kind, Shape: workload.Longest, Size: spareSize}.Draw(workload.DefaultSeed, cachingTries) // That set exists.
		spare = append(spare, drawn...)
	}
	return t.checkRepeats(ctx, t.different(spare))
}

func (t *Trial) checkRepeats(ctx context.Context, puzzles []jug.Puzzle) error {
	var firstNs, againNs float64
	suspect := 0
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
	if suspect <= 2*cachingSpared { // That is too few to judge by.
		return nil
	}
	return fmt.Errorf("%w: on %d of %d puzzles a repeated call was far quicker than the first (%s against %s), so repeats would not time its work",
		ErrCached, suspect, len(puzzles), units.Time(againNs/float64(suspect)), units.Time(firstNs/float64(suspect)))
}

// different returns the first few of some puzzles that differ, and that the solver handles.
func (t *Trial) different(all []jug.Puzzle) (puzzles []jug.Puzzle) {
	for _, p := range all {
		if len(puzzles) < cachingTries && !slices.Contains(puzzles, p) && t.Solver.Supports(p) != algorithms.Unsupported {
			puzzles = append(puzzles, p)
		}
	}
	return puzzles
}
