package recommend

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
)

// tallyOf makes up a tally of different puzzles. A time of +Inf stands for no answer.
func tallyOf(n Needs, times ...float64) *tally {
	t := &tally{}
	for i, ns := range times {
		o := outcome{item: &item{Entry: entry(i + 1), weight: 1, standsFor: 1}, ns: ns}
		if math.IsInf(ns, 1) {
			o.ns, o.noAnswer = 1e9, &worker.Failure{Status: record.Timeout}
		}
		t.add(o, n)
	}
	return t
}

func TestOnlyAPuzzleThatStandsOutIsNamed(t *testing.T) {
	for _, times := range [][]float64{{100, 140, 120}, {100, 200, 190}} {
		if slowest := tallyOf(Needs{}, times...).standout(); slowest != nil {
			t.Errorf("%v: it names %s", times, slowest.name())
		}
	}
	if slowest := tallyOf(Needs{}, 100, 200, 120).standout(); slowest == nil || slowest.Line != 2 {
		t.Errorf("it names %v", slowest)
	}
}

func TestPercentilesAgreeWithSorting(t *testing.T) {
	const limit = 1001
	random := rand.New(rand.NewPCG(1, 0))
	times := make([]float64, 500)
	for i := range times {
		times[i] = 1000 * math.Exp(random.NormFloat64()/20)
	}
	times[7], times[300] = math.Inf(1), math.Inf(1)
	all := tallyOf(Needs{MaxLatency: limit}, times...)
	slices.Sort(times)
	for i, want := range times {
		if got := all.percentile(float64(i+1) / 500); got < want || got > 1.01*want || (got > limit) != (want > limit) {
			t.Fatalf("rank %d: got %v, want %v", i+1, got, want)
		}
	}
}
