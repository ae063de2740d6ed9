package diff

import (
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// compareExactly compares all but time, and returns the cells that have a time
// in both runs.
func (d *Diff) compareExactly(before, after *record.Run) (timed []pair) {
	// go test prints a mean to a few figures, and that of allocations as a whole number.
	rounding, leastAllocs := 0.0, 0.5
	if before.Settings.Runnable() != after.Settings.Runnable() {
		rounding, leastAllocs = analysis.GoTestRounding, 1
	}
	missing, failing, unchecked := 0, 0, 0
	for _, old := range before.Sorted(catalog.Compare) {
		now := after.Cells[old.Cell]
		if now == nil || now.Process != old.Process {
			missing++
			if !d.AllowMissing {
				d.find(old, true, "it is missing from the new run (--allow-missing accepts that)")
			}
			continue
		}
		switch {
		case now.Status == record.OK && old.Status == record.OK:
			p := pair{analysis.NewCellStats(old), analysis.NewCellStats(now)}
			if !d.Live { // The rounds of two runs have nothing to do with each other.
				p.before.Timing.Rounds = nil
			}
			d.compareCounts(p, rounding)
			d.compareMemory(p, leastAllocs)
			timed = append(timed, p)
		case old.Status == record.OK || broken(now) && now.Status != old.Status:
			d.find(old, true, "it was %s, and is now %s: %s", old.Status, now.Status, now.Detail)
		case now.Status == record.OK:
			d.find(old, false, "it was %s, and is now ok", old.Status)
		case broken(now):
			failing++
		case now.Status == record.Unchecked:
			unchecked++
		}
	}
	for _, now := range after.Sorted(catalog.Compare) {
		if before.Cells[now.Cell] == nil && broken(now) {
			d.find(now, true, "it is new, and %s: %s", now.Status, now.Detail)
		}
	}
	if missing > 0 && d.AllowMissing {
		d.note("Missing from the new run: %s.", units.Count(missing, "cell"))
	}
	if failing > 0 {
		d.note("Wrong or crashed in both runs: %s.", units.Count(failing, "cell"))
	}
	if unchecked > 0 {
		d.note("Not run, for want of an answer to check against: %s.", units.Count(unchecked, "cell"))
	}
	return timed
}

func broken(c *record.CellResult) bool { return c.Status == record.Wrong || c.Status == record.Crashed }

func (d *Diff) find(c *record.CellResult, worse bool, format string, args ...any) {
	d.Findings = append(d.Findings, Finding{c.Cell, fmt.Sprintf(format, args...), worse})
}

func (d *Diff) compareCounts(p pair, rounding float64) {
	old, now := p.before, p.after
	compare := func(what string, was, is float64) {
		switch {
		case is > was*(1+rounding):
			d.find(old.CellResult, true, "more %s: %g, up from %g", what, is, was)
		case was > is*(1+rounding):
			d.find(old.CellResult, false, "fewer %s: %g, down from %g", what, is, was)
		}
	}
	compare("moves", old.Moves, now.Moves)
	compare("states", old.States, now.States)
	if now.Moves == old.Moves && now.Answers != old.Answers && now.Answers != "" && old.Answers != "" {
		d.find(old.CellResult, true, "more moves on some puzzle, though the mean does not show it")
	}
}

// Smaller changes than these, for one puzzle, are the runtime's or the system's.
const (
	leastBytes    = 7
	leastResident = 1 << 20
)

func (d *Diff) compareMemory(p pair, leastAllocs float64) {
	bytes := func(s record.Sample) float64 { return s.Bytes }
	allocs := func(s record.Sample) float64 { return s.Allocs }
	resident := func(s record.Sample) float64 { return s.Resident }
	switch {
	case !p.before.Process:
		d.compareAmount(p, bytes, leastBytes, units.Bytes, "more memory", "less memory")
		d.compareAmount(p, allocs, leastAllocs, units.Number, "more allocations", "fewer allocations")
	case !d.Exact:
		d.compareAmount(p, resident, leastResident, units.Bytes, "more memory", "less memory")
	}
}

// compareAmount wants the medians to differ by the threshold, and no sample of
// one run to reach the median of the other.
func (d *Diff) compareAmount(p pair, of func(record.Sample) float64, least float64, format func(float64) string, more, less string) {
	old, now := p.before.Values(of), p.after.Values(of)
	was, is := analysis.Median(old).Value, analysis.Median(now).Value
	above := func(high, low []float64) bool {
		a, b := analysis.Median(high).Value, analysis.Median(low).Value
		return a > b*(1+d.Threshold) && a > b+least && slices.Min(high) > b && slices.Max(low) < a
	}
	switch {
	case above(now, old):
		d.find(p.before.CellResult, true, "%s: %s, up from %s", more, format(is), format(was))
	case above(old, now):
		d.find(p.before.CellResult, false, "%s: %s, down from %s", less, format(is), format(was))
	}
}
