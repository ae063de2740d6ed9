package workload

import (
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// Comoara2 is the problem of measuring an amount with three closed jugs.
var Comoara2 = register(Family{
	Kind: "comoara2", place: 1, About: "three closed jugs with A+B=C, to measure an amount",
	Output: Plan, Free: 2, From: Quick,
	sizes: linearSizes, count: byStates, draw: (*draw).comoara2,
	Contest: &Contest{
		Format: judge.Comoara2, Size: 100_000, MostPuzzles: 1, PerTest: 1,
		InFile: "comoara2.in", OutFile: "comoara2.out",
		// The input is C, A and M, with A < B and M ≤ C.
		Most:    func(in Input) Input { return Input{in[0], (in[0] - 1) / 2, in[0], 0} },
		Numbers: func(in Input) []int64 { return []int64{in[1], in[0] - in[1], in[0], in[2]} },
	},
})

func (d *draw) comoara2() (jug.Spec, bool) {
	a, b := d.split()
	if !d.suits(a, b) || a == b {
		return jug.Spec{}, false
	}
	k := d.scale()
	return jug.Spec{Jugs: []int64{k * a, k * b, k * (a + b)}, Goal: jug.Amount(d.held(a, b))}, true
}
