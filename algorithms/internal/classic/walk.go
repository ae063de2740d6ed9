package classic

import (
	"iter"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/jug"
)

// A Walk is the plan that fills a source jug, pours it into a target, and
// goes on in pairs: fill the source if it is empty or else empty the target,
// and pour.
type Walk struct {
	Source, Target    int64 // capacities
	Moves             int64
	Fill, Empty, Pour jug.Move
}

// Walk returns the walk of that many moves in direction d.
func (c *Puzzle) Walk(d Direction, moves int64) Walk {
	from, to, source, target := c.a, c.b, c.A, c.B
	if d == BToA {
		from, to, source, target = to, from, target, source
	}
	return Walk{source, target, moves, jug.Pour(c.c, from), jug.Pour(to, c.c), jug.Pour(from, to)}
}

// Len implements [jug.Plan].
func (w *Walk) Len() int64 { return w.Moves }

// All implements [jug.Plan].
func (w *Walk) All() iter.Seq[jug.Move] {
	return func(yield func(jug.Move) bool) {
		var held int64
		for left := w.Moves; left > 0; left -= 2 {
			m := w.Empty
			held -= w.Target
			if held < 0 {
				m, held = w.Fill, held+w.Target+w.Source
			}
			if !yield(m) || left > 1 && !yield(w.Pour) {
				return
			}
		}
	}
}

// AppendTo implements [jug.Plan].
func (w *Walk) AppendTo(dst []jug.Move) []jug.Move {
	dst, out := Extend(dst, w.Moves)
	source, target, fill, empty, pour := w.Source, w.Target, int(w.Fill), int(w.Empty), w.Pour
	var held int64
	for i := 1; i < len(out); i += 2 {
		m, next := empty, held-target // as ints, these become conditional moves
		if filled := held + source; held < target {
			m, next = fill, filled
		}
		out[i-1], out[i], held = jug.Move(m), pour, next
	}
	if len(out)%2 == 1 {
		out[len(out)-1] = w.Empty
		if held < target {
			out[len(out)-1] = w.Fill
		}
	}
	return dst
}

// Extend lengthens dst by n moves, and returns it and its new part.
func Extend(dst []jug.Move, n int64) (all, added []jug.Move) {
	all = slices.Grow(dst, int(n))[:len(dst)+int(n)]
	return all, all[len(dst):]
}

// Repeat fills word with copies of its first n moves.
func Repeat(word []jug.Move, n int) {
	// Stop doubling at a block that stays in the first-level cache.
	const cached = 4 << 10
	for done := n; done < len(word); {
		done += copy(word[done:], word[:n])
		if n < cached {
			n = done
		}
	}
}

// An Answer is the walk that a solver found. Moves is 0 if there is none, or
// if the goal is at a corner.
type Answer struct {
	Direction     Direction
	Moves, States int64
}

// Result completes an answer, with its plan if asked.
func (c *Puzzle) Result(solver string, a Answer, plan bool) algorithms.Result {
	r := algorithms.Result{Solver: solver, Moves: a.Moves, States: a.States, Solvable: a.Moves > 0}
	if c.AtCorner() {
		r.Solvable, r.Moves = true, c.CornerMoves()
		if plan {
			r.Plan = c.CornerPlan()
		}
	} else if r.Solvable && plan {
		r.Plan = new(c.Walk(a.Direction, a.Moves))
	}
	return r
}

// Supports returns g for a classic puzzle, and Unsupported for any other.
func Supports(p *jug.Puzzle, g algorithms.Guarantee) algorithms.Guarantee {
	if !Is(p) {
		return algorithms.Unsupported
	}
	return g
}
