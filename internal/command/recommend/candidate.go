package recommend

import (
	"math"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
)

// These are the failures that no cell has as its status.
const (
	unfinished record.Status = "unfinished"
	unmeasured record.Status = "not measured"
	outpaced   record.Status = "slower"
)

// A candidate is a solver's showing on a workload.
type candidate struct {
	solver    string
	delegates bool
	live      bool // it is being measured now, and not read from a run

	// Its tally and its mean time are of the same puzzles: those of its pass if it
	// has passed over the log, and otherwise those of the sample.
	tally
	timeNs  float64
	hasTime bool
	passed  bool
	whole   bool // they are all of the puzzles
	// timings has its rounds on each part that has a weight, from which intervals come.
	// It is nil unless every such part has some.
	timings []analysis.Timing
	weights []float64
	// latency is the time that the needs are held against: the worst, or the percentile.
	// It is +Inf if too many puzzles had no answer.
	latency float64

	// failure is why it cannot be held to the needs, or "".
	failure record.Status
	detail  record.Detail
	// These are the needs that it breaks.
	notShortest, tooManyMisses, tooLarge bool
	// enoughMemory is a limit above the user's that is known to do, or 0.
	enoughMemory float64
	// disproved is set if it breaks a need for certain. A sample's percentile is only an estimate.
	disproved bool
	// open is set if it might fit, had the measurement had more time or memory.
	open bool
}

func (c *candidate) fits() bool {
	return c.failure == "" && !c.notShortest && !c.tooManyMisses && !c.tooLarge
}

// timing returns the candidate's rounds on the whole sample.
func (c *candidate) timing() analysis.Timing { return analysis.Mix(c.timings, c.weights) }

func (c *candidate) raisedMemory() bool { return c.enoughMemory > 0 }

// holdTo holds the candidate's tally to the needs.
func (c *candidate) holdTo(n Needs) {
	switch {
	case !n.forAll():
		c.latency = c.percentile(n.share())
	case c.firstUnanswered != nil:
		c.latency = math.Inf(1)
	default:
		c.latency = c.worstNs
	}
	c.notShortest = n.Shortest && c.onlyValid
	c.tooManyMisses = n.late(c.latency) || math.IsInf(c.latency, 1)
	c.tooLarge = n.large(c.maxBytes)
}

// distance is the factor by which the needs would have to change to admit the candidate.
// It is +Inf if no limits are known under which it fits.
func (c *candidate) distance(n Needs) float64 {
	if math.IsInf(c.latency, 1) || c.tooLarge && !c.raisedMemory() {
		return math.Inf(1)
	}
	factor := 1.0
	if c.notShortest { // To give up the fewest moves is more than any change of a limit.
		factor = math.MaxFloat32
	}
	if c.tooManyMisses {
		factor *= c.latency / float64(n.MaxLatency)
	}
	if c.tooLarge {
		factor *= c.enoughMemory / float64(n.MaxMemory)
	}
	return factor
}
