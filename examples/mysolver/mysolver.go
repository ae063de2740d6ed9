// Package mysolver shows a solver of your own. It uses only the public
// packages, so it works as it is in another module.
package mysolver

import (
	"context"
	"fmt"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/jug"
)

// Solver pours jug 1 into jug 2 until the goal is met. It handles two empty
// jugs with a tap, and does not promise the shortest plan.
type Solver struct{}

// Name implements [algorithms.Solver].
func (Solver) Name() string { return "mine" }

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee {
	if p.Jugs() == 2 && p.Tap() && p.Water() == 0 {
		return algorithms.Valid
	}
	return algorithms.Unsupported
}

// Count implements [algorithms.Solver].
func (s Solver) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r, err := s.Solve(ctx, p, l)
	r.Plan = nil
	return r, err
}

// Solve implements [algorithms.Solver].
func (s Solver) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r := algorithms.Result{Solver: s.Name()}
	if s.Supports(p) == algorithms.Unsupported {
		return r, algorithms.ErrUnsupported
	}
	var plan jug.Moves
	var held jug.State
	a, b := p.Capacity(1), p.Capacity(2)
	for ; !p.Met(&held); r.States++ {
		if r.States%4096 == 0 && ctx.Err() != nil {
			return r, ctx.Err()
		}
		if 8*r.States > l.Bytes() { // append allocates several bytes for each move
			return r, fmt.Errorf("the plan is too long: %w", algorithms.ErrMemory)
		}
		switch poured := min(held[0], b-held[1]); {
		case held[0] == 0 && held[1] == b: // Only the state with both full is left.
			if plan, held[0] = append(plan, jug.Fill(1)), a; !p.Met(&held) {
				return r, nil
			}
		case held[0] == 0:
			plan, held[0] = append(plan, jug.Fill(1)), a
		case held[1] == b:
			plan, held[1] = append(plan, jug.Empty(2)), 0
		default:
			plan, held[0], held[1] = append(plan, jug.Pour(1, 2)), held[0]-poured, held[1]+poured
		}
	}
	r.Solvable, r.Moves, r.Plan = true, plan.Len(), plan
	return r, nil
}
