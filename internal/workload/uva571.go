package workload

import (
	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// UVa571 is the problem of any plan for an amount in the larger of two jugs.
var UVa571 = register(Family{
	Kind: "uva571", place: 22, About: "two jugs and a tap, to fill the larger to an amount",
	Output: Plan, Free: 2,
	sizes: linearSizes, draw: (*draw).uva571,
	Problem: &Problem{
		Format: judge.UVa571, Size: 1000, MostPuzzles: AnyNumber, PerTest: 10,
		// The input is Cb, Ca and N, with coprime jugs and N at least 1.
		Most: func(in Input) Input { return Input{in[0], in[0], in[0], 0} },
		Numbers: func(in Input) []int64 {
			if number.GCD(in[0], in[1]) != 1 || in[2] == 0 {
				return nil
			}
			return []int64{in[1], in[0], in[2]}
		},
		Edges: [][]int64{
			{1, 1, 1},   // the smallest, and the only equal jugs
			{3, 5, 3},   // A holds it first
			{3, 5, 5},   // one fill of B
			{3, 5, 4},   // more than A holds
			{3, 5, 1},   // less than A holds
			{5, 7, 3},   // left over in A on the way
			{11, 12, 6}, // the middle of the cycle
			{1, 2, 1},   // the smallest unequal jugs
			{1, 21, 20}, // one pour out of B, or twenty into it
			{2, 9, 8},   // a multiple of A
			{7, 9, 2},   // the difference
			{2, 9, 1},   // what is left of B
		},
	},
})

func (d *draw) uva571() (jug.Spec, bool) {
	a, b, amount, ok := d.twoJugs()
	return jug.Spec{Jugs: []int64{a, b}, Goal: jug.AmountIn(amount, 2)}, ok && number.GCD(a, b) == d.scale()
}
