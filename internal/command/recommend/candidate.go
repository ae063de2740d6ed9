package recommend

import (
	"maps"
	"math"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
)

// evidence is all that is known of the solvers. A stored run has only its analysis.
type evidence struct {
	*analysis.Analysis
	live bool // it is being measured now
	// promises has the least that each solver promises for any puzzle of the log.
	promises map[string]algorithms.Guarantee
	passes   map[string]*pass
	// hopeful keeps a solver in the running until it is surely too slow.
	hopeful bool
}

// These are the failures that no cell has as its status.
const (
	unfinished record.Status = "unfinished"
	unmeasured record.Status = "not measured"
	outpaced   record.Status = "slower"
)

// A candidate is a solver's showing on a workload.
type candidate struct {
	solver  string
	timing  analysis.Timing
	weight  float64 // that of the parts which the timing is of
	hasTime bool    // for every part
	tally
	verified bool // its tally is that of a pass over the log
	// latency is the time that the needs are held against: the worst, or the percentile.
	latency float64
	// failure is why it gave no answer to some puzzle, or "".
	failure record.Status
	detail  record.Detail
	open    bool // the failure is a limit of the measurement, and not one of the needs
	// These are the needs that it misses. With tooLarge, enoughMemory is a limit that would do.
	notShortest, tooSlow, tooLarge bool
	enoughMemory                   float64
}

func (c *candidate) misses() bool { return c.notShortest || c.tooSlow || c.tooLarge }
func (c *candidate) fits() bool   { return c.failure == "" && !c.misses() }

// assess holds a solver to a question.
func (e evidence) assess(q question, solver string) *candidate {
	c := &candidate{solver: solver}
	promise, promised := e.promises[solver]
	shortest := !promised || promise == algorithms.Shortest
	var timings []analysis.Timing
	var weights []float64
	for _, p := range q.parts {
		var cell *analysis.CellStats
		if comparison := e.Comparison(p.Task, false); comparison != nil {
			cell = comparison.Cell(solver)
		}
		switch {
		case cell != nil && cell.OK():
			c.addCell(cell, p.weight)
			if p.weight > 0 {
				timings, weights = append(timings, cell.Timing), append(weights, p.weight)
				c.weight += p.weight
			}
		case cell != nil:
			c.failure, c.detail = cell.Status, cell.Detail
		case c.failure == "" && e.live:
			c.failure, c.detail.Cause = unfinished, "it was stopped, to leave time for the others"
		case c.failure == "":
			c.failure, c.detail.Cause = unmeasured, "it has no time for some of this workload"
		}
		shortest = shortest && (cell == nil || cell.Shortest)
	}
	c.timing, c.hasTime = analysis.Mix(timings, weights), c.failure == ""
	if p := e.passes[solver]; p != nil {
		c.addPass(p)
	}
	if promised && promise == algorithms.Unsupported {
		c.failure = record.Unsupported
	}
	for _, cell := range e.Cells {
		if cell.Solver == solver && cell.Status.Bars() {
			c.failure, c.detail.Cause = cell.Status, cell.Detail.Cause+", on "+cell.Task.String()
		}
	}
	c.notShortest = q.Shortest && !shortest
	c.holdTo(q.Needs)
	// A sample's percentile is only an estimate, and its worst may be noise if it is near the limit.
	if !c.verified && (e.hopeful || c.failure != "") {
		c.tooSlow = q.forAll() && q.late(c.worstNs/headroom)
	}
	c.open = !c.misses() && c.metOurLimit(q.Needs, &e.Settings)
	return c
}

// addPass puts what a pass has found in place of the sample's figures.
func (c *candidate) addPass(p *pass) {
	if sample := c.tally; p.timed > 0 {
		c.tally, c.verified = p.tally, true
		c.maxBytes = max(p.maxBytes, sample.maxBytes)
		if !p.whole && sample.worstNs > p.worstNs {
			c.worstNs, c.standout = sample.worstNs, nil
		}
	}
	if p.failure != nil {
		c.failure, c.detail = p.failure.Status, p.failure.Detail
	}
}

// holdTo holds the candidate's tally to the limits.
func (c *candidate) holdTo(n Needs) {
	const roundingRoom = 1.01 // keeps a size that is written to three figures above the true one
	c.latency = c.worstNs
	if !n.forAll() {
		c.latency = c.percentile(n.share())
	}
	c.tooSlow, c.tooLarge, c.enoughMemory = n.late(c.latency), n.large(c.maxBytes), roundingRoom*c.maxBytes
}

// metOurLimit reports whether the failure is one that the needs might have allowed.
func (c *candidate) metOurLimit(n Needs, limits *record.Settings) bool {
	switch c.failure {
	case record.Timeout:
		return n.MaxLatency == 0 || !n.forAll() || n.MaxLatency > limits.TimeLimit
	case record.Memory:
		return n.MaxMemory == 0 || n.MaxMemory > limits.MemoryLimit
	}
	return c.failure == unfinished || c.failure == record.Unchecked
}

// distance is the factor by which the needs would have to change to admit the candidate.
func (c *candidate) distance(n Needs) float64 {
	factor := 1.0
	if c.notShortest { // To give up the fewest moves is more than any change of a limit.
		factor = math.MaxFloat32
	}
	if c.tooSlow {
		factor *= c.latency / float64(n.MaxLatency)
	}
	if c.tooLarge {
		factor *= c.enoughMemory / float64(n.MaxMemory)
	}
	return factor
}

// A tally sums up a solver's rows. A figure is NaN if a stored run did not record it.
type tally struct {
	timed, late       int
	worstNs, maxBytes float64
	// standout is the slowest puzzle, if it stood out from the rest when timed again.
	standout *Entry
	// counts says how many puzzles took each time. Only their proportions matter.
	counts map[float64]int
}

func (t *tally) count(ns float64, puzzles int) {
	if t.counts == nil {
		t.counts = map[float64]int{}
	}
	t.counts[ns] += puzzles
}

// addCell takes the rows of a cell, which stand for so many puzzles of the workload.
func (t *tally) addCell(cell *analysis.CellStats, weight float64) {
	const resolution = 10_000 // of a row's share, which is kept as a whole number
	for row := range cell.Rows() {
		t.count(row.Ns, int(math.Ceil(resolution*max(1, weight)/float64(cell.Puzzles))))
	}
	t.worstNs, t.maxBytes = max(t.worstNs, cell.MaxNs), max(t.maxBytes, cell.MaxBytes)
	if first := cell.Samples[0].Draw; first != nil && first.Round == 0 { // Every round has the same puzzles.
		t.timed += len(first.Puzzles)
	} else {
		t.timed += cell.Puzzles
	}
}

// percentile returns the least time within which a share of the puzzles were solved.
func (t *tally) percentile(share float64) float64 {
	total := 0
	for _, count := range t.counts {
		total += count
	}
	rank := analysis.NearestRank(share, total)
	for _, ns := range slices.Sorted(maps.Keys(t.counts)) {
		if rank -= t.counts[ns]; rank <= 0 {
			return min(ns, t.worstNs)
		}
	}
	return math.NaN()
}

// roundUp adds under 1% to a time, so that a log of any length has few different
// ones. It never takes a time past the latency limit.
func roundUp(ns float64, n Needs) float64 {
	const steps = 256
	fraction, exponent := math.Frexp(ns)
	rounded := math.Ldexp(math.Ceil(fraction*steps)/steps, exponent)
	if n.late(rounded) && !n.late(ns) {
		return float64(n.MaxLatency)
	}
	return rounded
}
