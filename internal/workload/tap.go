package workload

import (
	"github.com/jugbench/jugbench/algorithms/lattice"
	"github.com/jugbench/jugbench/algorithms/tokens"
	"github.com/jugbench/jugbench/jug"
)

// These are the families of more than two jugs with a tap.
var (
	ThreeTap = register(Family{
		Kind: "three-tap", place: 13, About: "three empty jugs and a tap, to measure an amount",
		Output: Count, Free: 3, From: Full, sizes: fewJugSizes,
		draw: func(d *draw) (jug.Spec, bool) { return d.withTap(3, goals{d.anyAmount, lattice.Solver{}, 64}) },
	})
	FourTap = register(Family{
		Kind: "four-tap", place: 14, About: "four empty jugs and a tap, to a state with one partly full jug",
		Output: Count, Free: 4, From: Full, sizes: fewJugSizes,
		draw: func(d *draw) (jug.Spec, bool) { return d.withTap(4, goals{d.partlyFull(1), lattice.Solver{}, 64}) },
	})
	// FiveTap and FiveMid leave out the few goals on which tokens gives up, since at large
	// sizes nothing else could say what their fewest moves are.
	FiveTap = register(Family{
		Kind: "five-tap", place: 15, About: "five empty jugs and a tap, to a state with two partly full jugs",
		Output: Count, Free: 5, From: Full, searched: true, sizes: twoTokenSizes,
		draw: func(d *draw) (jug.Spec, bool) { return d.withTap(5, goals{d.partlyFull(2), tokens.Solver{}, 16}) },
	})
	FiveMid = register(Family{
		Kind: "five-mid", place: 16, About: "five jugs and a tap, from mid-game to two partly full jugs",
		Output: Count, Free: 5, From: Full, searched: true, sizes: twoTokenSizes,
		draw: func(d *draw) (jug.Spec, bool) { return d.fromMidGame(5, goals{d.partlyFull(2), tokens.Solver{}, 16}) },
	})
	SixTap = register(Family{
		Kind: "six-tap", place: 17, About: "six empty jugs and a tap, to measure an amount",
		Output: Count, Free: 6, From: Full,
		sizes: sizes{Gate: tapGate, Quick: {10}, Standard: {10, 100}, Full: {10, 100, 1000, LargestSearched, 1e12, jug.MaxCapacity}},
		draw:  func(d *draw) (jug.Spec, bool) { return d.withTap(6, goals{d.anyAmount, lattice.Solver{}, 64}) },
	})
)

var (
	tapGate       = []int64{10, 1e12}
	fewJugSizes   = sizes{Gate: tapGate, Quick: {10, 100}, Standard: {10, 100, 300}, Full: {10, 100, 300, 1000, LargestSearched, 1e12, jug.MaxCapacity}}
	twoTokenSizes = sizes{Gate: {6}, Quick: {10}, Standard: {10, 30, 1000}, Full: {10, 30, 1000, LargestSearched}}
)

// withTap draws a largest jug and others of at least a fifth of it, and their goal.
func (d *draw) withTap(n int, g goals) (jug.Spec, bool) {
	c := d.largest()
	jugs, ok := d.jugs(n, c, c-1)
	if !ok {
		return jug.Spec{}, false
	}
	return d.withGoal(jug.Spec{Jugs: jugs, Supply: jug.Tap}, g)
}

// fromMidGame is withTap from a start that a move could have left: one jug is empty or full,
// and each of the others holds any amount.
func (d *draw) fromMidGame(n int, g goals) (jug.Spec, bool) {
	c := d.largest()
	jugs, ok := d.jugs(n, c, c-1)
	if !ok {
		return jug.Spec{}, false
	}
	start := make([]int64, n)
	for i, capacity := range jugs {
		start[i] = d.between(0, capacity)
	}
	moved := d.IntN(n)
	start[moved] = jugs[moved] * d.Int64N(2)
	return d.withGoal(jug.Spec{Jugs: jugs, Start: start, Supply: jug.Tap}, g)
}
