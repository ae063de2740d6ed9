package program

import (
	"cmp"
	"context"
	"slices"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// screenStates is the most states that the plain search may need for an edge
// case. A larger one would try a program's speed, and is left out.
const screenStates = 20_000

// Screen puts a program through its problem's edge cases, since the puzzles on
// which it is timed may all be of the usual kind. For a format with no judge, the
// edge cases are made from the user's puzzles, which are given as cases.
//
// If a puzzle fails by itself, the outcome names it. If the program passes, only
// the outcome's Status and Note are set.
func (p *Program) Screen(ctx context.Context, cases ...jug.Puzzle) (Outcome, error) {
	var puzzles []jug.Puzzle
	var fewest []int64
	for _, puzzle := range workload.Edges(p.Format, cases) {
		if moves, ok := naive.Fewest(puzzle, new(screenStates)); ok {
			puzzles, fewest = append(puzzles, puzzle), append(fewest, moves)
		}
	}
	passed := Outcome{Status: record.OK}
	for batch := range slices.Chunk(puzzles, p.PerProcess()) {
		o, err := p.Run(ctx, batch, fewest[:len(batch)])
		if err != nil {
			return o, err
		}
		if o.Status != record.OK {
			return p.blame(ctx, o, batch, fewest)
		}
		passed.Note = cmp.Or(o.Note, passed.Note)
		fewest = fewest[len(batch):]
	}
	return passed, nil
}

// blame names the puzzle on which a batch failed. A crash or a timeout does not
// show which puzzle caused it, so the puzzles are tried alone.
func (p *Program) blame(ctx context.Context, failed Outcome, batch []jug.Puzzle, fewest []int64) (Outcome, error) {
	for i := range batch {
		o, err := failed, error(nil)
		if len(batch) > 1 {
			o, err = p.Run(ctx, batch[i:i+1], fewest[i:i+1])
		}
		if err != nil || o.Status != record.OK {
			o.Puzzle = batch[i].String()
			return o, err
		}
	}
	place := "the edge cases in one input"
	if right := len(failed.Moves); 0 < right && right < len(batch) {
		place = batch[right].String() + ", after other puzzles"
	}
	failed.Detail = place + ": " + failed.Detail
	return failed, nil
}
