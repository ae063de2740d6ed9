package judge

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/jug"
)

// UVa571 asks for any plan that puts N in the second of two jugs, which is B.
const UVa571 Format = "uva571"

var uva571 = &definition{
	name: UVa571, asks: anyPlan, about: "lines of Ca Cb N",
	puzzles: &numberLines{
		layout: "Ca Cb N",
		spec: func(v []int64, s *jug.Spec) error {
			s.Jugs, s.Goal = v[:2], jug.AmountIn(v[2], 2)
			return nil
		},
		numbers: jugsAndAmount,
	},
	answers: steps{},
}

// steps are lines such as "pour A B", and then lastStep.
type steps struct{}

const lastStep = "success"

// stepText is how each of twoJugMoves is written.
var stepText = moveLines{"fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"}

func (steps) saysNoPlan() bool { return false }

func (steps) write(w *Writer, a *Answer) error {
	if a.Plan == nil { // Only the count is wanted.
		return w.writeCount(a.Moves)
	}
	if err := stepText.write(w, a.Plan); err != nil {
		return err
	}
	return w.writeLine(lastStep)
}

func (steps) check(c *Checker) (claim, error) {
	c.replay = jug.NewReplay(c.puzzle)
	for {
		m, last, err := readStep(c)
		switch {
		case errors.Is(err, io.EOF):
			return claim{}, c.wrong("the answer ends without %q %s", lastStep, c.progress())
		case err != nil:
			return claim{}, err
		case last:
			return claim{moves: c.replay.Moves(), replayed: true}, checkSuccess(c)
		}
		if err := c.replay.Do(m); err != nil {
			return claim{}, c.wrong("%w", err)
		}
	}
}

// readStep takes words for as long as they begin a step.
func readStep(c *Checker) (m jug.Move, last bool, err error) {
	step := make([]byte, 0, len("pour A B "))
	for place := startsLine; ; place = withinLine {
		word, err := c.word(place)
		if err != nil {
			return 0, false, err
		}
		step = append(step, word...)
		if string(step) == lastStep {
			return 0, true, nil
		}
		if i := slices.Index(stepText[:], string(step)); i >= 0 {
			return twoJugMoves[i], false, nil
		}
		step = append(step, ' ')
		if !slices.ContainsFunc(stepText[:], func(text string) bool { return strings.HasPrefix(text, string(step)) }) {
			return 0, false, c.wrongMove("%.40q is none of %s and %s", string(step[:len(step)-1]), strings.Join(stepText[:], ", "), lastStep)
		}
	}
}

// checkSuccess takes the amount in either jug, as the problem's statement does
// in one place. In another it names B, for which the fewest moves are counted.
func checkSuccess(c *Checker) error {
	switch amount := c.puzzle.Goal().Amount(); {
	case c.replay.Done() == nil:
		return nil
	case c.replay.State()[0] != amount:
		return c.wrong("jug B must hold %d, and does not %s", amount, c.progress())
	case c.Shortest:
		return c.wrong("the amount %d is in jug A, and must be in jug B, %s", amount, c.progress())
	}
	c.inJugA = cmp.Or(c.inJugA, c.line)
	return nil
}
