package bfs

import (
	"context"
	"iter"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

// Reached is a state and the fewest moves that lead to it.
type Reached struct {
	State jug.State
	Moves int64
}

// Reachable yields each state that p can reach once, nearest first, beginning
// with the start. It ignores the goal. All come from one search, which goes no
// further than the loop that reads it.
//
// If a limit stops the search, the last pair has a zero Reached and an error,
// as a solver would return it. The states before that are right, but not all.
//
// It keeps the bitset of [Solver] if that takes at most half of the memory
// limit, and else a map as [Map] does, so huge jugs still give their nearest
// states.
func Reachable(ctx context.Context, p jug.Puzzle, l algorithms.Limits) iter.Seq2[Reached, error] {
	return func(yield func(Reached, error) bool) {
		each := func(r Reached) bool { return yield(r, nil) }
		if err := reach(ctx, &p, l, each); err != nil {
			yield(Reached{}, err)
		}
	}
}

func reach(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, each func(Reached) bool) error {
	if p.Jugs() == 0 {
		return algorithms.ErrUnsupported
	}
	// The reader may take long over a state, so the context is asked for each.
	var ended error
	report := func(r Reached) bool {
		ended = ctx.Err()
		return ended == nil && each(r)
	}
	var numbering space.Space
	numbering.Init(p, space.Faces)
	search := reachByMap
	if twoBitsets := numbering.Size / 4; twoBitsets <= float64(l.Bytes()) {
		search = reachByBitset
	}
	if err := search(ctx, p, l, report); err != nil {
		return err
	}
	return ended
}

func reachByBitset(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, report func(Reached) bool) error {
	var s space.Search
	if err := s.Begin(ctx, p, l, space.Options{Layout: space.Faces}); err != nil {
		return err
	}
	for len(s.Forward.Level) > 0 {
		for _, n := range s.Forward.Level {
			if !report(Reached{s.State(n), s.Forward.Depth}) {
				return nil
			}
			if _, err := s.Expand(n); err != nil {
				return err
			}
		}
		s.Forward.Advance()
	}
	return nil
}

func reachByMap(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, report func(Reached) bool) error {
	_, err := (&mapSearch{ctx: ctx, puzzle: *p, meter: meter.New(ctx, l), report: report}).run()
	return err
}
