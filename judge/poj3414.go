package judge

import (
	"slices"

	"github.com/jugbench/jugbench/jug"
)

// POJ3414 asks for any shortest plan that puts C in either of the jugs A and B.
const POJ3414 Format = "poj3414"

var poj3414 = &definition{
	name: POJ3414, asks: shortestPlan, about: "lines of A B C",
	puzzles: &numberLines{
		layout:  "A B C",
		spec:    amountInEither,
		numbers: jugsAndAmount,
	},
	answers: operations{counts{noPlan: "impossible"}},
}

// operations are a count, and then that many lines such as POUR(2,1).
type operations struct{ count counts }

// operationText is how each of twoJugMoves is written.
var operationText = moveLines{"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"}

func (operations) saysNoPlan() bool { return true }

func (f operations) write(w *Writer, a *Answer) error {
	if err := f.count.write(w, a); err != nil || !a.Solvable || a.Plan == nil {
		return err
	}
	return operationText.write(w, a.Plan)
}

func (f operations) check(c *Checker) (claim, error) {
	count, err := f.count.check(c)
	if err != nil || count.moves == NoPlan {
		return count, err
	}
	return c.replayCounted(count.moves, readOperation)
}

func readOperation(c *Checker) (jug.Move, error) {
	word, err := c.word(startsLine)
	if err != nil {
		return 0, err
	}
	i := slices.Index(operationText[:], string(word))
	if i < 0 {
		return 0, c.wrongMove("%.40q is not FILL(i), DROP(i) or POUR(i,j), with jugs 1 and 2 and no space", word)
	}
	return twoJugMoves[i], nil
}
