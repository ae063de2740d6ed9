package stress

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
)

// allowed is each judge's statement, written plainly.
var allowed = map[judge.Format]func(size, x, y, z int64) bool{
	judge.HDU1495:  func(s, n, y, z int64) bool { return 0 < n && n < s && y == 0 && z == 0 },
	judge.BOJ14867: func(b, a, c, d int64) bool { return 0 < a && a < b && c <= a && d <= b },
	judge.Comoara2: func(c, a, m, z int64) bool {
		gcd := a
		for rest := c; rest != 0; {
			gcd, rest = rest, gcd%rest
		}
		return 0 < a && a < c-a && 0 <= m && m <= c && m%gcd == 0 && z == 0
	},
}

func TestInputsAreTheJudgesOwn(t *testing.T) {
	for format, allows := range allowed {
		var want []input
		for i := range int64(10_000) {
			if in := (input{i / 1000, i / 100 % 10, i / 10 % 10, i % 10}); allows(in[0], in[1], in[2], in[3]) {
				want = append(want, in)
			}
		}
		p, r := problem{workload.Judged(format)}, rand.New(rand.NewPCG(1, 2))
		if got := slices.Collect(p.inOrder(9)); !slices.Equal(got, want) {
			t.Errorf("%s: got %d inputs in order, want %d", format, len(got), len(want))
		}
		for range 200 {
			first := p.random(r, 100)
			for _, in := range append(p.smaller(r, first), first) {
				if !allows(in[0], in[1], in[2], in[3]) || compare(in, first) > 0 || in[0] > 100 {
					t.Fatalf("%s: got %v from %v", format, in, first)
				}
			}
		}
	}
}
