package judge

import (
	"github.com/jugbench/jugbench/internal/notation/scan"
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
	var s jug.Spec
	if err := fillSpec(&s, (*scan.Fields)(&f)); err != nil {
		return jug.Puzzle{}, err
	}
	return jug.New(s)
}

func fillSpec(s *jug.Spec, f *scan.Fields) error {
	if err := f.CheckGoal(); err != nil {
		return err
	}
	*s = jug.Spec{Jugs: f.Jugs, Start: f.Start}
	switch {
	case f.In != nil:
		s.Goal = jug.AmountIn(*f.Amount, f.Jug())
	case f.Amount != nil:
		s.Goal = jug.Amount(*f.Amount)
	case f.State != nil:
		s.Goal = jug.Exactly(f.State...)
	case f.Halves:
		s.Goal = jug.Halves()
	}
	switch {
	case f.Tap != nil && *f.Tap:
		s.Supply = jug.Tap
	case f.Tap != nil:
		s.Supply = jug.Closed
	}
	return nil
}
