package space

import (
	"context"
	"math/bits"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// Options choose a search.
type Options struct {
	Name     string
	Layout   Layout
	BothEnds bool
	Plan     bool
}

type search struct {
	Space
	Options
	meter             meter.Meter
	visit             func(jug.State)
	forward, backward side
	// backwardCost is the number of states that the next backward step will
	// look at: the goal states at first, and then a level's predecessors.
	backwardCost float64
	begun        bool   // the backward side has its roots
	goal         uint64 // the goal's number, if it is one state on a face
	oneGoal      bool
	goalOccurs   bool
}

// A meeting is a state that both sides have, by its number on each.
type meeting struct {
	forward, backward int64
	moves             int64
}

// Supports returns what a search promises for p.
func Supports(p *jug.Puzzle) algorithms.Guarantee {
	if p.Jugs() == 0 {
		return algorithms.Unsupported
	}
	return algorithms.Shortest
}

// Search finds a shortest plan by breadth-first search. The faces of a classic
// puzzle are the edge of a rectangle, which has a faster search of its own.
func Search(ctx context.Context, p *jug.Puzzle, limits algorithms.Limits, o Options) (algorithms.Result, error) {
	if p.Jugs() == 0 {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	if c := new(classic.Puzzle); o.Layout == Faces && c.Init(p) {
		answer, err := c.Search(ctx, limits, o.BothEnds)
		if err != nil {
			return algorithms.Result{}, err
		}
		return c.Result(o.Name, answer, o.Plan), nil
	}
	s := search{Options: o, meter: meter.New(ctx, limits), visit: algorithms.Trace(ctx)}
	met, err := s.run(p)
	if err != nil {
		return algorithms.Result{}, err
	}
	r := algorithms.Result{Solver: o.Name, States: s.forward.expanded + s.backward.expanded}
	if met.moves < 0 {
		return r, nil
	}
	if r.Solvable, r.Moves = true, met.moves; o.Plan {
		path, err := meter.Grow(&s.meter, jug.Moves(nil), int(met.moves))
		if err != nil {
			return algorithms.Result{}, err
		}
		path = s.forward.appendPath(path, met.forward)
		slices.Reverse(path)
		r.Plan = jug.Moves(s.backward.appendPath(path, met.backward))
	}
	return r, nil
}

var noMeeting = meeting{moves: -1}

func (s *search) run(p *jug.Puzzle) (meeting, error) {
	start := p.Start()
	if s.forward.roots, s.backward.roots = 1, 1; p.Met(&start) {
		return meeting{}, nil
	}
	s.Init(p, s.Layout)
	sets := 1 + int(bit(s.BothEnds))
	seen, err := s.meter.Bitsets(s.Size, sets)
	if err != nil {
		return noMeeting, err
	}
	s.forward.seen, s.backward.seen = seen[:len(seen)/sets], seen[len(seen)/sets:]
	s.admit(&start, s.faces(&start), 0, s.forward.seen)
	if s.forward.level, err = meter.Grow(&s.meter, s.forward.level, s.moves()*2); err != nil {
		return noMeeting, err
	}
	s.forward.level = append(s.forward.level, startNode)
	s.findGoal()
	if s.BothEnds {
		s.backwardCost = s.countGoals()
	}

	// The first step is forward, so the backward side never needs the start.
	met, err := s.growForward()
	for met.moves < 0 && err == nil && len(s.forward.level) > 0 && (!s.begun || len(s.backward.level) > 0) {
		switch {
		case !s.BothEnds || s.backwardCost*backwardWeight >= float64(len(s.forward.level)*s.moves()):
			met, err = s.growForward()
		case s.begun:
			met, err = s.growBackward()
		default:
			err = s.plantGoals()
		}
	}
	return met, err
}

// backwardWeight is how many successors cost as much as one predecessor.
const backwardWeight = 2

// moves returns the most moves that a state has.
func (s *Space) moves() int { return s.n*(s.n-1) + 2*s.n*int(bit(s.puzzle.Tap())) }

// findGoal numbers a goal that is one state, so that a new state can be
// tested without decoding it.
func (s *search) findGoal() {
	if s.oneGoal = s.puzzle.Goal().Kind() == jug.StateGoal; s.oneGoal {
		state := s.puzzle.Goal().State()
		if s.goalOccurs = s.occurs(&state); s.goalOccurs {
			s.goal = s.index(&state, bits.Len(s.faces(&state))-1)
		}
	}
}

// growForward expands one level, or less if it meets the goal or the
// backward side. Both sides grow by whole levels, so the first meeting is in
// the other side's current level and gives a shortest plan.
func (s *search) growForward() (met meeting, err error) {
	var state, scratch jug.State
	f, most := &s.forward, s.moves()
	firstNew := f.expanded + int64(len(f.level))
	for _, n := range f.level {
		if cap(f.next)-len(f.next) < most {
			if f.next, err = meter.Grow(&s.meter, f.next, 2*most); err != nil {
				return noMeeting, err
			}
		}
		if s.decode(n, &state); s.visit != nil {
			s.visit(state)
		}
		known := len(f.next)
		if out := f.next[known : known+most]; n == startNode {
			f.next = f.next[:known+s.firstSuccessors(&state, f.seen, out)]
		} else {
			f.next = f.next[:known+s.successors(n, &state, f.seen, out)]
		}
		f.expanded++
		if s.Plan {
			if err := f.record(&s.meter, f.next[known:]); err != nil {
				return noMeeting, err
			}
		}
		// One bit says whether a goal that is one state is among the new ones.
		if s.oneGoal && !s.begun && (!s.goalOccurs || !f.seen.Has(s.goal)) {
			known = len(f.next)
		}
		for i, found := range f.next[known:] {
			switch {
			case s.begun:
				if !s.backward.seen.Has(found.index()) {
					continue
				}
				met.backward = s.backward.number(found)
			case s.oneGoal:
				if found.index() != s.goal {
					continue
				}
			default:
				if s.decode(found, &scratch); !s.puzzle.Met(&scratch) {
					continue
				}
			}
			met.forward, met.moves = firstNew+int64(known+i), f.depth+1+s.backward.depth
			return met, nil
		}
		if err := s.meter.Work(1); err != nil {
			return noMeeting, err
		}
	}
	f.advance()
	return noMeeting, nil
}
