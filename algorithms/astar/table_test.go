package astar

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// In every state, each bound must be 0 at a goal and fall by at most 1 with a
// move, and the table must be the sharper.
func TestTheBoundsAreConsistent(t *testing.T) {
	ctx, rng, sharper := context.Background(), rand.New(rand.NewPCG(6, 3)), 0
	for i := range 120 {
		spec := jug.Spec{Goal: jug.Amount(rng.Int64N(12))}
		for range 4 + i%2 {
			c := 1 + rng.Int64N(int64(24-i%2*12))
			spec.Jugs, spec.Start = append(spec.Jugs, c), append(spec.Start, rng.Int64N(c+1)*rng.Int64N(2))
		}
		p, m := jug.Must(spec), meter.New(ctx, algorithms.Limits{})
		g := combo.InAny(&p, p.Goal().Amount())
		var arithmetic combo.Bound
		var tabled table
		if arithmetic.Init(&p) != nil || tabled.fill(&m, &p, g) != nil {
			t.Fatalf("%v has no bound", p)
		}
		bounds := map[jug.State][2]int64{}
		for s := range naive.States(p) {
			moves, _ := arithmetic.Least(ctx, &s, &g, 0, new(combo.Recipe))
			bounds[s] = [2]int64{moves, tabled.least(&s)}
		}
		for s, here := range bounds {
			if here[0] > here[1] || p.Met(&s) != (here[1] == 0) {
				t.Fatalf("%v: the bounds at %v are %v", p, s, here)
			}
			if here[0] < here[1] {
				sharper++
			}
			for next := range naive.Successors(&p, s) {
				if there := bounds[next]; there[0] < here[0]-1 || there[1] < here[1]-1 {
					t.Fatalf("%v: from %v to %v the bounds go from %v to %v", p, s, next, here, there)
				}
			}
		}
	}
	if sharper == 0 {
		t.Error("the table was never the sharper")
	}
}
