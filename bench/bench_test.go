package bench_test

import (
	"flag"
	"testing"

	"github.com/jugbench/jugbench/bench"
)

var suite = flag.String("suite", "", "the cells to measure: quick, standard, full or gate")

func BenchmarkSolve(b *testing.B) { bench.Run(b, *suite, bench.Solvers()...) }
