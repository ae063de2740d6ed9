package recommend

import (
	"fmt"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// evidence is all that is known of the solvers. A stored run has only its analysis.
type evidence struct {
	*analysis.Analysis
	// promises has the least that each solver promises for any puzzle of the log.
	promises map[string]algorithms.Guarantee
	surveys  map[string]*survey
	// stopped has the solvers whose first sample took more than its share of the time,
	// with that share, or 0 if they never had a turn.
	stopped map[string]time.Duration
}

// ofSamples leaves out what is known only of the whole workload.
func (e evidence) ofSamples() evidence { return evidence{Analysis: e.Analysis, stopped: e.stopped} }

func (e evidence) cell(task workload.Task, solver string) *analysis.CellStats {
	if comparison := e.Comparison(task, false); comparison != nil {
		return comparison.Cell(solver)
	}
	return nil
}

// A failure is why a solver has no time on a workload. It is the status of a
// cell, or one of these.
type failure record.Status

const (
	none       failure = ""
	unfinished failure = "unfinished"
	unmeasured failure = "not measured"
	outpaced   failure = "slower"
	ruledOut   failure = "ruled out" // by its misses
)

// A miss is a need that a solver does not meet.
type miss int

const (
	notShortest miss = iota
	tooSlow
	tooLarge
)

// A candidate is a solver's showing on a workload.
type candidate struct {
	solver string
	timing analysis.Timing
	// timedWeight is that of the parts which the timing is of.
	timedWeight float64
	// worst is the slowest puzzle seen, and latency the time that the needs are
	// held against: that puzzle's, or the percentile's.
	worst      timedEntry
	latency    float64
	worstBytes float64
	// enoughMemory is a limit under which it would fit.
	enoughMemory float64
	// timed is how many puzzles all that rests on. If surveyed, each was timed
	// alone, and late is how many of them broke the latency.
	timed, late int
	surveyed    bool

	failure failure
	cause   string
	open    bool // it reached a limit of ours, not one of the needs
	misses  []miss
}

func (c *candidate) fits() bool { return c.failure == none && c.misses == nil }

// assess holds a solver to a question.
func (e evidence) assess(q question, solver string) *candidate {
	c := &candidate{solver: solver}
	promise, promised := e.promises[solver]
	shortest := !promised || promise == algorithms.Shortest
	var timings []analysis.Timing
	var weights []float64
	for _, p := range q.parts {
		switch cell := e.cell(p.Task, solver); {
		case cell == nil:
			c.fail(unmeasured, "it has no time for some of this workload")
		case !cell.OK():
			c.fail(failure(cell.Status), cell.Detail.Cause)
			shortest = shortest && cell.Shortest
		default:
			c.addCell(cell, e.Workloads[p.Set].Puzzles)
			shortest = shortest && cell.Shortest
			if p.weight > 0 {
				timings, weights = append(timings, cell.Timing), append(weights, p.weight)
			}
		}
	}
	c.timing = analysis.Mix(timings, weights)
	c.timedWeight = floats.Sum(weights)
	if q.forAll() {
		c.latency = c.worst.ns
	}
	if s := e.surveys[solver]; s != nil {
		c.addSurvey(s, q.Needs)
	}
	e.addVerdicts(c)
	c.holdTo(q.Needs, shortest)
	c.open = c.mightFit(q.Needs, &e.Settings)
	return c
}

// fail keeps the first failure. After one, a solver is measured no further, so
// any other explains more than unmeasured does.
func (c *candidate) fail(f failure, cause string) {
	if c.failure == none || c.failure == unmeasured {
		c.failure, c.cause = f, cause
	}
}

// addCell takes the worst figures of a cell. They are NaN where the run did not
// record them.
func (c *candidate) addCell(cell *analysis.CellStats, puzzles int) {
	if math.IsNaN(cell.MaxNs) || cell.MaxNs > c.worst.ns {
		c.worst = timedEntry{ns: cell.MaxNs}
		_ = c.worst.Puzzle.UnmarshalJSON([]byte(cell.Worst)) // A run need not name it.
	}
	c.worstBytes = max(c.worstBytes, cell.MaxBytes)
	c.timed += puzzles
}

// addSurvey takes what the pass over the log has found.
func (c *candidate) addSurvey(s *survey, n Needs) {
	if s.failure != nil {
		c.fail(failure(s.failure.Status), s.failure.Detail.Cause+provided(s.failedOn != nil, ", on "+s.failedOn.name()))
	}
	if s.timed == 0 {
		return
	}
	c.surveyed = s.whole || s.timed >= c.timed
	if c.surveyed {
		c.timed, c.late = s.timed, s.late
	}
	if s.whole || s.worst.ns > c.worst.ns {
		c.worst = s.worst
	}
	c.latency = c.worst.ns
	if !n.forAll() {
		c.latency = s.times.ranked(n.onTime(s.timed))
	}
	c.worstBytes = max(c.worstBytes, s.maxBytes)
}

// addVerdicts takes what rules a solver out, whatever its cells on this workload say.
func (e evidence) addVerdicts(c *candidate) {
	if share, ok := e.stopped[c.solver]; ok && c.failure == unmeasured {
		cause := "the time ran out before its turn"
		if share > 0 {
			cause = fmt.Sprintf("it was stopped after %s, its share of the time", units.Time(float64(share)))
		}
		c.fail(unfinished, cause)
	}
	if promise, ok := e.promises[c.solver]; ok && promise == algorithms.Unsupported {
		c.failure = failure(record.Unsupported)
	}
	isWrong := func(cell *analysis.CellStats) bool { return cell.Solver == c.solver && cell.Status == record.Wrong }
	if i := slices.IndexFunc(e.Cells, isWrong); i >= 0 {
		c.failure, c.cause = failure(record.Wrong), fmt.Sprintf("it gave a wrong answer on %v", e.Cells[i].Task)
	}
}

// roundingRoom keeps a size that is written to three figures above the true one.
const roundingRoom = 1.01

// holdTo lists the needs that the candidate misses.
func (c *candidate) holdTo(n Needs, shortest bool) {
	if n.Shortest && !shortest {
		c.misses = append(c.misses, notShortest)
	}
	if n.late(c.latency) {
		c.misses = append(c.misses, tooSlow)
	}
	if n.MaxMemory > 0 && c.worstBytes > float64(n.MaxMemory) {
		c.misses, c.enoughMemory = append(c.misses, tooLarge), roundingRoom*c.worstBytes
	}
}

// mightFit reports whether the candidate failed only by a limit of the
// measurement, which the needs do not ask for.
func (c *candidate) mightFit(n Needs, limits *record.Settings) bool {
	if c.misses != nil {
		return false
	}
	switch c.failure {
	case failure(record.Timeout):
		return n.MaxLatency == 0 || !n.forAll() || n.MaxLatency > limits.TimeLimit
	case failure(record.Memory):
		return n.MaxMemory == 0 || n.MaxMemory > limits.MemoryLimit
	}
	return c.failure == unfinished || c.failure == failure(record.Unchecked)
}

// distance is the factor by which the needs would have to change to admit the
// candidate. To give up the fewest moves is more than any change of a limit.
func (c *candidate) distance(n Needs) float64 {
	factors := [...]float64{
		notShortest: math.MaxFloat32, tooSlow: c.latency / float64(n.MaxLatency), tooLarge: c.enoughMemory / float64(n.MaxMemory),
	}
	product := 1.0
	for _, m := range c.misses {
		product *= factors[m]
	}
	return product
}
