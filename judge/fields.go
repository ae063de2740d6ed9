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

func fillSpec(s *jug.Spec, f *scan.Fields) (err error) {
	s.Jugs, s.Start, s.Supply = f.Jugs, f.Start, scan.Supply(f, jug.Tap, jug.Closed)
	s.Goal, err = scan.Goal(f, jug.Amount, jug.AmountIn, jug.Exactly, jug.Halves)
	return err
}
