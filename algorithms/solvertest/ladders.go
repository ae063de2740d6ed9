package solvertest

import (
	"context"
	"errors"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// A ladder is one kind of puzzle at every size c, with its fewest moves. The
// size is a multiple of 4, from lowestRung to jug.MaxCapacity.
type ladder func(c int64) (p jug.Puzzle, fewest int64)

const lowestRung = 16

// mostLadders bounds the time that the tests of the limits take.
const mostLadders = 6

// onLadders gives a test its ladders. They are chosen once, since a scaled one takes a
// pass over all the groups.
func (s *suite) onLadders(test func(*watch, []ladder) error) func(*watch) error {
	return func(w *watch) (err error) {
		if s.chosen == nil {
			if s.chosen, err = s.chooseLadders(w); err != nil {
				return err
			}
			if err := s.warmUp(w); err != nil {
				return err
			}
		}
		return test(w, s.chosen)
	}
}

// warmUp lets the solver set itself up for each ladder, so that no test counts that as
// the cost of a call. Other tests check the answers.
func (s *suite) warmUp(w *watch) error {
	for _, l := range s.chosen {
		p, _ := l(lowestRung)
		for _, m := range methods {
			err := w.on(p, func() error {
				ctx, cancel := context.WithTimeout(w.ctx, hugeCall)
				defer cancel()
				_, _ = m.call(s.solver, ctx, p, algorithms.Limits{})
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// chooseLadders returns a few ladders that the solver supports, as varied as can be.
func (s *suite) chooseLadders(w *watch) ([]ladder, error) {
	all := slices.DeleteFunc(allLadders(), func(l ladder) bool {
		p, _ := l(lowestRung)
		return !w.supports(p)
	})
	if len(all) == 0 {
		return scaledLadder(w)
	}
	chosen := make([]ladder, min(len(all), mostLadders))
	for i := range chosen {
		chosen[i] = all[i*(len(all)-1)/max(1, len(chosen)-1)]
	}
	return chosen, nil
}

// allLadders has every number of jugs, supply and kind of goal. On each ladder
// the work of a search grows with the size.
func allLadders() []ladder {
	all := []ladder{
		far,
		func(c int64) (jug.Puzzle, int64) { return puzzle(jug.Halves(), c, c-1, 1), c - 1 },
		func(c int64) (jug.Puzzle, int64) { return puzzle(jug.Amount(c/2), c, c-1, 1), c - 2 },
	}
	for n := 2; n <= jug.MaxJugs; n++ {
		for _, kind := range []jug.GoalKind{jug.AmountGoal, jug.AmountInGoal, jug.StateGoal} {
			all = append(all, byCups(n, jug.Tap, kind))
			if n > 2 {
				all = append(all, byCups(n, jug.Closed, kind))
			}
		}
		all = append(all, byCups(n, jug.Tap, jug.TotalGoal))
	}
	return append(all, evenJugs(jug.Tap), evenJugs(jug.Closed))
}

// far has jugs of c−1 and c, and the state that is farthest from the start.
func far(c int64) (jug.Puzzle, int64) { return puzzle(jug.Exactly(0, c/2), c-1, c), 2*c - 2 }

// byCups has n jugs. The first must be bailed down to half with cups of 1,
// into the drain or else into a second large jug. That is two moves for each
// unit, less one for each cup that may stay full, and one to fill from a tap.
// A total of half the first jug counts the cups too, which spares one move.
func byCups(n int, supply jug.Supply, kind jug.GoalKind) ladder {
	return func(c int64) (jug.Puzzle, int64) {
		jugs, end := slices.Repeat([]int64{1}, n), slices.Repeat([]int64{1}, n)
		jugs[0], end[0] = c, c/2
		if supply == jug.Closed {
			jugs[1], end[1] = c, c/2-int64(n-2)
		}
		if kind == jug.TotalGoal {
			return jug.Must(jug.Spec{Jugs: jugs, Supply: supply, Goal: jug.Total(c / 2)}), c - int64(n) + 1
		}
		goal := map[jug.GoalKind]jug.Goal{
			jug.AmountGoal: jug.Amount(c / 2), jug.AmountInGoal: jug.AmountIn(c/2, 1), jug.StateGoal: jug.Exactly(end...),
		}[kind]
		return jug.Must(jug.Spec{Jugs: jugs, Supply: supply, Goal: goal}), c - int64(n) + 2
	}
}

// evenJugs asks for an odd amount, so a search visits about c² states in vain.
func evenJugs(supply jug.Supply) ladder {
	return func(c int64) (jug.Puzzle, int64) {
		jugs := []int64{c/2 - 2, c/8*6 + 2, c - 2}
		if supply == jug.Closed {
			jugs = []int64{c/8*2 + 2, c/2 - 2, c/10*6 + 4, c}
		}
		return jug.Must(jug.Spec{Jugs: jugs, Supply: supply, Goal: jug.Amount(1)}), NoPlan
	}
}

// scaledLadder serves a solver that supports no other. It takes the longest of
// the suite's puzzles that the solver does support, and multiplies all its
// amounts, which leaves the moves as they are.
func scaledLadder(w *watch) ([]ladder, error) {
	var longest jug.Puzzle
	most := int64(NoPlan - 1)
	for _, g := range groups {
		for p, fewest := range g.puzzles(w.supports) {
			if fewest > most && w.supports(p) {
				longest, most = p, fewest
			}
		}
	}
	if most < NoPlan {
		return nil, errors.New("supports none of the puzzles tried")
	}
	return []ladder{func(c int64) (jug.Puzzle, int64) {
		// A goal of the suite is at most one more than fits.
		return naive.Scaled(longest, max(1, c/(longest.Size()+1))), most
	}}, nil
}
