// Package cycle solves the classic puzzles by the pour cycle: fill one jug,
// pour it into the other, empty that when it is full, and repeat.
//
// The cycle passes every reachable state off the corners, so it finds a plan
// if there is one. Pouring the other way passes the same states in reverse,
// and the shorter of the two plans is a shortest one. A goal at a corner is
// reached directly. The time is linear in the plan, and the memory constant.
package cycle

import (
	"context"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/jug"
)

// Solver pours from the larger jug into the smaller. Its plans are valid, and
// have fewer than 2(A+B) moves.
type Solver struct{}

// Name implements [algorithms.Solver].
func (Solver) Name() string { return "cycle" }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "pours the larger jug into the smaller", Handles: "classic",
		Time: algorithms.Faces, Memory: algorithms.Constant,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee {
	return classic.Supports(&p, algorithms.Valid)
}

// Count implements [algorithms.Solver].
func (s Solver) Count(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, s.Name(), classic.AToB, false)
}

// Solve implements [algorithms.Solver].
func (s Solver) Solve(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, s.Name(), classic.AToB, true)
}

// Both runs the two directions in step, and so gives shortest plans. Each is
// the mirror image of the other, so it works through the states of one walk,
// tests each for the goal and for the goal's mirror image, and counts it once.
type Both struct{}

// Name implements [algorithms.Solver].
func (Both) Name() string { return "cycle-both" }

// Describe implements [algorithms.Describer].
func (Both) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "cycle, tried in both directions", Handles: "classic",
		Time: algorithms.Faces, Memory: algorithms.Constant,
	}
}

// Supports implements [algorithms.Solver].
func (Both) Supports(p jug.Puzzle) algorithms.Guarantee {
	return classic.Supports(&p, algorithms.Shortest)
}

// Count implements [algorithms.Solver].
func (s Both) Count(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, s.Name(), classic.BToA, false)
}

// Solve implements [algorithms.Solver].
func (s Both) Solve(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, s.Name(), classic.BToA, true)
}

// solve walks in each direction from AToB to last.
func solve(ctx context.Context, p *jug.Puzzle, name string, last classic.Direction, plan bool) (algorithms.Result, error) {
	var c classic.Puzzle
	if !c.Init(p) {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	if c.AtCorner() {
		return c.Result(name, classic.Answer{}, plan), nil
	}

	// While the walk from A to B holds s, the walk from B to A holds A+B−s, so
	// one variable follows both. A stop is a value of it that meets the goal.
	var (
		stops = [6]int64{-1, -1, -1, -1, -1, -1}
		ways  [6]classic.Answer // with Moves as 0, or −1 before the pour
		n     int
	)
	for d := classic.AToB; d <= last; d++ {
		for _, goal := range c.Goals() {
			previous, way := goal.Poured(), classic.Answer{Direction: d}
			if goal.End() != d {
				previous, way.Moves = c.Across(goal), -1
			}
			if slices.Contains(c.Goals(), previous) {
				continue
			}
			stops[n], ways[n] = goal.Diagonal(), way
			if d == classic.BToA {
				stops[n] = c.A + c.B - stops[n]
			}
			n++
		}
	}

	held, pairs := c.A, int64(1)
	for {
		const chunk = 1 << 20 // pairs between looks at the context
		var left int64
		held, left = advance(held, c.A, c.B, chunk, &stops)
		pairs += chunk - left
		if left > 0 {
			break
		}
		if err := ctx.Err(); err != nil {
			return algorithms.Result{}, err
		}
	}
	var best classic.Answer
	for i, way := range ways[:n] {
		way.Moves += 2 * pairs
		if stops[i] == held && (best.Moves == 0 || way.Moves < best.Moves) {
			best = way
		}
	}
	walked := 2 * pairs
	if best.Moves > 0 {
		walked = best.Moves
	}
	// The other direction is only ever a mirror image, so one walk is counted.
	best.States = walked
	if visit := algorithms.Trace(ctx); visit != nil {
		if err := trace(ctx, &c, best.Direction, walked, visit); err != nil {
			return algorithms.Result{}, err
		}
	}
	return c.Result(name, best, plan), nil
}

// advance makes up to left pairs of moves, until the jugs hold a stop or the
// cycle ends, with b in them. It returns what they hold and the pairs left.
func advance(held, a, b, left int64, stops *[6]int64) (int64, int64) {
	s0, s1, s2, s3, s4, s5 := stops[0], stops[1], stops[2], stops[3], stops[4], stops[5]
	if s3 < 0 { // Fewer comparisons make the loop about twice as fast.
		for ; left > 0 && held != b && held != s0 && held != s1 && held != s2; left-- {
			held = step(held, a, b)
		}
		return held, left
	}
	for ; left > 0 && held != b && held != s0 && held != s1 && held != s2 && held != s3 && held != s4 && held != s5; left-- {
		held = step(held, a, b)
	}
	return held, left
}

func step(held, a, b int64) int64 {
	next := held - b
	if filled := held + a; held < b {
		next = filled
	}
	return next
}

// trace reports the states that a walk of that many moves left.
func trace(ctx context.Context, c *classic.Puzzle, d classic.Direction, moves int64, visit func(jug.State)) error {
	visit(c.State(0))
	for p, i := c.First(d), int64(1); i < moves && ctx.Err() == nil; i++ {
		visit(c.State(p))
		if p.End() == d {
			p = c.Across(p)
		} else {
			p = p.Poured()
		}
	}
	return ctx.Err()
}
