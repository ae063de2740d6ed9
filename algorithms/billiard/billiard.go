// Package billiard finds shortest plans for any three closed jugs, and for two
// jugs with a tap, from any start and without search.
//
// # The idea
//
// The states of three closed jugs fill a polygon of up to six sides: on a side
// one jug is empty or full, and at a corner two are. (A tap is a third jug as
// large as the other two.) A pour crosses the polygon along one of three
// directions, so from a state on a side it can only slide to a corner, go back
// the way it came, or go on in exactly one way, as a billiard ball does.
//
// Every corner is within two moves of any state: one pour gives one of the
// corner's two extreme jugs its amount, and a second gives the other. So a
// shortest plan is at most three moves, and then a forced walk that touches no
// corner. Those first moves are few enough to list. What is left is to find
// how many bounces take the ball from each of a few starts to each of a few
// goal states.
//
// # Counting bounces
//
// Name a state on a side by the pour that leaves it in the cyclic order 1→2,
// 2→3, 3→1, and by the amount v in the jug that this pour leaves alone. With T
// the total and c the capacity of the target, the next pour has v′ = T−c−v if
// the target filled, and v′ = T−v if the source ran dry. With the three ranges
// of v laid on a line, a bounce is a one-to-one map made of at most six
// pieces, each of which mirrors an interval. The opposite order of pours is
// the same map run backward.
//
// The line is then shortened from its right end (Rauzy induction). A point
// that is removed hands its link on to the next point of its walk, and a piece
// remembers how many bounces it now stands for. Marks on the starts and goals
// move along with their points and count the bounces that they were moved by.
// No walk is ever cut or joined, so when no piece is left, two marks are at
// the same point exactly if they are on the same walk, and their counts differ
// by their distance.
//
// # Writing the plan
//
// A plan is streamed by rolling the ball. To write a long one to memory, the
// line is shortened once more, with marks on the two ends of the walk alone.
// Every point of a piece makes the same word of pours, and joining two pieces
// joins their words. The words that the two marks pass on their way to each
// other spell the walk. A word is spelt out from its parts where it first
// occurs, and copied from there afterwards.
//
// # The cost
//
// A piece that overlaps itself would be shortened by the same amount many
// times; one division does all of those steps (Zorich's acceleration), as
// division does for Euclid's subtractions. The pieces never grow in number, and
// the steps grow with the logarithm of the capacities. A count allocates
// nothing. A plan is the first moves and the walk, and stores neither.
// Writing it takes a few calls of copy for each step of the shortening.
package billiard

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/jug"
)

// Solver gives shortest plans for three closed jugs, or two with a tap.
type Solver struct{}

const name = "billiard"

// Name implements [algorithms.Solver].
func (Solver) Name() string { return name }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "arithmetic for three jugs, no search", Handles: "polygon",
		Time: algorithms.Logarithmic, Memory: algorithms.Constant,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee {
	if !supports(&p) {
		return algorithms.Unsupported
	}
	return algorithms.Shortest
}

// supports lists the goals that markGoals knows.
func supports(p *jug.Puzzle) bool {
	switch p.Goal().Kind() {
	case jug.AmountGoal, jug.AmountInGoal, jug.StateGoal, jug.HalvesGoal, jug.TotalGoal:
		return classic.IsPolygon(p)
	}
	return false
}

// Count implements [algorithms.Solver].
func (Solver) Count(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, false)
}

// Solve implements [algorithms.Solver].
func (Solver) Solve(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, true)
}

// A route is the way to a state of the opening, and then a number of bounces.
type route struct {
	from     int
	goal     int // the mark that it ends at
	bounces  int64
	backward bool
}

func solve(ctx context.Context, p *jug.Puzzle, wantPlan bool) (algorithms.Result, error) {
	if !supports(p) {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	t := newTable(p)
	var o opening
	near, found := o.list(p, &t, algorithms.Trace(ctx))
	best := route{from: near}
	if !found {
		best, found = shortestWalk(p, &t, &o)
	}
	r := algorithms.Result{Solver: name, States: o.expanded, Solvable: found}
	if found {
		r.Moves = o.nodes[best.from].depth + best.bounces
	}
	switch {
	case !found || !wantPlan:
	case best.bounces < fewBounces:
		short := new(plan)
		short.set(&t, &o, best)
		r.Plan = short
	default:
		r.Plan = newLongPlan(p, &t, &o, best)
	}
	return r, nil
}

// shortestWalk finds the best way to a goal on a side of the polygon.
func shortestWalk(p *jug.Puzzle, t *table, o *opening) (best route, found bool) {
	var l line
	t.markGoals(p, &l)
	goals := l.marked
	if goals == 0 {
		return route{}, false
	}
	var origin [maxMarks]int
	for i := range o.n {
		if node := &o.nodes[i]; node.startsWalk {
			origin[l.marked] = i
			l.mark(t.point(node.held))
		}
	}
	t.addPieces(&l)
	l.collapse(goals, nil)

	var fewest int64
	try := func(r route) {
		if moves := o.nodes[r.from].depth + r.bounces; r.bounces > 0 && (!found || moves < fewest) {
			best, fewest, found = r, moves, true
		}
	}
	for g := range l.marks[:goals] {
		goal := &l.marks[g]
		for i := goals; i < l.marked; i++ {
			if start := &l.marks[i]; start.at == goal.at {
				ahead := start.moved - goal.moved
				if goal.period > 0 {
					ahead = (ahead%goal.period + goal.period) % goal.period
				}
				try(route{origin[i], g, ahead, false})
				try(route{origin[i], g, goal.period - ahead, true})
			}
		}
	}
	return best, found
}
