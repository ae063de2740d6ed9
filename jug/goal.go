package jug

import (
	"errors"
	"fmt"
)

// A GoalKind tells the goals apart.
type GoalKind uint8

// The kinds of goal, each named after the function that makes it.
const (
	AmountGoal GoalKind = iota + 1
	AmountInGoal
	StateGoal
	HalvesGoal
	TotalGoal
)

// A Goal says when a puzzle is solved. It is data, not a function, so that
// arithmetic and backward search can read it.
type Goal struct {
	amounts State // the state, or the amount in element 0
	n       int   // the number of amounts in a state, or the jug
	kind    GoalKind
}

// Amount is met when some jug holds v.
func Amount(v int64) Goal { return Goal{kind: AmountGoal, amounts: State{v}} }

// AmountIn is met when jug x holds v.
func AmountIn(v int64, x int) Goal { return Goal{kind: AmountInGoal, amounts: State{v}, n: x} }

// Exactly is met when each jug holds its amount.
func Exactly(amounts ...int64) Goal {
	g := Goal{kind: StateGoal, n: len(amounts)}
	copy(g.amounts[:], amounts)
	return g
}

// Halves is met when two jugs each hold half of the water. It needs a closed
// puzzle.
func Halves() Goal { return Goal{kind: HalvesGoal} }

// Total is met when the jugs together hold v. It needs a tap.
func Total(v int64) Goal { return Goal{kind: TotalGoal, amounts: State{v}} }

// Kind returns which goal this is.
func (g Goal) Kind() GoalKind { return g.kind }

// Amount returns the amount of an [AmountGoal], an [AmountInGoal] or a [TotalGoal].
func (g Goal) Amount() int64 { return g.amounts[0] }

// Jug returns the jug of an [AmountInGoal].
func (g Goal) Jug() int { return g.n }

// State returns the state of a [StateGoal].
func (g Goal) State() State { return g.amounts }

// String describes the goal in words.
func (g Goal) String() string {
	switch g.kind {
	case AmountGoal:
		return fmt.Sprintf("%d in any jug", g.Amount())
	case AmountInGoal:
		return fmt.Sprintf("%d in jug %d", g.Amount(), g.n)
	case StateGoal:
		return "the state " + join(g.amounts[:min(g.n, MaxJugs)], ", ")
	case HalvesGoal:
		return "half of the water in each of two jugs"
	case TotalGoal:
		return fmt.Sprintf("a total of %d", g.Amount())
	}
	return "no goal"
}

func (g *Goal) check(jugs int, tap bool) error {
	field, amounts := "amount", g.amounts[:1]
	switch g.kind {
	case AmountGoal:
	case AmountInGoal:
		if g.n < 1 || g.n > jugs {
			return fmt.Errorf("in: there is no jug %d; the jugs are 1 to %d", g.n, jugs)
		}
	case StateGoal:
		if g.n != jugs {
			return fmt.Errorf("state: %d jugs need %d amounts, not %d", jugs, jugs, g.n)
		}
		field, amounts = "state", g.amounts[:jugs]
	case HalvesGoal:
		if tap {
			return errors.New("halves: this goal needs a closed puzzle, and this one has a tap")
		}
	case TotalGoal:
		if !tap {
			return errors.New("total: this goal needs a tap, since the total of a closed puzzle never changes")
		}
		if v := g.Amount(); v < 0 || v > MaxJugs*MaxCapacity {
			return fmt.Errorf("total: a total must be from 0 to 8*10^18, not %d", v)
		}
		return nil
	default:
		return errors.New("goal: there is none; give one of amount, state, halves and total")
	}
	for _, v := range amounts {
		if v < 0 || v > MaxCapacity {
			return fmt.Errorf("%s: an amount must be from 0 to 10^18, not %d", field, v)
		}
	}
	return nil
}

// Met reports whether s meets the puzzle's goal.
func (p *Puzzle) Met(s *State) bool {
	g := &p.goal
	switch g.kind {
	case AmountGoal:
		for _, v := range s[:p.n] {
			if v == g.amounts[0] {
				return true
			}
		}
	case AmountInGoal:
		return s[g.n-1] == g.amounts[0]
	case StateGoal:
		return s[0] == g.amounts[0] && *s == g.amounts
	case HalvesGoal:
		halves := 0
		for _, v := range s[:p.n] {
			if 2*v == p.water {
				halves++
			}
		}
		return halves >= 2
	case TotalGoal:
		return s.Total() == g.amounts[0]
	}
	return false
}
