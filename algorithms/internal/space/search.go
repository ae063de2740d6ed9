package space

import (
	"context"
	"math"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// Supports returns what a search promises for p. It lists the goals, so that a new
// one is refused until the searches have been taught it.
func Supports(p *jug.Puzzle) algorithms.Guarantee {
	switch p.Goal().Kind() {
	case jug.AmountGoal, jug.AmountInGoal, jug.StateGoal, jug.HalvesGoal, jug.TotalGoal:
		return algorithms.Shortest
	}
	return algorithms.Unsupported
}

// MetAtStart returns the result for a puzzle that takes no moves.
func MetAtStart(solver string, plan bool) algorithms.Result {
	r := algorithms.Result{Solver: solver, Solvable: true}
	if plan {
		r.Plan = jug.Moves(nil)
	}
	return r
}

// Options say what a [Search] must keep.
type Options struct {
	Layout   Layout
	Backward bool // a second set of the states seen
	Plan     bool // a log of the moves
}

// A Search is the state of one breadth-first search.
type Search struct {
	Space
	Forward, Backward Side

	meter   meter.Meter
	visit   func(jug.State)
	plan    bool
	oneGoal bool      // the goal is one state,
	goal    uint64    // and this is its number
	state   jug.State // the node that was last decoded
}

// Begin sets a zero Search so that the start is its forward level.
func (s *Search) Begin(ctx context.Context, p *jug.Puzzle, limits algorithms.Limits, o Options) error {
	s.meter = meter.New(ctx, limits)
	s.visit = algorithms.Trace(ctx)
	s.plan = o.Plan
	s.Init(p, o.Layout)
	seen, err := s.meter.Bitsets(s.Size, 1+int(bit(o.Backward)))
	if err != nil {
		return err
	}
	f := &s.Forward
	f.seen = seen
	if o.Backward {
		f.seen, s.Backward.seen = seen[:len(seen)/2], seen[len(seen)/2:]
	}
	level, err := meter.Grow(&s.meter, f.Level, 2*s.moves)
	if err != nil {
		return err
	}
	start := p.Start()
	s.admit(&start, s.faces(&start), 0, f.seen)
	f.Level = append(level, startNode)
	f.roots, f.ranked = 1, 1
	s.numberGoal()
	return nil
}

// BackwardWeight is how many successors cost as much as one predecessor.
const BackwardWeight = 2

// GoForward begins a zero Search, and grows it level by level until it is done, with a
// result or an error. If it has a backward side, it stops early once listing the goal
// states is cheaper than the next level, and the caller goes on from there.
func (s *Search) GoForward(
	ctx context.Context, p *jug.Puzzle, l algorithms.Limits, solver string, o Options,
) (r algorithms.Result, done bool, err error) {
	if Supports(p) == algorithms.Unsupported {
		return r, true, algorithms.ErrUnsupported
	}
	if start := p.Start(); p.Met(&start) {
		return MetAtStart(solver, o.Plan), true, nil
	}
	if err := s.Begin(ctx, p, l, o); err != nil {
		return r, true, err
	}
	listing := math.Inf(1)
	if o.Backward {
		listing = BackwardWeight * s.CountGoals()
	}
	// The first step is always forward, so the backward side never needs the start,
	// which may have no number.
	for s.Forward.Depth == 0 || s.ForwardPrice() <= listing {
		goal, met, err := s.GrowToGoal()
		switch {
		case err != nil:
			return r, true, err
		case met:
			r, err = s.Through(goal, solver)
			return r, true, err
		case len(s.Forward.Level) == 0:
			return s.NoPlan(solver), true, nil
		}
	}
	return r, false, nil
}

// ForwardPrice returns the number of moves to try from the forward level.
func (s *Search) ForwardPrice() float64 { return float64(len(s.Forward.Level) * s.moves) }

// State returns the amounts of a node.
func (s *Search) State(n Node) jug.State {
	s.decode(n, &s.state)
	return s.state
}

// NoPlan returns the result of a search that ran out of states.
func (s *Search) NoPlan(solver string) algorithms.Result {
	return algorithms.Result{Solver: solver, States: s.Forward.expanded + s.Backward.expanded}
}

// Through returns the result of a search that has just found n: a goal, or if
// the backward side has begun, a state in the level of the side that waited.
func (s *Search) Through(n Node, solver string) (algorithms.Result, error) {
	r := s.NoPlan(solver)
	r.Solvable = true
	r.Moves = s.Forward.Depth + 1 + s.Backward.Depth
	if !s.plan {
		return r, nil
	}
	path, err := meter.Grow(&s.meter, jug.Moves(nil), int(r.Moves))
	if err != nil {
		return algorithms.Result{}, err
	}
	path = s.Forward.appendPath(path, n)
	slices.Reverse(path)
	if s.Backward.roots > 0 {
		path = s.Backward.appendPath(path, n)
	}
	r.Plan = jug.Moves(path)
	return r, nil
}
