package diff

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// A pair is a cell's two versions.
type pair struct{ before, after *analysis.CellStats }

// confidence returns that of each of so many intervals, so that all of them hold
// together as often as one interval of a run does. That is Bonferroni's correction.
// Every look at a live comparison that goes on until it is settled is one more
// chance to err, so those count too.
func (d *Diff) confidence(intervals int) float64 {
	if d.sequential {
		intervals *= mostLooks
	}
	return 1 - (1-analysis.Confidence)/float64(intervals)
}

// compareTimes gives each cell its row, and each solver its total.
func (d *Diff) compareTimes(pairs []pair) {
	bySolver := map[string][]pair{}
	few, unprobed := 0, 0
	for _, p := range pairs {
		row := Row{p.before.Cell, p.before.Time.Value, p.after.Time.Value, analysis.NoRatio, Unclear}
		if !d.Exact && !d.apart {
			row.Ratio = d.ratio(d.confidence(len(pairs)), p)
			if row.Ratio.Bounded() {
				bySolver[row.Solver] = append(bySolver[row.Solver], p)
			} else {
				few++
			}
			if math.IsNaN(machineChange(p)) {
				unprobed++
			}
		}
		d.Rows = append(d.Rows, row)
	}
	for _, solver := range slices.SortedFunc(maps.Keys(bySolver), catalog.Compare) {
		ratio := d.ratio(d.confidence(len(bySolver)), bySolver[solver]...)
		// Any one solver can raise the alarm, but a pass needs all of them. So the upper end
		// needs no correction for their number. This is the intersection-union test.
		ratio.Hi = d.ratio(d.confidence(1), bySolver[solver]...).Hi
		d.Totals = append(d.Totals, Total{solver, len(bySolver[solver]), ratio, d.verdict(ratio)})
	}
	for i := range d.Rows {
		r := &d.Rows[i]
		r.Verdict = d.verdict(r.Ratio)
		// One slow cell among many is confirmed only by its solver's other cells, or by an
		// interval that lies wholly past the threshold.
		if r.Verdict == Slower && d.total(r.Solver).Verdict != Slower && r.Ratio.Lo <= d.highest() {
			r.Verdict = Unclear
		}
		if r.Verdict == Slower || d.total(r.Solver).Verdict == Slower {
			d.regressed = append(d.regressed, r.Solver)
		}
	}
	if few > 0 {
		d.note("There is no interval for %s with too few samples: it takes %d in each run.", units.Count(few, "cell"), analysis.LeastRounds)
	}
	if unprobed > 0 && !d.Live {
		d.note("For %s there is no telling whether the machine's speed changed: go test and programs record no probe.", units.Count(unprobed, "cell"))
	}
}

// ratio returns the new time over the old, for some cells together.
//
// Two stored runs meet the machine at different speeds. So their interval is
// widened, to hold also after dividing by the change in the probe.
func (d *Diff) ratio(confidence float64, cells ...pair) analysis.Ratio {
	var old, now []analysis.Timing
	for _, p := range cells {
		old, now = append(old, p.before.Timing), append(now, p.after.Timing)
	}
	r := analysis.Together(now, old, confidence)
	if change := machineChange(cells...); !d.Live && !math.IsNaN(change) {
		r.Lo, r.Hi = min(r.Lo, r.Lo/change), max(r.Hi, r.Hi/change)
	}
	return r
}

// machineChange returns the new time of the probe over its old, while some cells
// were sampled. It is NaN if one of them has no probe.
func machineChange(cells ...pair) float64 {
	probe := func(c *analysis.CellStats) float64 {
		return analysis.Timing{Ns: c.Values(func(s record.Sample) float64 { return s.Probe })}.Mean()
	}
	changes := lists.Map(cells, func(p pair) float64 { return probe(p.after) / probe(p.before) })
	return stat.GeometricMean(changes, nil)
}
