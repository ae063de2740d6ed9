// Package bidirectional finds shortest plans for any puzzle by breadth-first
// search from the start and from the goal, until the two meet.
//
// A move cannot always be undone, so the backward side follows true
// predecessors. A state with one jug empty or full has about as many of those
// as there are jugs; one with two such jugs has about as many as the jugs have
// units. A goal can also be a large set of states. So the search prices each
// side's next level and grows the cheaper, and it lists the goal states only
// once that is cheaper than going forward.
//
// It takes up to twice the bitset of bfs. It gains where the goal's side is
// narrow, and nothing where the graph is a path, as with two jugs.
package bidirectional

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

// Solver searches from both ends.
type Solver struct{}

const name = "bidirectional"

// Name implements [algorithms.Solver].
func (Solver) Name() string { return name }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "search from the start and the goal", Handles: "all",
		Time: algorithms.Faces, Memory: algorithms.Faces,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee { return space.Supports(&p) }

// Count implements [algorithms.Solver].
func (Solver) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, l, false)
}

// Solve implements [algorithms.Solver].
func (Solver) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, l, true)
}

// search grows the cheaper side by one level, until the sides meet or one runs
// out. Both grow by whole levels, so the first state that they share is in the
// current level of the side that waited, and lies on a shortest plan.
func search(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, plan bool) (algorithms.Result, error) {
	var s space.Search
	r, done, err := s.GoForward(ctx, p, l, name, space.Options{Layout: space.Faces, Backward: true, Plan: plan})
	if done {
		return r, err
	}

	// Every forward state has been tested, so the sides share none yet.
	if err := s.PlantGoals(); err != nil {
		return algorithms.Result{}, err
	}
	for len(s.Forward.Level) > 0 && len(s.Backward.Level) > 0 {
		var shared space.Node
		var met bool
		if s.ForwardPrice() <= space.BackwardWeight*s.Backward.Price {
			shared, met, err = growForward(&s)
		} else {
			shared, met, err = growBackward(&s)
		}
		if err != nil {
			return algorithms.Result{}, err
		}
		if met {
			return s.Through(shared, name)
		}
	}
	return s.NoPlan(name), nil
}

// growForward expands one level, or stops at a state that both sides have.
func growForward(s *space.Search) (shared space.Node, met bool, err error) {
	for _, n := range s.Forward.Level {
		found, err := s.Expand(n)
		if err != nil {
			return 0, false, err
		}
		for _, next := range found {
			if s.Backward.Has(next) {
				return next, true, nil
			}
		}
	}
	s.Forward.Advance()
	return 0, false, nil
}

// growBackward is growForward with predecessors for successors.
func growBackward(s *space.Search) (shared space.Node, met bool, err error) {
	for _, n := range s.Backward.Level {
		shared, met, err = s.ExpandBackward(n)
		if met || err != nil {
			return shared, met, err
		}
	}
	s.Backward.Advance()
	return 0, false, nil
}

// solve takes the fast path if the puzzle is classic, and else the search.
func solve(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, plan bool) (algorithms.Result, error) {
	var c classic.Puzzle
	if !c.Init(p) {
		return search(ctx, p, l, plan)
	}
	if c.AtCorner() {
		return c.Result(name, classic.Answer{}, plan), nil
	}
	answer, err := c.BreadthFirst(ctx, l, classic.BothWays)
	if err != nil {
		return algorithms.Result{}, err
	}
	return c.Result(name, answer, plan), nil
}
