package astar

import (
	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/jug"
)

// entriesPerBound is the entries of a table that each bound worked out so far
// pays for. It also keeps the table's memory in step with the states reached.
const entriesPerBound = 128

// A boundKind is a way to bound the moves that are left.
type boundKind uint8

const (
	byWrongJugs boundKind = iota // see fewest
	byCombination
	byTable
)

// chooseGuide picks an amount that every goal state has, for the bound to
// measure. The search goes unguided if there is none, or if the bound overflows.
func (s *search) chooseGuide() error {
	p, g := &s.puzzle, s.puzzle.Goal()
	s.oneGoal, s.goalState = g.Kind() == jug.StateGoal, g.State()
	if s.bound.Init(p) != nil {
		return nil
	}
	s.untilTable = tableSize(p)/entriesPerBound + 1
	switch g.Kind() {
	case jug.AmountGoal:
		s.goal = combo.InAny(p, g.Amount())
	case jug.AmountInGoal:
		s.goal = combo.In(p, g.Amount(), g.Jug())
	case jug.HalvesGoal:
		s.goal = combo.InAny(p, p.Water()/2)
	case jug.TotalGoal:
		s.goal = combo.InAll(p, g.Amount())
	case jug.StateGoal:
		var whole bool
		if s.goal, whole = combo.Whole(p); !whole {
			return s.chooseHardestJug()
		}
	}
	s.guide = byCombination
	return nil
}

// chooseHardestJug picks, of the jugs that must end partly full, the one whose
// amount is farthest from the start.
func (s *search) chooseHardestJug() error {
	most := int64(-1)
	for i, v := range s.goalState[:s.puzzle.Jugs()] {
		if v == 0 || v == s.caps[i] {
			continue
		}
		goal := combo.In(&s.puzzle, v, i+1)
		moves, err := s.bound.Least(s.ctx, &s.state, &goal, 0, &s.recipe)
		if err != nil {
			return err
		}
		if moves > most {
			s.guide, s.goal, most = byCombination, goal, moves
		}
	}
	return nil
}

// least returns the bound of the current state, or any value up to left if it is
// no more than that. It also reports whether the recipe is now one of that many moves.
func (s *search) least(left int64) (moves int64, hasRecipe bool, err error) {
	s.untilTable--
	if s.untilTable == 0 {
		if err := s.table.fill(&s.meter, &s.puzzle, s.goal); err != nil {
			return 0, false, err
		}
		s.guide = byTable
	}
	if s.guide == byTable {
		return s.table.least(&s.state), false, nil
	}
	moves, err = s.bound.Least(s.ctx, &s.state, &s.goal, left, &s.recipe)
	if moves >= combo.Far || moves <= left {
		return moves, moves < combo.Far, err
	}
	saving := s.goal.Saving(&s.state, &s.caps)
	return moves - saving, saving == 0, err
}

// fewest returns a bound that costs next to nothing, for a state that is no
// goal. A move changes at most two jugs.
func (s *search) fewest(state *jug.State) int64 {
	if !s.oneGoal {
		return 1
	}
	var wrong int64
	for i, v := range state[:s.puzzle.Jugs()] {
		wrong += min(v^s.goalState[i], 1)
	}
	return (wrong + 1) / 2
}
