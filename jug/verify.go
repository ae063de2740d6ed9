package jug

import (
	"errors"
	"fmt"
)

// A Replay verifies a plan move by move, in constant memory. No solver
// shares its code.
type Replay struct {
	puzzle Puzzle
	state  State
	moves  int64
}

// NewReplay returns a Replay at the start of p.
func NewReplay(p Puzzle) Replay { return Replay{puzzle: p, state: p.start} }

// State returns what the jugs hold now.
func (r *Replay) State() State { return r.state }

// Moves returns the number of moves made.
func (r *Replay) Moves() int64 { return r.moves }

// Do makes a move. It accepts one that changes nothing, as judges do. An
// error names the move and what the jugs held, and leaves r as it was.
func (r *Replay) Do(m Move) error {
	p, from, to := &r.puzzle, m.From(), m.To()
	switch {
	case from > p.n || to > p.n || m == 0:
		return r.refuse(m, fmt.Sprintf("there is no such jug; the jugs are 1 to %d", p.n))
	case from == to:
		return r.refuse(m, "a jug cannot be poured into itself")
	case from > 0 && to > 0:
		poured := min(r.state[from-1], p.caps[to-1]-r.state[to-1])
		r.state[from-1] -= poured
		r.state[to-1] += poured
	case !p.tap:
		return r.refuse(m, "the puzzle has no tap")
	case from == 0:
		r.state[to-1] = p.caps[to-1]
	default:
		r.state[from-1] = 0
	}
	r.moves++
	return nil
}

func (r *Replay) refuse(m Move, why string) error {
	return fmt.Errorf("move %d (%v), with the jugs holding %s: %s", r.moves+1, m, r.puzzle.Format(r.state), why)
}

// Done returns an error unless the jugs now meet the goal.
func (r *Replay) Done() error {
	if r.puzzle.Met(&r.state) {
		return nil
	}
	return fmt.Errorf("after move %d, the last, the jugs hold %s, and the goal is %v",
		r.moves, r.puzzle.Format(r.state), r.puzzle.goal)
}

// Verify returns an error unless plan is legal, as long as it says, and ends
// at the goal of p.
func Verify(p Puzzle, plan Plan) error {
	if plan == nil {
		return errors.New("there is no plan to verify")
	}
	r, length := NewReplay(p), plan.Len()
	for m := range plan.All() {
		if r.moves == length {
			return fmt.Errorf("the plan says that it has %d moves, and has more", length)
		}
		if err := r.Do(m); err != nil {
			return err
		}
	}
	if r.moves != length {
		return fmt.Errorf("the plan says that it has %d moves, and has %d", length, r.moves)
	}
	return r.Done()
}
