package judge

import (
	"github.com/jugbench/jugbench/jug"
)

// Comoara2 asks for any plan that puts M in one of three closed jugs.
const Comoara2 Format = "comoara2"

var comoara2 = &definition{
	name: Comoara2, asks: anyPlan, about: "A B C, then M",
	puzzles: &numberLines{
		layout: "A B C\nM",
		spec: func(v []int64, s *jug.Spec) error {
			s.Jugs, s.Goal = v[:3], jug.Amount(v[3])
			return checkSum("A+B=C", v[0], v[1], v[2])
		},
		numbers: func(p *jug.Puzzle) []int64 {
			return []int64{p.Capacity(1), p.Capacity(2), p.Capacity(3), p.Goal().Amount()}
		},
	},
	answers: pours{},
}

// Up to the judge's size, a plan has a cap.
const (
	mostPours  = 200_000
	cappedSize = 100_000
)

// pours are a count, and then that many lines "x y".
type pours struct{}

func (pours) saysNoPlan() bool { return false }

func (pours) write(w *Writer, a *Answer) error {
	if err := w.writeCount(a.Moves); err != nil || a.Plan == nil {
		return err
	}
	for m := range a.Plan.All() {
		line := append(w.out.AvailableBuffer(), byte('0'+m.From()), ' ', byte('0'+m.To()), '\n')
		if _, err := w.out.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func (pours) check(c *Checker) (claim, error) {
	word, err := c.word(startsLine)
	if err != nil {
		return claim{}, err
	}
	count, ok := natural(word)
	if !ok {
		return claim{}, c.wrong("%.40q is not a number of pours", word)
	}
	if c.puzzle.Size() <= cappedSize && count > mostPours {
		return claim{}, c.wrong("%d pours are more than the %d that the judge allows", count, mostPours)
	}
	return c.replayCounted(count, readPour)
}

func readPour(c *Checker) (jug.Move, error) {
	var ends [2]int
	for i, place := range [2]position{startsLine, withinLine} {
		word, err := c.word(place)
		if err != nil {
			return 0, err
		}
		x, ok := natural(word)
		if !ok || x < 1 || x > 3 {
			return 0, c.wrongMove("there is no jug %.40q; the jugs are 1 to 3", word)
		}
		ends[i] = int(x)
	}
	return jug.Pour(ends[0], ends[1]), nil
}
