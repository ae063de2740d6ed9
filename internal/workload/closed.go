package workload

import (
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
	return d.jugs(n, c, c-max(1, c/5))
}

// Five is the family of five closed jugs.
var Five = register(Family{
	Kind: "five", place: 12, About: "five closed jugs, to measure an amount",
	Output: Count, Free: 4, From: Full,
	sizes: sizes{Quick: {10, 30}, Standard: {10, 30, 100}, Full: {10, 30, 100, 300, 1000}},
	count: byShape, draw: (*draw).five,
})

// Up to confirmedSize a search confirms that a typical amount can be measured.
// Above it the states outnumber the amounts many thousandfold, and the amount is
// taken as drawn unless it plainly cannot be: asking a solver would keep only what that solver finds easy.
const confirmedSize = 100

// surveyedStates bounds the search for the amount that takes longest. It finds
// every amount up to a size of some hundreds.
const surveyedStates = 1 << 17

// five draws closed jugs, and any amount, the last that a search finds, or an
// odd one.
func (d *draw) five() (jug.Spec, bool) {
	jugs, ok := d.closedJugs(5)
	if !ok || !coprime(jugs[:4]) { // A factor of the small jugs would rule out most amounts.
		return jug.Spec{}, false
	}
	spec := jug.Spec{Jugs: jugs, Goal: jug.Amount(d.between(1, jugs[4]-1))}
	switch {
	case d.Shape == Unsolvable:
		spec.Goal = jug.Amount(2*spec.Goal.Amount() - 1)
		double(jugs)
	case d.Shape == Longest:
		spec.Goal = jug.Amount(lastAmount(jug.Must(spec)))
	case d.Size <= confirmedSize:
		fewest, _ := naive.Fewest(jug.Must(spec), new(mostStates))
		return spec, fewest > 0
	}
	// If the smallest jug holds over half of the water, some jug always has at least
	// that much, and no amount lies between that and the rest.
	amount := spec.Goal.Amount()
	return spec, d.Shape != Typical || amount <= jugs[4]-jugs[0] || amount >= jugs[0]
}

// lastAmount returns the amount that a bounded search is the last to come upon.
func lastAmount(p jug.Puzzle) (last int64) {
	found, states := map[int64]bool{}, 0
	for state := range naive.States(p) {
		for _, amount := range state {
			if !found[amount] {
				found[amount], last = true, amount
			}
		}
		states++
		if states == surveyedStates || int64(len(found)) > p.Size() {
			break
		}
	}
	return last
}
