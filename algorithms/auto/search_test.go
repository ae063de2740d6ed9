package auto

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/jug"
)

func TestSharesFitTheLimitAndNeverShrink(t *testing.T) {
	for size := int64(10); size < 1e7; size *= 3 {
		for _, goal := range []jug.Goal{jug.Amount(1), jug.Exactly(1, 2, size-3, 0)} {
			p := jug.Must(jug.Spec{Jugs: []int64{size / 3, size / 2, size, size - 1}, Goal: goal})
			var before [4]attempt
			for limit := int64(1); limit < 1<<46; limit += limit/50 + 1 {
				attempts, _ := share(&p, limit)
				var total int64
				for i, a := range attempts {
					total += a.memory
					if a.memory < before[i].memory {
						t.Fatalf("%v: at a limit of %d the shares go from %v to %v", p, limit, before, attempts)
					}
				}
				if total > limit {
					t.Fatalf("%v: the shares %v pass the limit of %d", p, attempts, limit)
				}
				before = attempts
			}
		}
	}
}

// The large jug stands in for a tap, which leaves three small jugs. tokens needs thousands of nodes for them.
func TestThreeSmallJugsGoToABitset(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{5, 5, 9, 27}, Goal: jug.Exactly(2, 2, 0, 23)})
	if r, err := (Solver{}).Count(t.Context(), p, algorithms.Limits{}); err != nil || r.Moves != 21 || r.States > 6*6*10 {
		t.Errorf("got %+v, %v", r, err)
	}
}
