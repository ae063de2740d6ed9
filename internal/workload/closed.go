package workload

import (
	"github.com/jugbench/jugbench/algorithms/astar"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// Four is the family of four closed jugs.
var Four = register(Family{
	Kind: "four", place: 11, About: "four closed jugs, to reach a state",
	Output: Count, Free: 3, From: Full,
	sizes:    sizes{Quick: {10, 30}, Standard: {10, 30, 100}, Full: {10, 30, 100, 300}},
	searched: true, draw: (*draw).four,
})

// mostStates bounds the search that picks a goal for four jugs. It covers the
// whole graph at the suites' sizes.
const mostStates = 1 << 19

// four draws closed jugs, and a goal that is any state
// that can be reached, the farthest, or an odd amount.
func (d *draw) four() (jug.Spec, bool) {
	jugs, ok := d.closedJugs(4)
	if !ok {
		return jug.Spec{}, false
	}
	spec := jug.Spec{Jugs: jugs, Goal: jug.Amount(2*d.Int64N(jugs[3]) + 1)}
	if d.Shape == Unsolvable {
		double(jugs)
		return spec, true
	}
	seen := 0
	for state := range naive.States(jug.Must(spec)) {
		seen++
		if seen > mostStates {
			break
		}
		if seen > 1 && (d.Shape == Longest || d.IntN(seen-1) == 0) {
			spec.Goal = jug.Exactly(state[:4]...)
		}
	}
	return spec, true
}

// closedJugs draws a largest jug, and others of a fifth to four fifths of it,
// in ascending order. It reports false if they share a factor.
func (d *draw) closedJugs(n int) ([]int64, bool) {
	c := d.largest()
	return d.jugs(n, c, c-max(1, c/5))
}

// Five is the family of five closed jugs.
var Five = register(Family{
	Kind: "five", place: 12, About: "five closed jugs, to measure an amount",
	Output: Count, Free: 4, From: Full,
	sizes:    sizes{Quick: {10, 30}, Standard: {10, 30, 100}, Full: {10, 30, 100, 300, 1000}},
	searched: true, draw: (*draw).five,
})

// five draws closed jugs, and an amount that can be measured: any, or the farthest
// of some. For an unsolvable puzzle it is odd.
func (d *draw) five() (jug.Spec, bool) {
	jugs, ok := d.closedJugs(5)
	if !ok || !coprime(jugs[:4]) { // A factor of the small jugs would rule out most amounts.
		return jug.Spec{}, false
	}
	return d.withGoal(jug.Spec{Jugs: jugs}, goals{d.anyAmount, astar.Solver{}, 64})
}
