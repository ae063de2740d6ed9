package workload

import (
	"slices"

	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// Four is the family of four closed jugs.
var Four = register(Family{
	Kind: "four", place: 11, About: "four closed jugs, to reach a state",
	Output: Count, Free: 3, From: Full,
	sizes: sizes{Quick: {10, 30}, Standard: {10, 30, 100}, Full: {10, 30, 100, 300}},
	count: bySquare, draw: (*draw).four,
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
	fifth := max(1, c/5)
	jugs := []int64{c}
	for range n - 1 {
		jugs = append(jugs, d.between(fifth, c-fifth))
	}
	slices.Sort(jugs)
	return jugs, c >= 2 && coprime(jugs)
}
