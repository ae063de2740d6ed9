// Package tokens finds shortest plans, with a tap and from an empty start, to a state
// in which several jugs are partly full. It works out a lower bound by arithmetic, and
// then looks for a plan of just that many moves. If it finds none, it gives up.
//
// # The bound
//
// Call the water that must end in a partly full jug a token, and that jug the token's
// own. Write each token j as a combination x^j of the capacities. Let f_i be 1 if jug i
// must end full, and else 0. The bound G is the least, over all choices of combinations, of
//
//	Σ_j Σ_i |x_i^j| + Σ_i |f_i + Σ_j x_i^j| − (the tokens with x^j > 0 at their own jug).
//
// # No plan is shorter
//
// Follow a plan backward, with a colour for each token and one for the tap. At the end a
// token's own jug has the token's colour, and every other jug has the tap's. Charge each
// move to a jug that it leaves empty or full, and give that jug the colour of the other
// party to the move. An empty jug changes colour without taking water along, and a full
// one carries one jugful from one colour to the other. The start is empty, so the jugfuls
// that a token's colour has gained and lost are a combination of that token.
//
// A jug that carries P jugfuls must change colour between each and the next, which makes
// 2P − 1 moves. It takes one more, unless its last jugful goes to its own token or it
// must end full. Summed over the jugs, that is the formula.
//
// The count assumes that each jug which ends empty or full is charged with its own last
// move. One pour can be the last move of two such jugs, and package lattice shows why
// that saves nothing from an empty start. Its argument holds with more colours too.
//
// # The search
//
// The search goes forward, depth first, from each choice of combinations that costs G.
// Beside the amounts it keeps the token that is in each partly full jug, and the jugfuls
// that each jug still owes to each token. From those it counts the moves that each jug has
// yet to make, and it drops a branch on which they are more than the moves left. A token
// may be split between jugs and poured together again, which some plans of G moves need.
//
// A plan that it finds has G moves, so it is a shortest whatever the search left out.
// There may be no such plan, above all with tiny jugs, or if only one jug ends empty or
// full. Jugs of 1, 5003 and 5074 take 5002 moves to reach (0, 2500, 2537), and G is 210.
package tokens

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// Solver gives a shortest plan or an error, and never a longer plan. Its errors are an
// [algorithms.BoundError], whose cause is [algorithms.ErrNoProof] if it gave up. It gives
// up after a fixed number of steps, or sooner under a small memory limit.
type Solver struct{}

const name = "tokens"

// Name implements [algorithms.Solver].
func (Solver) Name() string { return name }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{Strategy: "search along a lower bound; may give up", Handles: "several partly full"}
}

// Supports implements [algorithms.Solver]. It takes three jugs or more with a tap, from an
// empty start to a state in which two or more are partly full.
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee {
	if p.Goal().Kind() != jug.StateGoal || p.Jugs() < 3 || !p.Tap() || p.Water() > 0 {
		return algorithms.Unsupported
	}
	if t := newTarget(&p); t.tokens < 2 {
		return algorithms.Unsupported
	}
	return algorithms.Shortest
}

// Count implements [algorithms.Solver].
func (s Solver) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r, err := s.Solve(ctx, p, l) // Only the plan proves the count.
	r.Plan = nil
	return r, err
}

// Solve implements [algorithms.Solver].
func (s Solver) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	if s.Supports(p) == algorithms.Unsupported {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	if algorithms.Impossible(p) {
		return algorithms.Result{Solver: name}, nil
	}
	t := newTarget(&p)
	b := budget{Meter: meter.New(ctx, l), steps: min(mostSteps, l.Bytes()/bytesPerStep)}
	bound := bound{target: &t, budget: &b}
	search := search{target: &t, budget: &b, visit: algorithms.Trace(ctx)}
	var plan jug.Moves
	err := bound.find(ctx, &p)
	if err == nil {
		plan, err = search.run(bound.choices, bound.moves)
	}
	r := algorithms.Result{Solver: name, States: search.expanded}
	if err != nil {
		return r, &algorithms.BoundError{Err: err, AtLeast: bound.moves}
	}
	r.Solvable, r.Moves, r.Plan = true, plan.Len(), plan
	return r, nil
}

// mostTokens leaves one jug empty or full, as every move does.
const mostTokens = jug.MaxJugs - 1

// A target is the goal state, read as tokens. Jugs and tokens count from 0.
type target struct {
	jugs, tokens int
	caps, state  jug.State
	own          [jug.MaxJugs]int   // the jug of each token
	full         [jug.MaxJugs]int64 // 1 for a jug that must end full
}

func newTarget(p *jug.Puzzle) target {
	t := target{jugs: p.Jugs(), caps: p.Capacities(), state: p.Goal().State()}
	for i, v := range t.state[:t.jugs] {
		if v == t.caps[i] {
			t.full[i] = 1
		} else if v > 0 {
			t.own[t.tokens] = i
			t.tokens++
		}
	}
	return t
}

const (
	// mostSteps is the work after which the solver gives up. A step is a state of the
	// search, or a combination that the bound looks at.
	mostSteps = 1 << 20
	// bytesPerStep is what a step may come to allocate. It makes the work shrink with the
	// memory limit, so that a caller can ask for a short try.
	bytesPerStep = 32
)

// A budget is the memory and the steps that a call has left.
type budget struct {
	meter.Meter
	steps int64
}

func (b *budget) step() error {
	b.steps--
	if b.steps < 0 {
		return algorithms.ErrNoProof
	}
	return b.Work(1)
}
