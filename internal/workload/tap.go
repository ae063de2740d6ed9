package workload

import (
	"context"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/lattice"
	"github.com/jugbench/jugbench/jug"
)

// ThreeTap and SixTap are the families of more than two empty jugs with a tap.
var (
	ThreeTap = register(Family{
		Kind: "three-tap", place: 13, About: "three empty jugs and a tap, to measure an amount",
		Output: Count, Free: 3, From: Full,
		sizes: sizes{Quick: {10, 100}, Standard: {10, 100, 300}, Full: {10, 100, 300, 1000, LargestSearched, 1e12, jug.MaxCapacity}},
		count: byShape, draw: func(d *draw) (jug.Spec, bool) { return d.withTap(3) },
	})
	SixTap = register(Family{
		Kind: "six-tap", place: 14, About: "six empty jugs and a tap, to measure an amount",
		Output: Count, Free: 6, From: Full,
		sizes: sizes{Quick: {10}, Standard: {10, 100}, Full: {10, 100, 1000, LargestSearched, 1e12, jug.MaxCapacity}},
		count: byShape, draw: func(d *draw) (jug.Spec, bool) { return d.withTap(6) },
	})
)

// farthestOf is how many amounts a longest puzzle is picked from.
const farthestOf = 64

// withTap draws a largest jug and others of at least a fifth of it, and any
// amount, the farthest of some, or an odd one.
func (d *draw) withTap(n int) (jug.Spec, bool) {
	c := d.largest()
	jugs := []int64{c}
	for range n - 1 {
		jugs = append(jugs, d.between(max(1, c/5), c-1))
	}
	slices.Sort(jugs)
	if c < 2 || !coprime(jugs) {
		return jug.Spec{}, false
	}
	spec := jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: jug.Amount(d.between(1, c-1))}
	switch d.Shape {
	case Unsolvable:
		spec.Goal = jug.Amount(2*spec.Goal.Amount() - 1)
		double(jugs)
	case Longest:
		var farthest int64
		try := spec
		for range farthestOf {
			try.Goal = jug.Amount(d.between(1, c-1))
			r, err := lattice.Solver{}.Count(context.Background(), jug.Must(try), algorithms.Limits{})
			if err == nil && r.Moves > farthest {
				spec.Goal, farthest = try.Goal, r.Moves
			}
		}
	}
	return spec, true
}
