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
	sizes: linearSizes, draw: (*draw).eitherJug,
	Problem: &Problem{
		Format: judge.Pour1, Size: pour1Size, MostPuzzles: 100, PerTest: 10,
		// The input is the larger jug, the other, c, and 1 if the larger comes
		// first. c may be more than both jugs hold.
		Most:    func(in Input) Input { return Input{in[0], in[0], min(2*in[0], pour1Size), min(1, in[0]-in[1])} },
		Numbers: eitherOrder,
		Edges: append([][]int64{
			{2, 3, 4},  // more than either jug holds
			{3, 5, 8},  // what both hold together
			{4, 6, 12}, // a multiple of the gcd that is more than both hold
		}, eitherJugEdges...),
	},
})

// eitherJugEdges are the edge cases of an amount that fits one of two jugs.
var eitherJugEdges = [][]int64{
	{8, 3, 8},   // one fill of the first, which is the larger
	{7, 2, 2},   // one fill of the second
	{6, 9, 4},   // even, but no multiple of the gcd
	{4, 4, 2},   // equal jugs, with no plan
	{4, 14, 10}, // a common factor, and two moves from the larger
	{7, 5, 3},   // quicker from the smaller, and met in it
	{11, 12, 6}, // the middle of the cycle
	{1, 1, 1},   // the smallest
	{5, 5, 5},   // equal jugs, with a plan
	{3, 8, 3},   // one fill of the first, which is the smaller
	{3, 8, 8},   // one fill of the second, which is the larger
	{3, 5, 4},   // more than the smaller holds
	{2, 6, 3},   // odd, from even jugs
	{9, 3, 6},   // one divides the other
	{1, 21, 10}, // a unit at a time
}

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
