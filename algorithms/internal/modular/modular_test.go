package modular

import (
	"fmt"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

func TestBlocksEqualTheWalk(t *testing.T) {
	for jugs := range naive.Tuples(1, 40, 40) {
		w := classic.Walk{Source: jugs[0], Target: jugs[1], Fill: 1, Empty: 2, Pour: 3}
		_, period, _ := invert(uint64(slices.Max(jugs)), uint64(slices.Min(jugs)))
		for w.Moves = range 2*int64(period) - 1 {
			if got, want := (&blocks{w}).AppendTo(nil), slices.Collect(w.All()); !slices.Equal(got, want) {
				t.Fatalf("%+v: got %d, want %d", w, got, want)
			}
		}
	}
}

// BenchmarkAppend compares the two ways to write short plans.
func BenchmarkAppend(b *testing.B) {
	tuning.Only(b)
	for _, moves := range []int64{fewMoves / 2, fewMoves, 2 * fewMoves} {
		w := classic.Walk{Source: 1009, Target: 641, Moves: moves, Fill: 1, Empty: 2, Pour: 3}
		want := slices.Collect(w.All())
		for i, plan := range []jug.Plan{&w, &blocks{w}} {
			b.Run(fmt.Sprintf("moves=%d/by=%s", moves, []string{"walking", "copying"}[i]), func(b *testing.B) {
				var out []jug.Move
				for b.Loop() {
					out = plan.AppendTo(out[:0])
				}
				if !slices.Equal(out, want) {
					b.Fatalf("got %d, want %d", out, want)
				}
			})
		}
	}
}
