package diff

import (
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// An amount is a figure of a sample other than its time.
type amount struct {
	of         func(record.Sample) float64
	format     func(float64) string
	more, less string
	isMemory   bool
}

var (
	movesAmount    = amount{func(s record.Sample) float64 { return s.Moves }, units.Number, "more moves", "fewer moves", false}
	statesAmount   = amount{func(s record.Sample) float64 { return s.States }, units.Number, "more states", "fewer states", false}
	bytesAmount    = amount{func(s record.Sample) float64 { return s.Bytes }, units.Bytes, "more memory", "less memory", true}
	allocsAmount   = amount{func(s record.Sample) float64 { return s.Allocs }, units.Number, "more allocations", "fewer allocations", true}
	residentAmount = amount{func(s record.Sample) float64 { return s.Resident }, units.Bytes, "more memory", "less memory", true}
)

// amounts are those of a solver that is called, and not run as a process.
var amounts = []amount{movesAmount, statesAmount, bytesAmount, allocsAmount}

// Smaller changes than these, for one puzzle, are the runtime's or the system's.
const (
	leastBytes    = 7
	leastResident = 1 << 20
	// A call that allocates over [trial.HeavyBytes] is not made again to count its
	// allocations, so this many of them, in the mean, may be the runtime's own.
	leastHeavyAllocs = 4
)

func (d *Diff) compareMemory(p pair, leastAllocs float64) {
	if p.after.Bytes > trial.HeavyBytes {
		leastAllocs = leastHeavyAllocs
	}
	switch {
	case !p.before.Process && !d.otherBuilds:
		d.compareAmount(p, bytesAmount, leastBytes)
		d.compareAmount(p, allocsAmount, leastAllocs)
	case p.before.Process && !d.Exact && !d.apart:
		d.compareAmount(p, residentAmount, leastResident)
	}
}

// compareAmount wants a change past the threshold in most of the samples, taken in
// pairs. Now and then the runtime allocates during one.
func (d *Diff) compareAmount(p pair, a amount, least float64) {
	old, now := p.before.Values(a.of), p.after.Values(a.of)
	pairs := min(len(old), len(now))
	mostlyAbove := func(high, low []float64) bool {
		above := 0
		for i := range pairs {
			if high[i] > low[i]*d.highest() && high[i] > low[i]+least {
				above++
			}
		}
		return 2*above > pairs
	}
	was, is := analysis.Median(old), analysis.Median(now)
	switch {
	case mostlyAbove(now, old):
		d.findRise(p, a, was, is)
	case mostlyAbove(old, now):
		d.findFall(p, a, was, is)
	}
}

func (d *Diff) findRise(p pair, a amount, was, is float64) {
	d.find(p.before.CellResult, true, "%s: %s, up from %s", a.more, a.format(is), a.format(was))
}

func (d *Diff) findFall(p pair, a amount, was, is float64) {
	d.find(p.before.CellResult, false, "%s: %s, down from %s", a.less, a.format(is), a.format(was))
}
