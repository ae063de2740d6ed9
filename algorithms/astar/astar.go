// Package astar finds shortest plans for any puzzle by A* search, guided by the
// arithmetic of package lattice.
//
// # The idea
//
// With a tap, lattice counts the moves from any state to an amount. Without one,
// the same count is a lower bound, and often the answer. The search expands
// states in the order of the moves made plus that bound, the deepest first among
// equals. Where the bound is exact it walks straight to the goal.
//
// Each goal is bounded by an amount that it implies:
//
//   - an amount, in any jug or in one, by itself;
//   - a total, by the same count with every jug as the target;
//   - halves, by half of the water in any jug;
//   - a state, by the amount of the partly full jug that is farthest from the
//     start, and by half the number of jugs that are still wrong.
//
// With a tap and at most one partly full jug, a state is bounded instead by lattice's
// count for the whole of it, less the most that a plan can save on that.
//
// # The proof
//
// Lattice's proof that no plan is shorter needs no tap, so it holds of a closed
// puzzle too. There a jug that can hold all the water takes all of any jug poured
// into it, so its capacity never enters a combination, and leaving it out sharpens
// the bound. A move changes at most two jugs, so it lowers half the number of wrong
// jugs by at most 1. No bound thus exceeds the moves that are left, and the first
// plan found is a shortest. A state from which no combination makes the amount is
// dropped.
//
// A move lowers the count for an amount by at most 1, so a state is expanded once.
// It can lower the bound for a whole state by more, and a state that is then reached
// by a shorter way is expanded again.
//
// # The cost
//
// Memory is about 8n + 40 bytes for each state reached, with n jugs, whatever
// their size. A bound takes up to one closest-vector search for each subset of
// the partly full jugs. At best the states expanded are those of the plan. At
// worst they are those of breadth-first search, and each costs far more than in
// a bitset, as for states with several partly full jugs.
//
// A closed puzzle may have too little water to follow the arithmetic, and the
// bound is then far too low. So a search that has run for as long as that takes
// makes a table of a sharper bound, with 2ⁿ entries for each unit of water. This
// adds at most about 1 KiB for each state reached by then.
package astar

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

// Solver searches towards the goal. If it stops at a limit, the result still
// counts the states that it expanded.
type Solver struct{}

const name = "astar"

// Name implements [algorithms.Solver].
func (Solver) Name() string { return name }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{Strategy: "search that tries promising moves first", Handles: "all"}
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

func solve(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, wantPlan bool) (algorithms.Result, error) {
	if space.Supports(p) == algorithms.Unsupported {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	if start := p.Start(); p.Met(&start) {
		return space.MetAtStart(name, wantPlan), nil
	}
	s := search{ctx: ctx, puzzle: *p, caps: p.Capacities(), meter: meter.New(ctx, l), visit: algorithms.Trace(ctx)}
	found, err := s.run()
	r := algorithms.Result{Solver: name, States: s.expanded}
	if err != nil || !found {
		return r, err
	}
	goal := s.seen.count - 1
	if wantPlan {
		plan, err := s.seen.path(&s.meter, goal)
		if err != nil {
			return r, err
		}
		r.Plan = plan
	}
	r.Solvable, r.Moves = true, int64(s.seen.depth(goal))
	return r, nil
}
