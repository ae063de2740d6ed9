package judge

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jugbench/jugbench/jug"
)

// Fields are a puzzle as JSON and flags give it. Nil means absent.
type Fields struct {
	Jugs, Start, State []int64
	Amount, In         *int64
	Tap                *bool
	Halves             bool
}

// Puzzle checks the fields and returns their puzzle. An error starts with the
// name of the field at fault.
func (f Fields) Puzzle() (jug.Puzzle, error) {
	spec := jug.Spec{Jugs: f.Jugs, Start: f.Start}
	var goals []string
	if f.Amount != nil {
		goals, spec.Goal = append(goals, "amount"), jug.Amount(*f.Amount)
	}
	if f.State != nil {
		goals, spec.Goal = append(goals, "state"), jug.Exactly(f.State...)
	}
	if f.Halves {
		goals, spec.Goal = append(goals, "halves"), jug.Halves()
	}
	switch {
	case len(goals) > 1:
		return jug.Puzzle{}, fmt.Errorf("goal: a puzzle has one goal, and this has %s", strings.Join(goals, " and "))
	case f.In != nil && f.Amount == nil:
		return jug.Puzzle{}, errors.New("in: it names the jug for an amount, and there is no amount")
	case f.In != nil:
		spec.Goal = jug.AmountIn(*f.Amount, int(min(max(*f.In, -1<<31), 1<<31-1)))
	}
	if f.Tap != nil {
		if spec.Supply = jug.Closed; *f.Tap {
			spec.Supply = jug.Tap
		}
	}
	return jug.New(spec)
}
