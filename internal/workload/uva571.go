package workload

import (
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// UVa571 is the problem of any plan for an amount in the larger of two jugs.
var UVa571 = register(Family{
	Kind: "uva571", place: 22, About: "two coprime jugs and a tap, to fill the larger to an amount",
	Output: Plan, Free: 2,
	sizes: linearSizes, count: byStates, draw: (*draw).uva571,
	Contest: &Contest{
		Format: judge.UVa571, Size: 1000, MostPuzzles: AnyNumber, PerTest: 10,
		// The input is Cb, Ca and N, with coprime jugs and N at least 1.
		Most: func(in Input) Input { return Input{in[0], in[0], in[0], 0} },
		Numbers: func(in Input) []int64 {
			if gcd(in[0], in[1]) != 1 || in[2] == 0 {
				return nil
			}
			return []int64{in[1], in[0], in[2]}
		},
	},
})

func (d *draw) uva571() (jug.Spec, bool) {
	a, b, amount, ok := d.twoJugs()
	return jug.Spec{Jugs: []int64{a, b}, Goal: jug.AmountIn(amount, 2)}, ok && gcd(a, b) == d.scale()
}
