package workload

import (
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/jug"
)

// goals says how a family gets the goal for its jugs.
type goals struct {
	draw func(jugs []int64) jug.Goal
	// A goal is kept only if solver finds its plan.
	solver algorithms.Solver
	// farthestOf is how many goals that of a longest puzzle is picked from.
	farthestOf int
}

// withGoal gives some jugs a goal of the draw's shape.
func (d *draw) withGoal(spec jug.Spec, g goals) (jug.Spec, bool) {
	tries := 1
	switch d.Shape {
	case Unsolvable:
		spec.Goal = g.draw(spec.Jugs)
		double(spec.Jugs)
		double(spec.Start)
		return spec, true
	case Longest:
		tries = g.farthestOf
	}
	var most int64
	try := spec
	for range tries {
		try.Goal = g.draw(spec.Jugs)
		if moves := fewest(g.solver, jug.Must(try)); moves > most {
			spec.Goal, most = try.Goal, moves
		}
	}
	return spec, most > 0
}

// partOf draws an amount that leaves a jug partly full once it is scaled. For an
// unsolvable puzzle it is odd.
func (d *draw) partOf(capacity int64) int64 { return d.scale()*(d.between(1, capacity-1)-1) + 1 }

// anyAmount draws an amount that the largest jug, which is the last, can hold.
func (d *draw) anyAmount(jugs []int64) jug.Goal { return jug.Amount(d.partOf(jugs[len(jugs)-1])) }

// partlyFull draws states in which n jugs are partly full, if so many can be, and each
// other is empty or full. The jugs ascend.
func (d *draw) partlyFull(n int) func(jugs []int64) jug.Goal {
	return func(jugs []int64) jug.Goal {
		state := make([]int64, len(jugs))
		for i, c := range jugs {
			state[i] = d.scale() * c * d.Int64N(2)
		}
		tooSmall, _ := slices.BinarySearch(jugs, 2)
		roomy := d.Perm(len(jugs) - tooSmall)
		for _, i := range roomy[:min(n, len(roomy))] {
			state[tooSmall+i] = d.partOf(jugs[tooSmall+i])
		}
		return jug.Exactly(state...)
	}
}
