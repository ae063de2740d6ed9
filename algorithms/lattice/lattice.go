// Package lattice finds shortest plans for two to eight jugs with a tap, from any
// start, for an amount or for a state with at most one partly full jug. It visits no
// states.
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
// # A state
//
// Now every jug but t must also end empty or full. The plan above leaves a source
// empty, a sink full and an unused jug as it was, and one more move puts right each
// that is wrong. Call the least sum with those moves F. A plan is that short.
//
// Follow any plan backward by the rules above, and charge the last move of each jug
// but t to that jug. If the jug ends empty this takes its k from 0 to 0 or 1, and if
// full to 0 or −1, so its moves cover its price. F thus exceeds the plan by at most
// the number of pours that are the last move of two jugs.
//
// The two jugs of such a pour hold one jugful, so it makes no difference to v whether
// both are kept or neither. Give them a colour of their own, beside "kept" and "not
// kept", and go on backward: the jug that is charged takes the colour of the other
// jug, and the tap is not kept. If a move that is no jug's last changes a jug between
// two colours, merge them, unless that would join "kept" with "not kept". That move
// then changes no k, which makes up for one shared pour. A colour that is never merged
// into either is a set of jugs that only pour among themselves. It saves one move at
// most, and none if one of its jugs starts as it must end.
//
// So each move saved on F takes its own balanced set: wrong jugs, without t, that start
// with just the water that they must end with. There is none from an empty start, or if
// the other jugs all end alike, and never more than three that share no jug. Such a set
// of m jugs takes m − 1 pours, which may as well come first. So the solver tries
// each balanced set as an opening, and counts on from there.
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

// Solver gives shortest plans with a tap, from any start: for an amount, and for a
// state with at most one partly full jug.
//
// Its arithmetic is checked. Should a basis outgrow 64 bits, which no puzzle is
// known to cause, it returns an error that matches [algorithms.ErrUnsupported].
type Solver struct{}

// Name implements [algorithms.Solver].
func (Solver) Name() string { return combo.Name }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "arithmetic for many jugs, no search", Handles: "tap",
		Time: algorithms.Logarithmic, Memory: algorithms.Constant,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee {
	if _, ok := combo.Whole(&p); !ok {
		return algorithms.Unsupported
	}
	return algorithms.Shortest
}

// Count implements [algorithms.Solver].
func (Solver) Count(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	return answer(ctx, &p, false)
}

// Solve implements [algorithms.Solver].
func (Solver) Solve(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	return answer(ctx, &p, true)
}

func answer(ctx context.Context, p *jug.Puzzle, wantPlan bool) (algorithms.Result, error) {
	g, ok := combo.Whole(p)
	if !ok {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	return combo.Answer(ctx, p, &g, wantPlan)
}
