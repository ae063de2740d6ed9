package combo

import (
	"math"
	"math/big"
	"testing"

	"github.com/jugbench/jugbench/internal/workload/naive"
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
