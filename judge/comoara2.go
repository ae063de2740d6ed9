package judge

import (
	"errors"
	"io"

	"github.com/jugbench/jugbench/jug"
)

// comoara2 asks for any plan that puts M in some jug. Up to the judge's size
// the plan has a cap.
var comoara2 = problem{
	fields: "A B C\nM",
	describe: func(v []int64, s *jug.Spec) error {
		s.Jugs, s.Goal = v[:3], jug.Amount(v[3])
		return checkSum("A+B=C", v[0], v[1], v[2])
	},
	numbers: func(p *jug.Puzzle) []int64 {
		return []int64{p.Capacity(1), p.Capacity(2), p.Capacity(3), p.Goal().Amount()}
	},
}

const (
	mostPours  = 200_000
	cappedSize = 100_000
)

func (w *Writer) writePours(a *Answer) error {
	if !a.Solvable {
		return ErrNoPlan
	}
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

// checkPours replays a plan and returns its length.
func (c *Checker) checkPours(p *jug.Puzzle) (int64, error) {
	word, err := c.answer()
	if err != nil {
		return 0, err
	}
	count, ok := natural(word)
	if !ok {
		return 0, c.wrong("%.40q is not a number of pours", word)
	}
	if p.Size() <= cappedSize && count > mostPours {
		return 0, c.wrong("%d pours are more than the %d that the judge allows", count, mostPours)
	}
	replay := jug.NewReplay(*p)
	for replay.Moves() < count {
		var ends [2]int
		for i := range ends {
			word, err := c.word()
			if errors.Is(err, io.EOF) {
				return 0, c.wrong("the count is %d, but the answer ends after move %d, with the jugs holding %s",
					count, replay.Moves(), p.Format(replay.State()))
			} else if err != nil {
				return 0, err
			}
			x, ok := natural(word)
			if !ok || x < 1 || x > 3 {
				return 0, c.wrong("move %d, with the jugs holding %s: there is no jug %.40q; the jugs are 1 to 3",
					replay.Moves()+1, p.Format(replay.State()), word)
			}
			ends[i] = int(x)
		}
		if err := replay.Do(jug.Pour(ends[0], ends[1])); err != nil {
			return 0, c.wrong("%w", err)
		}
	}
	if err := replay.Done(); err != nil {
		verdict := c.wrong("%w", err)
		if _, more := c.word(); more == nil {
			verdict = c.wrong("the count is %d and more output follows; %w", count, err)
		}
		return 0, verdict
	}
	return count, nil
}
