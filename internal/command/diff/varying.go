package diff

import (
	"github.com/jugbench/jugbench/internal/analysis"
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

// compareVarying compares the amounts of a solver that varies. They are as noisy as its
// time, so a change must be past the threshold, and have an interval that excludes 1.
func (d *Diff) compareVarying(p pair, confidence float64) {
	for _, a := range amounts {
		if a.isMemory && d.otherBuilds {
			continue
		}
		old, now := a.samples(p.before), a.samples(p.after)
		ratio := analysis.CompareAt(now, old, confidence)
		was, is := old.Mean()-1, now.Mean()-1
		switch d.verdict(ratio) {
		case Slower:
			d.findRise(p, a, was, is)
		case Faster:
			d.findFall(p, a, was, is)
		case Unclear:
			if d.looksWorse(ratio, d.sequential) {
				d.openAmounts = append(d.openAmounts, p.before.Cell)
				d.note("%v may have %s: %v as much.", p.before.Cell, a.more, ratio)
			}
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
