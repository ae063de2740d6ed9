package jug

import (
	"errors"
	"fmt"
	"math"

	"github.com/jugbench/jugbench/internal/notation/number"
)

// Fields gather a [Spec] from the fields of a puzzle in JSON, in any order.
// They are for a program that takes the object apart itself, such as a reader
// of a log with other fields. The zero value has none.
type Fields struct {
	spec  Spec
	goal  string // the field that gave the goal, or ""
	in    int64
	hasIn bool

	jugs, start, state [MaxJugs]int64 // memory for the lists
}

// FieldNames returns the fields that [Fields.Set] takes.
func FieldNames() []string {
	return []string{"jugs", "start", "tap", "amount", "in", "state", "halves", "total"}
}

// Set takes a field, such as "jugs" with the value [3,5]. The value must be
// valid JSON with no space round it. Leave out a field that is null. After an error
// the field may be set again.
func (f *Fields) Set(name string, value []byte) (err error) {
	var set bool
	switch name {
	case "jugs":
		f.spec.Jugs, err = number.AppendList(f.jugs[:0], value)
	case "start":
		f.spec.Start, err = number.AppendList(f.start[:0], value)
	case "state":
		state, err := number.AppendList(f.state[:0], value)
		return f.setGoal(name, Exactly(state...), err)
	case "amount":
		amount, err := number.Whole(value)
		return f.setGoal(name, Amount(amount), err)
	case "total":
		total, err := number.Whole(value)
		return f.setGoal(name, Total(total), err)
	case "in":
		f.hasIn = true
		f.in, err = number.Whole(value)
	case "halves":
		if set, err = number.Bool(value); set {
			return f.setGoal(name, Halves(), nil)
		}
	case "tap":
		f.spec.Supply = Closed
		if set, err = number.Bool(value); set {
			f.spec.Supply = Tap
		}
	default:
		return errors.New("a puzzle has no such field")
	}
	return err
}

// setGoal takes the goal that a field gives, unless reading it failed with err.
func (f *Fields) setGoal(name string, goal Goal, err error) error {
	if err != nil {
		return err
	}
	if f.goal != "" {
		return fmt.Errorf("a puzzle has one goal, and this has %s and %s", f.goal, name)
	}
	f.goal, f.spec.Goal = name, goal
	return nil
}

// Spec sets s to what the fields say. It is left to [New] to check that they
// make a puzzle. Its lists share memory with f. After an error s is as it was.
func (f *Fields) Spec(s *Spec) error {
	if f.hasIn && f.goal != "amount" {
		return errors.New("in: it names the jug for an amount, and there is no amount")
	}
	*s = f.spec
	if f.hasIn {
		// A jug that would not fit an int stays out of every range.
		s.Goal = AmountIn(s.Goal.Amount(), int(min(max(f.in, math.MinInt32), math.MaxInt32)))
	}
	return nil
}
