// Package tokens finds shortest plans to a state, or to halves, from any start and with or
// without a tap. It works out a lower bound by arithmetic, and looks for a plan of just that
// many moves. If there is none it tries one move more, until its budget of steps is spent.
// Halves are tried as one state for each pair of jugs.
//
// # Colours
//
// Call the water that must end in a partly full jug a token, and that jug the token's own.
// Each token has a colour. Colour 0 is the tap's, or in a closed puzzle the first token's.
// A closed jug that can hold all the water is taken to be a little larger. That changes no
// move, and the jug is then never full.
//
// Any plan can be coloured, by following it backward. At the end each token's own jug has
// the token's colour. Charge each move to a jug that it leaves empty or full, and charge the
// last move of a jug that must end so to that jug. Before the move, the charged jug has the
// colour of the other party, which is a jug or the tap. So water moves only within a colour,
// and a jug changes colour only while it is empty or full. A pour that is the last move of
// two jugs, one ending empty and one full, is called shared, and is dealt with below.
//
// The time that a jug spends in one colour is a stay. A jug that comes full and leaves empty
// gives the colour one jugful, and a jug that comes empty and leaves full takes one. So a
// token is the starting water of the partly full jugs that begin in its colour, plus a
// combination of the capacities. A root is such a dealing of the starting water, with a
// combination for each colour. That of colour 0 follows from the others, since a jug gives
// as many jugfuls as it takes, but for starting or ending full.
//
// # The price
//
// A node is a state, with the colour of each partly full jug, and the jugfuls that each jug
// still owes to each colour. A stay settles at most one jugful. So the stays that a jug has
// yet to end are at least its price:
//
//   - the jugfuls that it must give or take, over all colours;
//   - one more if it is partly full and must take nothing from its present colour, since its
//     present stay then settles nothing, unless the jug is already as it must end;
//   - one less if it must give to its own token, since its last stay never ends.
//
// Each stay is ended by a move that is charged to its jug. So but for shared pours, which end
// two stays, the price of a node is at most the moves that are left.
//
// # Shared pours
//
// Take a shortest plan. On the way backward, give each shared pour a new colour, and call
// that colour loose. If a move would change a jug between a loose colour and any other, merge
// the two colours. The result is loose only if both were. Each merge leaves one loose colour
// fewer, and its move then ends no stay. So at every point of the plan,
//
//	the stays yet to end ≤ the moves left + the colours that are loose there.
//
// Merges that come earlier in the plan can only join stays, so this holds for the finished
// colouring. Two tokens are never merged, nor a token and the tap, however many there are.
//
// From a point where a colour is loose, its r jugs have one stay each. They pour only among
// themselves, in at least r − 1 moves, and all end empty or full. So together they hold just
// what they must end with, and it is harmless to merge them into any colour. None of them is
// already as it must end, or direct pours among the others would be a shorter plan. So they
// are a balanced set, as package lattice calls it, and each has a price of 1. Therefore,
//
//	the price ≤ the moves left + the disjoint balanced sets among the jugs of price 1.
//
// The right side less the left is the node's spare moves. They are never negative along a
// shortest plan. A colour that is still loose at the start is merged into a token's, or into
// colour 0 if the puzzle is closed.
//
// # The search
//
// For m moves, the search lists every root that has no negative spare moves, and goes forward
// from each, depth first. It leaves out only these, and some shortest plan needs none of them:
//
//   - A pour in the tap's colour. That colour has no more stays than moves, since each shared
//     pour that was merged into it brought a move that ends no stay. One fill or empty can
//     stand for each stay, so a shortest plan with the fewest pours has no such pour.
//   - A fill or an empty that comes neither just before its jug's next pour nor after the
//     last pour. It can wait until then.
//   - A node with negative spare moves.
//   - A pour that begins more stays than the node has spare moves, not counting the stays
//     that its price allows for.
//   - A node that was searched in vain with as many moves left. Whole nodes are compared.
//
// So a search that runs out of nodes proves that no plan has m moves, and the first plan that
// is found is a shortest.
//
// # Where it gives up
//
// The price knows nothing of the room in the jugs. It is far too low with tiny jugs, with
// little water in closed jugs, and where only one jug ends empty or full. Jugs of 1, 5003 and
// 5074 take 5002 moves to reach (0, 2500, 2537), and the cheapest root has a price of 210.
// A closed puzzle with no plan also uses up the budget, unless it has no root at all.
package tokens

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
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
	return algorithms.Description{Strategy: "search along a lower bound; may give up", Handles: "state or halves"}
}

// Supports implements [algorithms.Solver]. It takes three jugs or more, from any start. With
// a tap the goal is a state in which two or more are partly full. Without one it is any state
// or halves, and the puzzle is not the classic one, which is two jugs and a tap in effect.
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee {
	var supported bool
	switch kind := p.Goal().Kind(); {
	case p.Jugs() < 3:
	case p.Tap():
		supported = kind == jug.StateGoal && partlyFull(p.Goal().State(), p.Capacities()) >= 2
	case kind == jug.StateGoal || kind == jug.HalvesGoal:
		var c classic.Puzzle
		supported = !c.Init(&p)
	}
	if !supported {
		return algorithms.Unsupported
	}
	return algorithms.Shortest
}

func partlyFull(state, caps jug.State) (jugs int) {
	for i, held := range state {
		if held > 0 && held != caps[i] {
			jugs++
		}
	}
	return jugs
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
	if start := p.Start(); p.Met(&start) {
		return algorithms.Result{Solver: name, Solvable: true, Plan: jug.Moves{}}, nil
	}
	if algorithms.Impossible(p) {
		return algorithms.Result{Solver: name}, nil
	}
	d := deepening{search: search{budget: newBudget(ctx, l), visit: algorithms.Trace(ctx)}, moves: 1}
	plan, err := d.run(ctx, &p)
	r := algorithms.Result{Solver: name, States: d.expanded}
	if err != nil {
		return r, &algorithms.BoundError{Err: err, AtLeast: d.moves}
	}
	if plan != nil {
		r.Solvable, r.Moves, r.Plan = true, plan.Len(), plan
	}
	return r, nil
}
