package combo

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/internal/naive"
	"github.com/jugbench/jugbench/jug"
)

// Package lattice holds the counts themselves to searches and to exact twins.

func TestWideEqualsBig(t *testing.T) {
	values := []int64{0, 1, -1, 7, -7, 1<<32 + 1, -1 << 32, 1e18, -1e18, math.MaxInt64, -math.MaxInt64}
	last := int64(len(values) - 1)
	for at := range naive.Tuples(0, last, last, last, last) {
		a, b, c, d := values[at[0]], values[at[1]], values[at[2]], values[at[3]]
		got := product(a, b).minus(product(c, d)).plus(product(c, 1))
		want := new(big.Int).Mul(big.NewInt(a), big.NewInt(b))
		want.Sub(want, new(big.Int).Mul(big.NewInt(c), big.NewInt(d-1)))
		rough, _ := want.Float64()
		if got.sign() != int64(want.Sign()) || math.Abs(got.float()-rough) > math.Abs(rough)*1e-15 {
			t.Fatalf("%d·%d − %d·(%d − 1): got %v, want %v", a, b, c, d, got, want)
		}
		if d > 0 {
			q, ok := got.floorDiv(d)
			want.Div(want, big.NewInt(d))
			if ok != want.IsInt64() || ok && q != want.Int64() {
				t.Fatalf("%v over %d: got %d, %v, want %v", got, d, q, ok, want)
			}
		}
	}
}

func TestOnlyATrueKernelIsSound(t *testing.T) {
	caps := []int64{503, 401, 307}
	for name, spoil := range map[string]func(*kernel){
		"a row off the lattice": func(k *kernel) { k.rows[0][0]++ },
		"a sublattice":          func(k *kernel) { k.add(&k.rows[1], 2, 1) },
		"a wrong unit":          func(k *kernel) { k.unit[2]-- },
	} {
		var k kernel
		if err := k.build(caps, 0); err != nil {
			t.Fatal(err)
		}
		spoil(&k)
		k.measure(&k.basis, &unweighted)
		if k.sound(caps, 0) {
			t.Errorf("%s passes", name)
		}
	}
}

func TestTheTableChangesNoCount(t *testing.T) {
	ctx, rng := context.Background(), rand.New(rand.NewPCG(8, 1))
	for i := range 200 {
		spec := jug.Spec{Supply: jug.Tap + jug.Supply(i%2), Goal: jug.Amount(0)}
		for range 4 + i%5 {
			c := 1 + rng.Int64N(1<<rng.IntN(12))
			spec.Jugs, spec.Start = append(spec.Jugs, c), append(spec.Start, [...]int64{0, c, rng.Int64N(c)}[rng.IntN(3)])
		}
		p, m := jug.Must(spec), meter.New(ctx, algorithms.Limits{})
		var plain Bound
		if err := plain.Init(&p); err != nil {
			t.Fatal(err)
		}
		tabled, start := plain, p.Start()
		if plain.TableSize(&p) == Never {
			continue
		}
		if err := tabled.Tabulate(&m, &p); err != nil {
			t.Fatal(err)
		}
		for range 10 {
			var r Recipe
			g := InAny(&p, rng.Int64N(min(p.Size(), p.Water())+1))
			want, _ := plain.Least(ctx, &start, g, 0, &r)
			if got, err := tabled.Least(ctx, &start, g, 0, &r); err != nil || got != want {
				t.Fatalf("%v for %+v: got %d, %v, want %d", p, g, got, err, want)
			}
		}
	}
}
