package diff

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// confidence is higher than a run's, since any one of many cells raises the alarm.
const confidence = 0.99

// confidenceOf returns that of each interval, among so many cells. A live cell that
// looks changed gets more rounds. A stored one cannot, so there the chance of a
// false alarm is divided among the cells, after Bonferroni.
func (d *Diff) confidenceOf(cells int) float64 {
	if d.Live {
		return confidence
	}
	return 1 - (1-confidence)/float64(cells)
}

// compareTimes gives each cell its row, and each solver its total.
func (d *Diff) compareTimes(pairs []pair, s *record.Settings) {
	bySolver := map[string][]pair{}
	few, unprobed := 0, 0
	d.confidence = d.confidenceOf(len(pairs))
	for _, p := range pairs {
		ratio := analysis.NoRatio
		if !d.Exact {
			ratio = d.ratio(p.after.Timing, p.before.Timing, p)
		}
		row := Row{p.before.Cell, p.before.Time.Value, p.after.Time.Value, ratio, Unclear}
		// Running out of time must not let a plain change pass.
		settled := !d.cutShort || d.whollyPast(ratio) || d.settled(s, p.before.CellResult, p.after.CellResult)
		if settled {
			row.Verdict = d.verdict(ratio)
		}
		d.Rows = append(d.Rows, row)
		if !settled {
			continue
		}
		if !ratio.Bounded() {
			few++
			continue
		}
		bySolver[p.before.Solver] = append(bySolver[p.before.Solver], p)
		if math.IsNaN(machineChange(p)) {
			unprobed++
		}
	}
	for _, solver := range slices.SortedFunc(maps.Keys(bySolver), catalog.Compare) {
		d.addTotal(solver, bySolver[solver])
	}
	if few > 0 && !d.Exact {
		d.note("Time is left out for %s with too few samples: it takes %d in each run.", units.Count(few, "cell"), analysis.LeastRounds)
	}
	if unprobed > 0 && !d.Live {
		d.note("For %s there is no telling whether the machine's speed changed: go test and programs record no probe.", units.Count(unprobed, "cell"))
	}
}

// addTotal takes each of a solver's cells as one pair of samples.
func (d *Diff) addTotal(solver string, pairs []pair) {
	if len(pairs) < 2 {
		return
	}
	var old, now analysis.Timing
	for i, p := range pairs {
		old.Ns, old.Rounds = append(old.Ns, p.before.Time.Value), append(old.Rounds, i)
		now.Ns, now.Rounds = append(now.Ns, p.after.Time.Value), append(now.Rounds, i)
	}
	ratio := d.ratio(now, old, pairs...)
	d.Totals = append(d.Totals, Total{solver, len(pairs), ratio, d.verdict(ratio)})
}

// ratio returns the new time over the old, for some cells.
//
// Two stored runs meet the machine at different speeds. So their interval is
// widened, to hold also after dividing by the change in the probe.
func (d *Diff) ratio(now, old analysis.Timing, cells ...pair) analysis.Ratio {
	r := analysis.CompareAt(now, old, d.confidence)
	if change := machineChange(cells...); !d.Live && !math.IsNaN(change) {
		r.Lo, r.Hi = min(r.Lo, r.Lo/change), max(r.Hi, r.Hi/change)
	}
	return r
}

// machineChange returns the new time of the probe over its old, while some cells
// were sampled. It is NaN if one of them has no probe.
func machineChange(cells ...pair) float64 {
	probe := func(c *analysis.CellStats) float64 {
		return analysis.Timing{Ns: c.Values(func(s record.Sample) float64 { return s.Probe })}.Time().Value
	}
	var changes []float64
	for _, p := range cells {
		changes = append(changes, probe(p.after)/probe(p.before))
	}
	return stat.GeometricMean(changes, nil)
}
