package workload

import (
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// Comoara2 is the problem of measuring an amount with three closed jugs.
var Comoara2 = register(Family{
	Kind: "comoara2", place: 1, About: "three closed jugs with A+B=C, to measure an amount",
	Output: Plan, Free: 2, From: Quick,
	sizes: linearSizes, draw: (*draw).comoara2,
	Problem: &Problem{
		Format: judge.Comoara2, Size: 100_000, MostPuzzles: 1, PerTest: 1,
		InFile: "comoara2.in", OutFile: "comoara2.out",
		// The input is C, A and M, with A < B and M ≤ C.
		Most:    func(in Input) Input { return Input{in[0], (in[0] - 1) / 2, in[0], 0} },
		Numbers: func(in Input) []int64 { return []int64{in[1], in[0] - in[1], in[0], in[2]} },
		Edges: [][]int64{
			{2, 5, 7, 0},     // an empty jug is the goal
			{3, 4, 7, 7},     // the full jug is the goal
			{3, 8, 11, 3},    // one pour into A
			{3, 8, 11, 8},    // one pour into B
			{5, 7, 12, 11},   // more than B holds, so only in C
			{4, 14, 18, 10},  // two pours, and a common factor
			{5, 7, 12, 1},    // less than A holds
			{11, 12, 23, 17}, // far along the cycle
			{1, 2, 3, 1},     // the smallest jugs
			{1, 2, 3, 0},     // and nothing
			{1, 2, 3, 3},     // and everything
			{3, 5, 8, 4},     // half of C
			{3, 9, 12, 6},    // A divides B
			{1, 20, 21, 10},  // a unit at a time
		},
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
