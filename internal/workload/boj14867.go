package workload

import (
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// BOJ14867 is the problem of reaching a state with two jugs and a tap.
var BOJ14867 = register(Family{
	Kind: "boj14867", place: 3, About: "two jugs and a tap, to reach a state",
	Output: Count, Free: 2, From: Quick,
	sizes: linearSizes, draw: (*draw).boj14867,
	Problem: &Problem{
		Format: judge.BOJ14867, Size: 100_000, MostPuzzles: AnyNumber, PerTest: 1,
		// The input is b, a, c and d, with a < b, c ≤ a and d ≤ b.
		Most:    func(in Input) Input { return Input{in[0], in[0] - 1, in[1], in[0]} },
		Numbers: func(in Input) []int64 { return []int64{in[1], in[0], in[2], in[3]} },
		Edges: [][]int64{
			{2, 5, 0, 0},    // the start is the goal
			{3, 7, 3, 7},    // both full
			{3, 5, 2, 4},    // both partly full, which cannot be
			{6, 9, 0, 4},    // even, but no multiple of the gcd
			{3, 8, 0, 8},    // one fill of b
			{10, 14, 6, 14}, // b full, a common factor, and quicker from a
			{11, 12, 11, 5}, // a full, and quicker from b, past (1, 12) and (11, 2), whose digits are the same
			{3, 8, 3, 0},    // one fill of a
			{4, 14, 4, 6},   // a full, a common factor, and quicker from b
			{11, 12, 0, 6},  // the middle of the cycle
			{1, 2, 0, 1},    // the smallest jugs
			{1, 2, 1, 2},    // and both full
			{3, 6, 0, 3},    // a divides b
			{3, 5, 1, 0},    // the rest stays in a
			{2, 4, 1, 0},    // odd in a
			{2, 4, 2, 3},    // odd in b, beside a full a
			{4, 6, 2, 2},    // both partly full, with multiples of the gcd
			{1, 21, 0, 11},  // a unit at a time
		},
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
