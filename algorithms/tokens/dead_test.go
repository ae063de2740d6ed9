package tokens

import (
	"math/rand/v2"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// Each node differs from the one before in one field, and the values are at the ends of their ranges.
func TestDeadEndsEqualAMap(t *testing.T) {
	const mostDebt = 1<<22 - 1
	for _, size := range []int64{15, 16, 100_000, jug.MaxCapacity} {
		p := jug.Must(jug.Spec{Jugs: []int64{size, size, size}, Supply: jug.Tap, Goal: jug.Exactly(1, 2, 0)})
		target, m := newTarget(&p, p.Goal().State()), meter.New(t.Context(), algorithms.Limits{})
		amounts, debts := []int64{0, size / 2, size}, []int32{-mostDebt, -1, 1<<16 - 1, mostDebt}
		rng, n := rand.New(rand.NewPCG(4, 5)), node{target: &target}
		var dead deadEnds
		plain := map[node]int64{}
		for range 50_000 {
			switch v := &n.vessels[rng.IntN(3)]; rng.IntN(3) {
			case 0:
				v.held = amounts[rng.IntN(len(amounts))]
			case 1:
				v.colour = int8(rng.IntN(4)) + none
			default:
				v.owed[1+rng.IntN(2)] = debts[rng.IntN(len(debts))]
			}
			left := 1 + rng.Int64N(4)
			if got, want := dead.has(&n, left), left <= plain[n]; got != want {
				t.Fatalf("size %d, %v with %d moves left: got %v", size, n.vessels[:3], left, got)
			}
			if left > plain[n] {
				plain[n] = left
				if err := dead.add(&m, &n, left); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
