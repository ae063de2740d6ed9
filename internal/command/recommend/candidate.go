package recommend

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// evidence is all that has been measured. A stored run has no log and no audits.
type evidence struct {
	*analysis.Analysis
	log    *Log
	audits map[string]*audit
}

// A candidate is a solver's showing on a workload.
type candidate struct {
	solver string
	timing analysis.Timing
	// worst is the slowest puzzle seen, and latency the time that the needs are
	// held against: that puzzle's, or the percentile's.
	worst      timedPuzzle
	latency    float64
	worstBytes float64
	// timed is how many puzzles all that rests on, and over how many of them
	// broke the latency, if each was timed.
	timed, over int
	audited     bool

	// reason is why it is not the choice.
	reason string
	// remedy is the change of needs that would admit it, if one would, and miss
	// is how large a change that is.
	remedy string
	miss   float64
	open   bool // it reached a limit of ours, not one of the needs
}

type timedPuzzle struct {
	Origin
	ns float64
}

const notShortest = "not shortest: its plans may have more moves than needed"

func (e evidence) assess(q question, solver string) *candidate {
	c := &candidate{solver: solver}
	if i := slices.IndexFunc(e.Cells, func(c *analysis.CellStats) bool { return c.Solver == solver && c.Status == record.Wrong }); i >= 0 {
		c.reason = fmt.Sprintf("wrong: it gave a wrong answer on %v", e.Cells[i].Task)
		return c
	}
	shortest := true
	if e.log != nil {
		if c.reason = e.log.objection(solver, q.Needs); c.reason != "" && c.reason != notShortest {
			return c
		}
		shortest, c.reason = c.reason == "", ""
	}
	var timings []analysis.Timing
	var weights []float64
	unmeasured := false
	for _, p := range q.parts {
		cell := e.cell(p.Task, solver)
		if cell == nil {
			unmeasured = true
			continue
		}
		shortest = shortest && cell.Shortest
		if !cell.OK() {
			c.refuse(cell.CellResult, q.Needs, shortest)
			return c
		}
		c.see(cell, e)
		if p.weight > 0 {
			timings, weights = append(timings, cell.Timing), append(weights, p.weight)
		}
	}
	c.timing = analysis.Mix(timings, weights)
	if q.forAll() {
		c.latency = c.worst.ns
	}
	if a := e.audits[solver]; a != nil && !c.hear(a, q.Needs, e.log) {
		return c
	}
	c.holdTo(q.Needs, shortest)
	if unmeasured || len(c.timing.Ns) == 0 {
		c.reason, c.remedy = cmp.Or(c.reason, "not measured on the whole of this workload"), ""
	}
	return c
}

func (e evidence) cell(task workload.Task, solver string) *analysis.CellStats {
	if comparison := e.Comparison(task, false); comparison != nil {
		return comparison.Cell(solver)
	}
	return nil
}

// see takes the worst figures of a cell of the sample. They are NaN where the run
// did not record them.
func (c *candidate) see(cell *analysis.CellStats, e evidence) {
	if !(cell.MaxNs <= c.worst.ns) && !math.IsNaN(c.worst.ns) {
		c.worst = timedPuzzle{Origin{text: cell.Worst}, cell.MaxNs}
	}
	c.worstBytes = max(c.worstBytes, cell.MaxBytes)
	c.timed += e.Workloads[cell.Set].Puzzles
}

// hear takes what an audit found, and reports false if the solver failed in it.
func (c *candidate) hear(a *audit, n Needs, log *Log) bool {
	if a.failure != nil {
		c.refuse(&record.CellResult{Status: a.failure.Status, Detail: a.failure.Detail}, n, true)
		c.reason += ", on " + log.entries[min(len(a.times), log.Len()-1)].name()
		return false
	}
	if len(a.times) == 0 {
		return true
	}
	whole := len(a.times) == log.Len()
	slowest := slices.Index(a.times, slices.Max(a.times))
	if whole || a.times[slowest] > c.worst.ns {
		c.worst = timedPuzzle{log.entries[slowest], a.times[slowest]}
	}
	c.latency = c.worst.ns
	if !n.forAll() {
		c.latency = slices.Sorted(slices.Values(a.times))[n.rank(len(a.times))-1]
	}
	c.worstBytes = max(c.worstBytes, a.maxBytes)
	c.timed = min(max(c.timed, len(a.times)), log.Len())
	c.audited, c.over = c.timed == len(a.times), a.over(n)
	return true
}

// refuse gives the reason of a cell that has no time.
func (c *candidate) refuse(cell *record.CellResult, n Needs, shortest bool) {
	switch {
	case cell.Status == record.Unsupported:
		c.reason = unsupported
	case n.Shortest && !shortest:
		c.reason = notShortest
	case strings.HasPrefix(cell.Detail.Cause, outOfTrial):
		c.reason, c.open = cell.Detail.Cause, true
	case cell.Status == record.Timeout:
		c.reason, c.open = "too slow: "+cell.Detail.Cause, n.MaxLatency == 0 || !n.forAll()
	case cell.Status == record.Memory:
		c.reason, c.open = "too much memory: "+cell.Detail.Cause, n.MaxMemory == 0
	default:
		c.reason, c.open = fmt.Sprintf("%s: %s", cell.Status, cell.Detail.Cause), cell.Status == record.Unchecked
	}
}

// headroom is what a busier machine may add to a time. A winner that is nearer
// than this to a limit gets a caution, and a remedy leaves this much room.
const headroom = 2

// holdTo gives the first need that the candidate misses, and the remedy for all.
func (c *candidate) holdTo(n Needs, shortest bool) {
	var remedies []string
	miss := func(factor float64, reason, remedy string) {
		c.reason = cmp.Or(c.reason, reason)
		c.miss += math.Log(factor)
		remedies = append(remedies, remedy)
	}
	if n.Shortest && !shortest {
		miss(math.MaxFloat32, notShortest, "plans that are not the shortest")
	}
	if limit := float64(n.MaxLatency); limit > 0 && c.latency > limit {
		reason := fmt.Sprintf("too slow: %s %s, over %s", units.Time(c.latency), n.where(), units.Time(limit))
		miss(c.latency/limit, reason, "--max-latency above "+units.Time(headroom*c.latency))
	}
	if limit := float64(n.MaxMemory); limit > 0 && c.worstBytes > limit {
		reason := fmt.Sprintf("too much memory: %s on its worst puzzle, over %s", units.Bytes(c.worstBytes), units.Bytes(limit))
		miss(c.worstBytes/limit, reason, "--max-memory above "+units.Bytes(roundingRoom*c.worstBytes))
	}
	c.remedy = units.List(remedies)
}

// roundingRoom keeps a size that is written to three figures above the true one.
const roundingRoom = 1.01

func (n Needs) where() string {
	if n.forAll() {
		return "on its worst puzzle"
	}
	return fmt.Sprintf("at percentile %g", n.Percentile)
}
