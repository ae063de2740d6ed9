package workload

import (
	"slices"

	"github.com/jugbench/jugbench/jug"
)

// ThreeTap, FourTap and SixTap are the families of more than two empty jugs with a tap.
var (
	ThreeTap = register(Family{
		Kind: "three-tap", place: 13, About: "three empty jugs and a tap, to measure an amount",
		Output: Count, Free: 3, From: Full,
		sizes: fewJugSizes,
		draw:  func(d *draw) (jug.Spec, bool) { return d.withTap(3, d.anyAmount) },
	})
	FourTap = register(Family{
		Kind: "four-tap", place: 14, About: "four empty jugs and a tap, to a state with one partly full jug",
		Output: Count, Free: 4, From: Full,
		sizes: fewJugSizes,
		draw:  func(d *draw) (jug.Spec, bool) { return d.withTap(4, d.onePartlyFull) },
	})
	SixTap = register(Family{
		Kind: "six-tap", place: 15, About: "six empty jugs and a tap, to measure an amount",
		Output: Count, Free: 6, From: Full,
		sizes: sizes{Gate: tapGate, Quick: {10}, Standard: {10, 100}, Full: {10, 100, 1000, LargestSearched, 1e12, jug.MaxCapacity}},
		draw:  func(d *draw) (jug.Spec, bool) { return d.withTap(6, d.anyAmount) },
	})
)

var (
	tapGate     = []int64{10, jug.MaxCapacity}
	fewJugSizes = sizes{Gate: tapGate, Quick: {10, 100}, Standard: {10, 100, 300}, Full: {10, 100, 300, 1000, LargestSearched, 1e12, jug.MaxCapacity}}
)

// withTap draws a largest jug and others of at least a fifth of it, and their goal.
func (d *draw) withTap(n int, goal func(jugs []int64) jug.Goal) (jug.Spec, bool) {
	c := d.largest()
	jugs, ok := d.jugs(n, c, c-1)
	if !ok {
		return jug.Spec{}, false
	}
	return d.withGoal(jug.Spec{Jugs: jugs, Supply: jug.Tap}, goal)
}

// farthestOf is how many goals a longest puzzle is picked from.
const farthestOf = 64

// withGoal gives some jugs a goal of the draw's shape.
func (d *draw) withGoal(spec jug.Spec, goal func(jugs []int64) jug.Goal) (jug.Spec, bool) {
	switch d.Shape {
	case Unsolvable:
		spec.Goal = goal(spec.Jugs)
		double(spec.Jugs)
		return spec, true
	case Longest:
		return farthest(spec, farthestOf, goal)
	}
	return farthest(spec, 1, goal)
}

// partOf draws an amount that leaves a jug partly full once it is scaled. For an
// unsolvable puzzle it is odd.
func (d *draw) partOf(capacity int64) int64 { return d.scale()*(d.between(1, capacity-1)-1) + 1 }

// anyAmount draws an amount that the largest jug, which is the last, can hold.
func (d *draw) anyAmount(jugs []int64) jug.Goal { return jug.Amount(d.partOf(jugs[len(jugs)-1])) }

// onePartlyFull draws a state in which one jug is partly full, and each other is
// empty or full. The jugs ascend, and the last holds at least 2.
func (d *draw) onePartlyFull(jugs []int64) jug.Goal {
	state := make([]int64, len(jugs))
	for i, c := range jugs {
		state[i] = d.scale() * c * d.Int64N(2)
	}
	tooSmall, _ := slices.BinarySearch(jugs, 2)
	target := tooSmall + d.IntN(len(jugs)-tooSmall)
	state[target] = d.partOf(jugs[target])
	return jug.Exactly(state...)
}
