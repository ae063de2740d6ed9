package tokens_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/tokens"
	"github.com/jugbench/jugbench/bench"
)

func TestMain(m *testing.M) { bench.Main(m) }

// BenchmarkSolve times the solver on five jugs with a tap, to a state with two partly full jugs.
func BenchmarkSolve(b *testing.B) {
	bench.RunFamilies(b, []string{"five-tap"}, 100_000, tokens.Solver{})
}
