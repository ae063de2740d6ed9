// Package lattice finds shortest plans for two to eight jugs with a tap, from
// any start, for an amount in any jug or in one. It visits no states.
//
// # The idea
//
// Let jug i have capacity c_i and hold s_i. Whatever ends in the target jug t is
// made of x_i jugfuls of each jug, added or taken away, and of the water of the
// jugs whose start is kept (u_i = 1) and not thrown out (u_i = 0). So for the
// amount v,
//
//	Σ x_i·c_i + u_i·s_i = v.
//
// A jugful takes two moves. With k_i = 2x_i + u_i, the fewest moves are the least
//
//	Σ |k_i − [i = t]|
//
// over all such combinations, and there is no plan if there is none.
//
// # No plan is shorter
//
// The sum is 0 at a goal. Now take a combination for the state after a move. It
// can be rewritten for the state before, by changing one k_i by at most 1:
//
//   - a jug that was emptied added nothing, so its u becomes 0;
//   - a jug that was filled added its u jugfuls, so its x takes those over;
//   - a jug that was poured dry takes the u of the jug that got its water;
//   - a jug that was poured full takes the u of the jug that gave the water,
//     and its x makes up the difference.
//
// So a move lowers the least sum by at most 1.
//
// # A plan is that short
//
// Call a jug a source if its term is positive and a sink if it is negative. Fill
// a source whose water is not kept, empty such a sink, and otherwise pour a
// source into a sink. Each of these is a rule above read backward, and takes one
// term a step towards 0. When only sources are left they fit into t, since
// v ≤ c_t. When only sinks are left t can fill them, since v ≥ 0.
//
// # The cost
//
// For each choice of u, the best x is a closest vector in ℓ1, in a lattice with
// one dimension fewer than the jugs. Reducing its basis takes O(log C) steps for
// capacities up to C. What follows is exponential in the number of jugs, as the
// problem is NP-hard where that is free, and each jug that starts partly full
// doubles it. Nearly equal or tiny jugs take branch and bound, with exact linear
// programs. A count allocates nothing, and is below 2C + 64. A plan stores no
// moves, and takes constant time for each.
package lattice

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/jug"
)

// Solver gives shortest plans for an amount, with a tap.
//
// Its arithmetic is checked. Should a basis outgrow 64 bits, which no puzzle is
// known to cause, it returns an error that matches [algorithms.ErrUnsupported].
type Solver struct{}

const name = "lattice"

// Name implements [algorithms.Solver].
func (Solver) Name() string { return name }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "extended gcd for many jugs, no search", Handles: "tap",
		Time: algorithms.Logarithmic, Memory: algorithms.Constant,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee {
	if _, ok := goal(&p); !ok {
		return algorithms.Unsupported
	}
	return algorithms.Shortest
}

// Count implements [algorithms.Solver].
func (Solver) Count(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	var recipe combo.Recipe
	return count(ctx, &p, &recipe)
}

// Solve implements [algorithms.Solver].
func (Solver) Solve(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	var recipe combo.Recipe
	r, err := count(ctx, &p, &recipe)
	if r.Solvable {
		r.Plan = &plan{recipe: recipe, caps: p.Capacities(), held: p.Start(), moves: r.Moves}
	}
	return r, err
}

// goal returns the goal of p, and whether the solver handles p.
func goal(p *jug.Puzzle) (combo.Goal, bool) {
	switch g := p.Goal(); g.Kind() {
	case jug.AmountGoal:
		return combo.InAny(p, g.Amount()), p.Tap()
	case jug.AmountInGoal:
		return combo.In(p, g.Amount(), g.Jug()), p.Tap()
	}
	return combo.Goal{}, false
}

func count(ctx context.Context, p *jug.Puzzle, recipe *combo.Recipe) (algorithms.Result, error) {
	g, ok := goal(p)
	if !ok {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	var bound combo.Bound
	if err := bound.Init(p); err != nil {
		return algorithms.Result{}, err
	}
	start := p.Start()
	moves, err := bound.Least(ctx, &start, g, 0, recipe)
	switch {
	case err != nil:
		return algorithms.Result{}, err
	case moves == combo.Never:
		return algorithms.Result{Solver: name}, nil
	case moves == combo.Far:
		return algorithms.Result{}, combo.ErrOverflow
	}
	return algorithms.Result{Solver: name, Moves: moves, Solvable: true}, nil
}
