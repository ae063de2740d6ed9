package workload

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/jug"
)

// Three is the family of polygons with long walks.
var Three = register(Family{
	Kind: "three", place: 10, About: "three closed jugs, chosen so that plans are long",
	Output: Count, Free: 2, From: Full,
	sizes: linearSizes, draw: (*draw).three,
})

// three draws a polygon of five or six sides, in turn: the classic
// parallelogram with one or two corners barely cut. Random jugs would not do,
// since their walks hit a corner within a few dozen moves.
func (d *draw) three() (jug.Spec, bool) {
	cut := func() int64 { return d.between(1, 2) }
	if d.Shape == Typical {
		cut = func() int64 { return d.between(1, 1<<d.IntN(6)) }
	}
	c := d.largest()
	spare := cut() * int64(d.index%2)
	water := c + spare
	sum := water + cut()
	a := d.part(sum, d.ratio/(1+d.ratio))
	if b := sum - a; a <= sum-water+spare || a > b || b >= c {
		return jug.Spec{}, false
	}
	spec := jug.Spec{Jugs: []int64{a, sum - a, c}, Start: []int64{spare, 0, c}}

	// Take the farthest of some states on the long sides, or the first that
	// can be reached.
	var goal []int64
	farthest := int64(2)
	for try := 0; try < 64 && (goal == nil || d.Shape != Typical); try++ {
		side := d.IntN(2)
		state := make([]int64, 3)
		state[side], state[1-side] = spec.Jugs[side]*d.Int64N(2), d.Int64N(spec.Jugs[1-side])
		state[2] = water - state[0] - state[1]
		if state[2] < 0 || state[2] > c {
			continue
		}
		spec.Goal = jug.Exactly(state...)
		r, err := billiard.Solver{}.Count(context.Background(), jug.Must(spec), algorithms.Limits{})
		if err == nil && r.Moves > farthest {
			goal, farthest = state, r.Moves
		}
	}
	if goal == nil || d.Shape != Typical && farthest < c/3 && d.failures < anyLengthAfter {
		return jug.Spec{}, false
	}
	spec.Goal = jug.Exactly(goal...)
	if d.Shape == Unsolvable {
		double(spec.Jugs)
		double(spec.Start)
		odd := 2*d.between(spare, a-1) + 1
		spec.Goal = jug.Exactly(odd, 0, 2*water-odd)
	}
	return spec, true
}
