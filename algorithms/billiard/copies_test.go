package billiard

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// bothPlans returns the plan that copies and its twin that rolls, however short
// the walk. They are nil if the puzzle has no walk.
func bothPlans(p jug.Puzzle) (copied *longPlan, rolled *plan) {
	t := newTable(&p)
	var o opening
	if _, near := o.list(&p, &t, nil); near {
		return nil, nil
	}
	r, found := shortestWalk(&p, &t, &o)
	if !found {
		return nil, nil
	}
	copied = newLongPlan(&p, &t, &o, r)
	return copied, &copied.plan
}

// sameWalk compares the two plans, and returns 1 if there was a walk to compare.
func sameWalk(t *testing.T, p jug.Puzzle) int {
	t.Helper()
	const longest = 1 << 20
	copied, rolled := bothPlans(p)
	if copied == nil || copied.Len() > longest {
		return 0
	}
	if !slices.Equal(copied.AppendTo([]jug.Move{1}), rolled.AppendTo([]jug.Move{1})) {
		t.Fatalf("%v: the copied plan is not the rolled one", p)
	}
	crowded := copier{out: make([]jug.Move, copied.bounces)}
	crowded.words = int32(len(crowded.dictionary)) - 2
	crowded.writeWalk(copied)
	if !slices.Equal(crowded.out, rolled.AppendTo(nil)[rolled.opened:]) {
		t.Fatalf("%v: the plan differs when the dictionary overflows", p)
	}
	return 1
}

func TestCopiesOnEverySmallPuzzle(t *testing.T) {
	walks := 0
	for jugs := range naive.Tuples(3, 9, 9, 9) {
		for start := range naive.Tuples(0, jugs...) {
			for amount := int64(1); amount < jugs[0]; amount++ {
				walks += sameWalk(t, jug.Must(jug.Spec{Jugs: jugs, Start: start, Goal: jug.AmountIn(amount, 1)}))
			}
		}
	}
	if walks < 10_000 {
		t.Errorf("only %d walks were compared", walks)
	}
}

// Each goal is where a ball is after some bounces, so that huge jugs have walks
// that fit in memory too. The jugs include tiny and nearly equal ones.
func TestCopiesOnSeededPuzzles(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	upTo := func(n int64) int64 { return rng.Int64N(min(n, 1<<rng.IntN(60))) }
	long := 0
	for i := range 3000 {
		size := int64(16) << rng.IntN(54)
		a := 2 + rng.Int64N(size)
		b := []int64{2 + rng.Int64N(size), 2 + upTo(size), a + upTo(size)}[i%3]
		water := a + b - upTo(min(a, b))
		x := rng.Int64N(min(a, water-b+1))
		spec := jug.Spec{Jugs: []int64{a, b, water - upTo(min(a, b))}, Start: []int64{x, b, water - b - x}, Goal: jug.Amount(0)}
		if i%4 == 0 {
			spec.Jugs, spec.Start = spec.Jugs[:2], spec.Start[:2]
		}
		p, err := jug.New(spec)
		if err != nil {
			continue
		}
		table := newTable(&p)
		var ahead plan
		ahead.set(&table, &opening{nodes: [25]node{{held: table.start}}}, route{bounces: 1 + rng.Int64N(1<<15), backward: i%2 == 0})
		replay := jug.NewReplay(p)
		for m := range ahead.All() {
			if err := replay.Do(m); err != nil {
				t.Fatal(err)
			}
		}
		end := replay.State()
		spec.Goal = jug.Exactly(end[:p.Jugs()]...)
		p = jug.Must(spec)
		if copied, _ := bothPlans(p); sameWalk(t, p) > 0 && copied.bounces >= fewBounces {
			long++
		}
	}
	if long < 500 {
		t.Errorf("only %d long walks were compared", long)
	}
}

// BenchmarkAppend shows the length from which copying pays.
func BenchmarkAppend(b *testing.B) {
	tuning.Only(b)
	for size := int64(256); size <= 16384; size *= 2 {
		x, y := size*38/100|1, size*62/100
		var longest *longPlan
		for amount := int64(1); amount < x; amount++ {
			p := jug.Must(jug.Spec{Jugs: []int64{x, y, x + y - 1}, Goal: jug.Exactly(amount, 0, x+y-1-amount)})
			if copied, _ := bothPlans(p); copied != nil && (longest == nil || copied.Len() > longest.Len()) {
				longest = copied
			}
		}
		want := slices.Collect(longest.All())
		for name, plan := range map[string]jug.Plan{"rolled": &longest.plan, "copied": longest} {
			b.Run(fmt.Sprintf("moves=%d/%s", len(want), name), func(b *testing.B) {
				var got []jug.Move
				for b.Loop() {
					got = plan.AppendTo(got[:0])
				}
				if !slices.Equal(got, want) {
					b.Fatal("the plan differs")
				}
			})
		}
	}
}
