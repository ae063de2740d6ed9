package workload

import (
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// BOJ14867 is the problem of reaching a state with two jugs and a tap.
var BOJ14867 = register(Family{
	Kind: "boj14867", place: 3, About: "two jugs and a tap, to reach a state",
	Output: Count, Free: 2, From: Quick,
	sizes: linearSizes, count: byStates, draw: (*draw).boj14867,
	Contest: &Contest{
		Format: judge.BOJ14867, Size: 100_000, MostPuzzles: AnyNumber, PerTest: 1,
		// The input is b, a, c and d, with a < b, c ≤ a and d ≤ b.
		Most:    func(in Input) Input { return Input{in[0], in[0] - 1, in[1], in[0]} },
		Numbers: func(in Input) []int64 { return []int64{in[1], in[0], in[2], in[3]} },
	},
})

func (d *draw) boj14867() (jug.Spec, bool) {
	b := d.largest()
	a := d.part(b, d.ratio)
	if !d.suits(a, b) || a == b {
		return jug.Spec{}, false
	}
	held := d.held(a, b)
	a, b = d.scale()*a, d.scale()*b
	first := []int64{min(held, a), max(0, held-b)}[d.IntN(2)]
	return jug.Spec{Jugs: []int64{a, b}, Goal: jug.Exactly(first, held-first)}, true
}
