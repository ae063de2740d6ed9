package bench_test

import (
	"flag"
	"testing"

	"github.com/jugbench/jugbench/bench"
)

var (
	suite = flag.String("suite", "", "the cells to measure: quick, standard, full or gate")
	seed  = flag.Uint64("seed", 1, "the seed of the puzzles")
)

func BenchmarkSolve(b *testing.B) { bench.RunSeed(b, *suite, *seed, bench.Solvers()...) }
