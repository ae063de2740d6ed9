package workload

import (
	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// HDU1495 is the problem of halving the water in three closed jugs.
var HDU1495 = register(Family{
	Kind: "hdu1495", place: 2, About: "three closed jugs with A+B=C, to halve the water",
	Output: Count, Free: 2, From: Quick,
	sizes: linearSizes, draw: (*draw).hdu1495,
	Problem: &Problem{
		Format: judge.HDU1495, Size: 100, MostPuzzles: AnyNumber, PerTest: 10,
		// The input is S and N.
		Most:    func(in Input) Input { return Input{in[0], in[0] - 1, 0, 0} },
		Numbers: func(in Input) []int64 { return []int64{in[0], in[1], in[0] - in[1]} },
		Edges: [][]int64{
			{2, 1, 1},    // the smallest, and equal glasses
			{7, 4, 3},    // odd
			{4, 1, 3},    // one glass holds half a pour before two do
			{6, 2, 4},    // even, but half is no multiple of the gcd
			{8, 5, 3},    // the larger glass first
			{12, 3, 9},   // an odd common factor
			{16, 10, 6},  // an even one
			{3, 1, 2},    // the smallest odd
			{5, 2, 3},    // odd, and a glass holds half rounded down
			{9, 3, 6},    // odd, with a common factor
			{6, 3, 3},    // equal odd glasses
			{8, 4, 4},    // equal even glasses
			{6, 4, 2},    // no plan, with the larger glass first
			{12, 4, 8},   // a multiple of 4 with no plan
			{10, 9, 1},   // a unit at a time
			{24, 11, 13}, // nearly equal glasses
		},
	},
})

func (d *draw) hdu1495() (jug.Spec, bool) {
	a, b := d.split()
	if !d.suits(a, b) || ((a+b)/number.GCD(a, b)%2 == 1) != (d.Shape == Unsolvable) {
		return jug.Spec{}, false
	}
	if d.IntN(2) == 0 {
		a, b = b, a
	}
	k := d.scale()
	return jug.Spec{Jugs: []int64{k * (a + b), k * a, k * b}, Goal: jug.Halves()}, true
}
