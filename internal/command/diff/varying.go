package diff

import (
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// varyingSolvers returns the solvers whose moves or states differ from call to call, in either run.
func varyingSolvers(before, after *record.Run) map[string]bool {
	varying := map[string]bool{}
	for _, run := range []*record.Run{before, after} {
		for _, c := range run.Cells {
			varying[c.Solver] = varying[c.Solver] || c.Varies
		}
	}
	return varying
}

// An amount is a figure of a sample that is exact for most solvers.
type amount struct {
	of         func(record.Sample) float64
	format     func(float64) string
	more, less string
	isMemory   bool
}

var amounts = []amount{
	{func(s record.Sample) float64 { return s.Moves }, units.Number, "more moves", "fewer moves", false},
	{func(s record.Sample) float64 { return s.States }, units.Number, "more states", "fewer states", false},
	{func(s record.Sample) float64 { return s.Bytes }, units.Bytes, "more memory", "less memory", true},
	{func(s record.Sample) float64 { return s.Allocs }, units.Number, "more allocations", "fewer allocations", true},
}

// compareVarying compares the amounts of a solver that varies. They are as noisy as its
// time, so a change must be past the threshold, and have an interval that excludes 1.
func (d *Diff) compareVarying(p pair, confidence float64) {
	for _, a := range amounts {
		if a.isMemory && d.otherBuilds {
			continue
		}
		old, now := a.samples(p.before), a.samples(p.after)
		ratio := analysis.CompareAt(now, old, confidence)
		was, is := a.format(old.Time().Value-1), a.format(now.Time().Value-1)
		switch d.verdict(ratio) {
		case Slower:
			d.find(p.before.CellResult, true, "%s: %s, up from %s", a.more, is, was)
		case Faster:
			d.find(p.before.CellResult, false, "%s: %s, down from %s", a.less, is, was)
		}
	}
	if len(p.before.Samples) < analysis.LeastRounds || len(p.after.Samples) < analysis.LeastRounds {
		d.incomplete = append(d.incomplete, p.before.Solver)
	}
}

// samples returns a cell's amounts, each with 1 added, since a ratio cannot have a zero in it.
func (a amount) samples(c *analysis.CellStats) analysis.Timing {
	t := analysis.Timing{Rounds: c.Timing.Rounds}
	for _, s := range c.Samples {
		t.Ns = append(t.Ns, a.of(s)+1)
	}
	return t
}
