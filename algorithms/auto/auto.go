// Package auto simplifies a puzzle and picks a solver that gives a shortest
// plan, from the puzzle and the limits alone.
//
// # The choice
//
// Arithmetic comes first: euclid if it can, then billiard, then lattice. A closed puzzle is
// taken as one with a tap if a large jug can stand in for that. What is left is divided by
// its common factor and searched, by tokens first if that supports it. A closed puzzle
// goes to tokens only if a bitset would be large, since tokens can seldom show that such a
// puzzle has no plan. Three small jugs never do, since its bound is weak there.
//
// # The limit
//
// Of the searches, astar goes first, with a quarter of the memory that the bitset of bfs
// would take, and bfs gets the rest. For a state, bidirectional goes between them, with
// half of what bfs has beyond two bitsets.
//
// No share shrinks as the limit grows, and a search that answers within a share answers as
// quickly within a greater one. So raising the limit never loses an answer, and never
// delays one that astar gives. Only a puzzle so small that a bitset is quicker than astar
// has astar go last. The thresholds for that come from
//
//	JUGBENCH_TUNING=1 go test ./algorithms/auto -run '^$' -bench Choice
package auto

import (
	"context"
	"errors"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/algorithms/internal/modular"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

// Solver hands each puzzle to another solver, which the result names. It names
// itself when [algorithms.Impossible] settles a puzzle that would need a search.
//
// If a limit stops it on a puzzle that tokens has tried, the error is an
// [algorithms.BoundError].
type Solver struct{}

// Name implements [algorithms.Solver].
func (Solver) Name() string { return "auto" }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "picks one of the others", Handles: "all",
		Delegates: true,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee { return space.Supports(&p) }

// Count implements [algorithms.Solver].
func (Solver) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	var c classic.Puzzle
	switch {
	case p.Tap() && p.Jugs() > 2: // It is neither of the next two.
	case c.Init(&p):
		moves, solvable := modular.Count(&c)
		return algorithms.Result{Solver: modular.Name, Moves: moves, Solvable: solvable}, nil
	case classic.IsPolygon(&p):
		return billiard.Solver{}.Count(ctx, p, l)
	}
	return choose(ctx, &p, l, false)
}

// Solve implements [algorithms.Solver].
func (Solver) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	var c classic.Puzzle
	switch {
	case p.Tap() && p.Jugs() > 2: // It is neither of the next two.
	case c.Init(&p):
		plan, moves := modular.Solve(&c)
		return algorithms.Result{Solver: modular.Name, Plan: plan, Moves: moves, Solvable: plan != nil}, nil
	case classic.IsPolygon(&p):
		return billiard.Solver{}.Solve(ctx, p, l)
	}
	return choose(ctx, &p, l, true)
}

// choose answers a puzzle that is neither classic nor a polygon.
func choose(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, wantPlan bool) (algorithms.Result, error) {
	if g, ok := combo.Whole(p); ok {
		r, err := combo.Answer(ctx, p, &g, wantPlan)
		if err == nil || !errors.Is(err, combo.ErrOverflow) {
			return r, err
		}
	}
	if space.Supports(p) == algorithms.Unsupported {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	if large := ampleJug(p); large != 0 {
		return throughTap(ctx, p, large, l, wantPlan)
	}
	if algorithms.Impossible(*p) {
		return algorithms.Result{Solver: Solver{}.Name()}, nil
	}
	return search(ctx, p, l, wantPlan)
}

// call is Solve or Count.
func call(ctx context.Context, s algorithms.Solver, p *jug.Puzzle, l algorithms.Limits, wantPlan bool) (algorithms.Result, error) {
	if wantPlan {
		return s.Solve(ctx, *p, l)
	}
	return s.Count(ctx, *p, l)
}
