package diff

import (
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// compareExactly compares all but time, and returns the cells that have a time
// in both runs.
func (d *Diff) compareExactly(before, after *record.Run) (timed []pair) {
	// go test prints a mean to a few figures, and that of allocations as a whole number.
	rounding, leastAllocs := 0.0, 0.5
	if before.Settings.FromGoTest() != after.Settings.FromGoTest() {
		rounding, leastAllocs = analysis.GoTestRounding, 1
	}
	d.findBarred(after)
	missing, unchecked := 0, 0
	for _, old := range before.Sorted(catalog.Compare) {
		switch now := after.Cells[old.Cell]; {
		case now == nil && d.damaged: // Its lines may have been lost.
		case now == nil || now.Process != old.Process:
			missing++
			if !d.AllowMissing {
				d.find(old, true, "it is missing from the new run (--allow-missing accepts that)")
			}
		case now.Status.Bars():
		case now.Status == record.OK && old.Status == record.OK:
			// Rounds pair up if they were taken in turns, or if they had the same puzzles.
			if p, ok := newPair(old, now, d.Live || !before.FixedPuzzles() && !after.FixedPuzzles()); ok {
				timed = append(timed, p)
			}
		case now.Status == record.Unchecked: // That is the suite's limit, and no regression.
			unchecked++
			if old.Status == record.OK {
				d.incomplete = append(d.incomplete, old.Solver)
			}
		case old.Status == record.OK:
			d.find(old, true, "it was %s, and is now %s: %s", old.Status, now.Status, now.Detail)
		case now.Status == record.OK:
			d.find(old, false, "it was %s, and is now ok", old.Status)
		}
	}
	varying := varyingSolvers(before, after)
	for _, p := range timed {
		if p.before.Promise == record.Shortest && p.after.Promise == record.Valid {
			d.find(p.before.CellResult, false, "it no longer promises the fewest moves")
		}
		if varying[p.before.Solver] {
			d.compareVarying(p, d.confidence(len(timed)*len(amounts)))
		} else {
			d.compareCounts(p, rounding)
			d.compareMemory(p, leastAllocs)
		}
	}
	if missing > 0 && d.AllowMissing {
		d.note("Missing from the new run: %s.", units.Count(missing, "cell"))
	}
	if unchecked > 0 {
		d.note("Not run, for want of an answer to check against: %s.", units.Count(unchecked, "cell"))
	}
	return timed
}

// findBarred fails each solver of the new version that is wrong, crashes or keeps its answers,
// whatever the old one did. The reference answers may come from the new build, so its fault
// can make both look wrong. A fault that many cells have in common is listed once.
func (d *Diff) findBarred(after *record.Run) {
	type fault struct {
		solver string
		detail record.Detail
	}
	listed := map[fault]bool{}
	for _, now := range after.Sorted(catalog.Compare) {
		if f := (fault{now.Solver, now.Detail}); now.Status.Bars() && !listed[f] {
			listed[f] = true
			d.find(now, true, "it is now %s: %s", now.Status, now.Detail)
		}
	}
}

// newPair returns a cell's two versions. If their rounds pair up, only those that
// both have count, and it reports whether there are any.
func newPair(old, now *record.CellResult, paired bool) (pair, bool) {
	stats := func(c, other *record.CellResult) *analysis.CellStats {
		shared := *c
		shared.Samples = lists.Where(c.Samples, func(s record.Sample) bool { return !paired || other.Sample(s.Round) != nil })
		stats := analysis.NewCellStats(&shared)
		if !paired {
			stats.Timing.Rounds = nil
		}
		return stats
	}
	p := pair{stats(old, now), stats(now, old)}
	return p, len(p.before.Samples) > 0
}

func (d *Diff) find(c *record.CellResult, worse bool, format string, args ...any) {
	d.Findings = append(d.Findings, Finding{c.Cell, fmt.Sprintf(format, args...), worse})
	if worse {
		d.regressed = append(d.regressed, c.Solver)
	}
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
	sameMoves := func(a, b record.Sample) bool { return slices.Equal(a.Each.Moves, b.Each.Moves) }
	otherRows := old.Timing.Rounds != nil && !slices.EqualFunc(old.Samples, now.Samples, sameMoves)
	otherDigest := now.Answers != old.Answers && now.Answers != "" && old.Answers != ""
	if now.Moves == old.Moves && (otherRows || otherDigest) {
		d.find(old.CellResult, true, "more moves on some puzzle, though the mean does not show it")
	}
}
