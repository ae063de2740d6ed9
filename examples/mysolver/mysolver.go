// Package mysolver shows a solver of your own. It uses only the public
// packages, so it works as it is in another module.
//
// Besides giving right answers, a solver must do four things:
//
//   - Return [algorithms.ErrUnsupported] for a puzzle that Supports refuses.
//   - Look at its context every few thousand steps, and return its error.
//   - Count the bytes that it allocates, garbage included, and return
//     [algorithms.ErrMemory] before they pass the limit.
//   - Keep no answers between calls, and allow several calls to run at once.
//
// "No plan" is a result and no error. A limit is an error and never "no plan".
// docs/your-solver.md has all the rules, and package mysearch shows a search.
package mysolver

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/jug"
)

// Solver pours jug 1 into jug 2 until the goal is met. It handles two empty
// jugs with a tap, and does not promise the shortest plan.
type Solver struct{}

// Name implements [algorithms.Solver].
func (Solver) Name() string { return "mine" }

// Describe implements [algorithms.Describer], which is optional.
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "pours jug 1 into jug 2", Handles: "two empty jugs",
		Time: algorithms.Faces, Memory: algorithms.Constant,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee {
	// List the goals that you handle, so that a new kind is refused and not misread.
	switch p.Goal().Kind() {
	case jug.AmountGoal, jug.AmountInGoal, jug.StateGoal, jug.TotalGoal:
		if p.Jugs() == 2 && p.Tap() && p.Water() == 0 {
			return algorithms.Valid
		}
	}
	return algorithms.Unsupported
}

// Count implements [algorithms.Solver]. It stores no moves, so it keeps any
// memory limit.
func (s Solver) Count(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	return s.walk(ctx, p, func(jug.Move) error { return nil })
}

// Solve implements [algorithms.Solver].
func (s Solver) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	var plan jug.Moves
	var allocated int64
	r, err := s.walk(ctx, p, func(m jug.Move) error {
		// The plan is grown by hand, to know the cost before it is paid.
		if len(plan) == cap(plan) {
			size := 2*cap(plan) + 64
			allocated += int64(size) // A move is one byte.
			if allocated > l.Bytes() {
				return &algorithms.MemoryError{Limit: l.Bytes()}
			}
			plan = append(make(jug.Moves, 0, size), plan...)
		}
		plan = append(plan, m)
		return nil
	})
	if r.Solvable {
		r.Plan = plan
	}
	return r, err
}

// pollEvery is the number of moves between looks at the context. A look costs
// more than a move, and this many moves take well under a millisecond.
const pollEvery = 4096

// walk hands each move to keep, until the goal is met or every state was seen.
func (s Solver) walk(ctx context.Context, p jug.Puzzle, keep func(jug.Move) error) (algorithms.Result, error) {
	if s.Supports(p) == algorithms.Unsupported {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	r := algorithms.Result{Solver: s.Name()}
	var held jug.State
	for !p.Met(&held) {
		if held[0] == p.Capacity(1) && held[1] == p.Capacity(2) { // The walk ends with both full.
			return r, nil
		}
		if r.States%pollEvery == 0 && ctx.Err() != nil {
			return algorithms.Result{}, ctx.Err()
		}
		if err := keep(step(&p, &held)); err != nil {
			return algorithms.Result{}, err
		}
		r.States++
	}
	r.Solvable, r.Moves = true, r.States
	return r, nil
}

// step makes the next move.
func step(p *jug.Puzzle, held *jug.State) jug.Move {
	room := p.Capacity(2) - held[1]
	switch {
	case held[0] == 0:
		held[0] = p.Capacity(1)
		return jug.Fill(1)
	case room == 0:
		held[1] = 0
		return jug.Empty(2)
	}
	poured := min(held[0], room)
	held[0] -= poured
	held[1] += poured
	return jug.Pour(1, 2)
}
