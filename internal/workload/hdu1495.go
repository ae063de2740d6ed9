package workload

import (
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// HDU1495 is the problem of halving the water in three closed jugs.
var HDU1495 = register(Family{
	Kind: "hdu1495", place: 2, About: "three closed jugs with A+B=C, to halve the water",
	Output: Count, Free: 2, From: Quick,
	sizes: linearSizes, count: byStates, draw: (*draw).hdu1495,
	Contest: &Contest{
		Format: judge.HDU1495, Size: 100, MostPuzzles: AnyNumber, PerTest: 10,
		// The input is S and N.
		Most:    func(in Input) Input { return Input{in[0], in[0] - 1, 0, 0} },
		Numbers: func(in Input) []int64 { return []int64{in[0], in[1], in[0] - in[1]} },
	},
})

func (d *draw) hdu1495() (jug.Spec, bool) {
	a, b := d.split()
	if !d.suits(a, b) || ((a+b)/gcd(a, b)%2 == 1) != (d.Shape == Unsolvable) {
		return jug.Spec{}, false
	}
	if d.IntN(2) == 0 {
		a, b = b, a
	}
	k := d.scale()
	return jug.Spec{Jugs: []int64{k * (a + b), k * a, k * b}, Goal: jug.Halves()}, true
}
