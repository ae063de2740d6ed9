package combo

import (
	"context"
	"errors"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/internal/workload/naive"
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

// plainList tries every combination within the limit, and returns their costs.
func plainList(jugs []int64, part Part, limit int64) map[Combination]int64 {
	costs := map[Combination]int64{}
	for x := range naive.Tuples(-limit, slices.Repeat([]int64{limit + 1}, len(jugs))...) {
		var c Combination
		var sum, cost int64
		for i, jugfuls := range x {
			c[i], sum, cost = jugfuls, sum+jugfuls*jugs[i], cost+max(jugfuls, -jugfuls)
			switch own, dealt := part.Own.Has(i), part.Dealt.Has(i); {
			case own && !dealt && jugfuls > 0:
				cost--
			case dealt && !own && jugfuls >= 0:
				cost++
			}
		}
		if sum == part.Amount && cost <= limit {
			costs[c] = cost
		}
	}
	return costs
}

func TestListEqualsTryingEverything(t *testing.T) {
	ctx, rng := context.Background(), rand.New(rand.NewPCG(13, 1))
	for i := range 600 {
		jugs := make([]int64, 2+i%3)
		for x := range jugs {
			jugs[x] = 1 + rng.Int64N(30)
		}
		p := jug.Must(jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: jug.Amount(0)})
		sets := 1 << len(jugs)
		part := Part{Amount: rng.Int64N(80) - 40, Own: Jugs(1 << rng.IntN(len(jugs)+1) % sets), Dealt: Jugs(rng.IntN(sets))}
		limit := rng.Int64N(7)
		var b Bound
		got, want := map[Combination]int64{}, plainList(jugs, part, limit)
		err := errors.Join(b.Init(&p), b.List(ctx, part, limit, Listing{
			Step:  func() error { return nil },
			Found: func(x Combination, cost int64) error { got[x] = cost; return nil },
		}))
		if err != nil || !maps.Equal(got, want) {
			t.Fatalf("%+v of %v: got %v, %v, want %v", part, jugs, got, err, want)
		}
		if len(want) == 0 {
			continue
		}
		x, cost, err := b.Cheapest(ctx, part)
		if listed, ok := want[x]; err != nil || !ok || listed != cost || cost != slices.Min(slices.Collect(maps.Values(want))) {
			t.Fatalf("%+v of %v: the cheapest is %v at %d, %v, among %v", part, jugs, x, cost, err, want)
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

func TestQuotientEqualsBig(t *testing.T) {
	values := []int64{0, 1, 7, -7, 1<<32 + 1, 1e18, -1e18, 1 << 60}
	last := int64(len(values) - 1)
	for at := range naive.Tuples(0, last, last, last, last) {
		a, b, c, d := values[at[0]], values[at[1]], values[at[2]], values[at[3]]
		want := new(big.Int).Mul(big.NewInt(a), big.NewInt(b))
		if want.Add(want, big.NewInt(c)); a < 0 || b < 0 || d <= 0 || want.Sign() < 0 {
			continue
		}
		if !want.Div(want, big.NewInt(d)).IsInt64() {
			want.SetInt64(math.MaxInt64)
		}
		if got := Quotient(a, b, c, d); got != want.Int64() {
			t.Fatalf("(%d·%d + %d)/%d: got %d, want %v", a, b, c, d, got, want)
		}
	}
}
