package billiard

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

func Example() {
	p := jug.Must(jug.Spec{Jugs: []int64{177, 355, 530}, Goal: jug.Exactly(18, 0, 512)})
	r, err := Solver{}.Count(context.Background(), p, algorithms.Limits{})
	fmt.Println(r.Moves, err)
	// Output: 108 <nil>
}

func TestSolver(t *testing.T) { solvertest.RunAll(t, Solver{}) }

func TestEveryPuzzleUpToEight(t *testing.T) {
	for first := int64(1); first <= 8; first++ {
		t.Run(fmt.Sprint(first), func(t *testing.T) {
			t.Parallel()
			for others := range naive.Tuples(1, 8, 8) {
				jugs := []int64{first, others[0], others[1]}
				for start := range naive.Tuples(0, jugs...) {
					for p, fewest := range naive.Goals(jug.Spec{Jugs: jugs, Start: start}) {
						if err := solvertest.Check(Solver{}, p, fewest); err != nil {
							t.Fatal(err)
						}
					}
				}
			}
		})
	}
}

func TestKnownCounts(t *testing.T) {
	for _, c := range []struct{ a, b, c, first, goal, fewest int64 }{
		{170, 181, 375, 0, 150, 246},
		{177, 355, 530, 0, 18, 108},
		{64877, 45222, 119128, 0, 27822, 104911},
		{41080, 49559, 90638, 0, 38208, 60330},
		{243436723983696245, 408283875667902528, 690681120491546714, 0, 164554667360494017, 434632604480042955},
		{452830137936404617, 473182521111043070, 926012659047447685, 0, 181093515507824409, 382977053756896793},
		{49947, 29111, 79054, 2, 12104, 22845},
		{461761907248665555, 220925143935467215, 682687051184132766, 2, 174898921411440073, 128223866935991267},
	} {
		p := jug.Must(jug.Spec{
			Jugs: []int64{c.a, c.b, c.c}, Start: []int64{c.first, 0, c.c}, Goal: jug.Exactly(c.goal, 0, c.c+c.first-c.goal),
		})
		if err := solvertest.Check(Solver{}, p, c.fewest); err != nil {
			t.Error(err)
		}
		if n := testing.AllocsPerRun(5, func() { _, _ = Solver{}.Count(context.Background(), p, algorithms.Limits{}) }); n != 0 {
			t.Errorf("%v: %v allocations", p, n)
		}
	}
}

// The polygons range from barely cut parallelograms to fat hexagons.
func TestSeededAgainstSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range 1500 {
		size := int64(50) << (i % 7)
		if i%100 == 0 {
			size = 50_000
		}
		a, b := 2+rng.Int64N(size), 2+rng.Int64N(size)
		cut := func() int64 { return rng.Int64N(min(a, b, 1<<rng.IntN(12))) }
		water := a + b - cut()
		c := water - cut()
		spec := jug.Spec{Jugs: []int64{a, b, c}, Start: []int64{water - c, 0, c}}
		if i%2 == 0 {
			x := rng.Int64N(a + 1)
			y := min(b, max(water-x-c, rng.Int64N(water-x+1)))
			spec.Start = []int64{x, y, water - x - y}
		}
		v := rng.Int64N(a)
		spec.Goal = []jug.Goal{jug.Amount(v), jug.AmountIn(v, 1+i%3), jug.Exactly(v, 0, water-v), jug.Halves()}[rng.IntN(4)]
		p := jug.Must(spec)
		fewest, _ := naive.Fewest(p, new(math.MaxInt))
		if err := solvertest.Check(Solver{}, p, fewest); err != nil {
			t.Fatal(err)
		}
	}
}

func TestHugeAgainstEuclid(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for i := range 4000 {
		draw := func() int64 { return jug.MaxCapacity - rng.Int64N(min(int64(1)<<rng.IntN(61), jug.MaxCapacity-2)) }
		spec := jug.Spec{Jugs: []int64{draw(), draw()}}
		if a, b := spec.Jugs[0]/2, spec.Jugs[1]/2; i%2 == 0 {
			spec.Jugs = []int64{a, a + b, b}
		}
		v := rng.Int64N(spec.Jugs[0])
		spec.Goal = []jug.Goal{jug.Amount(v), jug.AmountIn(v, 1), jug.AmountIn(v, 2)}[i%3]
		p := jug.Must(spec)
		want, err := euclid.Solver{}.Count(context.Background(), p, algorithms.Limits{})
		if !want.Solvable {
			want.Moves = solvertest.NoPlan
		}
		if err == nil {
			err = solvertest.Check(Solver{}, p, want.Moves)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
