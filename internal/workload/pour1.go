package workload

import (
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// pour1Size is the judge's limit on the jugs, and on the amount too.
const pour1Size = 40_000

// Pour1 is the problem of counting the moves to an amount, with two jugs and a tap.
var Pour1 = register(Family{
	Kind: "pour1", place: 20, About: "two jugs and a tap, to count the moves to an amount",
	Output: Count, Free: 2,
	sizes: linearSizes, count: byStates, draw: (*draw).eitherJug,
	Contest: &Contest{
		Format: judge.Pour1, Size: pour1Size, MostPuzzles: 100, PerTest: 10,
		// The input is the larger jug, the other, c, and 1 if the larger comes
		// first. c may be more than both jugs hold.
		Most:    func(in Input) Input { return Input{in[0], in[0], min(2*in[0], pour1Size), min(1, in[0]-in[1])} },
		Numbers: eitherOrder,
	},
})

// eitherOrder gives the numbers for an input of the larger jug, the other, the
// amount, which is at least 1, and 1 if the larger jug comes first.
func eitherOrder(in Input) []int64 {
	switch {
	case in[2] == 0:
		return nil
	case in[3] == 1:
		return []int64{in[0], in[1], in[2]}
	}
	return []int64{in[1], in[0], in[2]}
}

// eitherJug draws two jugs in either order, and an amount that either may hold.
func (d *draw) eitherJug() (jug.Spec, bool) {
	a, b, amount, ok := d.twoJugs()
	if d.IntN(2) == 0 {
		a, b = b, a
	}
	return jug.Spec{Jugs: []int64{a, b}, Goal: jug.Amount(amount)}, ok
}
