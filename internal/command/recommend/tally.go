package recommend

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// An outcome is what a solver did on one puzzle.
type outcome struct {
	*item
	// ns is the time of a call. With no answer, it is the time that the call was allowed.
	ns, bytes float64
	// noAnswer is the limit that the solver reached, or nil.
	noAnswer *worker.Failure
	// onlyValid is set if the solver did not promise the fewest moves, and
	// unchecked if no reference answer could be found.
	onlyValid, unchecked bool
}

// A miss is a puzzle with no answer in time.
type miss struct {
	item
	cause string
}

const (
	// listedMisses is how many misses are named.
	listedMisses = 20
	// standsOut is how many times as long as any other a puzzle must take to be named the slowest.
	standsOut = 1.5
)

// A tally sums up a solver's outcomes, in no more memory for a long log than for a
// short one. A figure is NaN if a stored run did not record it.
type tally struct {
	timed             int
	sumNs, weight     float64 // for the weighted mean
	worstNs, maxBytes float64
	// counts says how many puzzles took each time. Those with no answer are under +Inf.
	counts map[float64]float64
	// slowest took worstNs, and every other puzzle at most secondNs.
	slowest  *Entry
	secondNs float64

	// missed counts the misses, and misses has the first few.
	missed int
	misses []miss
	// unanswered counts the misses with no answer at all, by the limit that they reached.
	unanswered      map[record.Status]int
	firstUnanswered *outcome

	onlyValid      bool
	unchecked      int
	firstUnchecked *Entry
	firstAnswered  *Entry
}

// add takes an outcome. It copies what it keeps, so the caller may use the item again.
func (t *tally) add(o outcome, n Needs) {
	t.timed++
	t.sumNs += o.weight * o.ns
	t.weight += o.weight
	t.maxBytes = max(t.maxBytes, o.bytes)
	t.onlyValid = t.onlyValid || o.onlyValid
	t.noteSlowest(o)
	if o.noAnswer != nil {
		t.addUnanswered(o)
		return
	}
	t.count(roundUp(o.ns, n), o.standsFor)
	if n.late(o.ns) {
		t.addLate(o.item, o.ns)
	}
	if t.firstAnswered == nil {
		t.firstAnswered = new(o.Entry)
	}
	if o.unchecked {
		t.unchecked++
		if t.firstUnchecked == nil {
			t.firstUnchecked = new(o.Entry)
		}
	}
}

func (t *tally) addUnanswered(o outcome) {
	if t.firstUnanswered == nil {
		o.item = new(*o.item)
		t.firstUnanswered, t.unanswered = new(o), map[record.Status]int{}
	}
	t.unanswered[o.noAnswer.Status]++
	t.count(math.Inf(1), o.standsFor)
	t.addMiss(o.item, o.noAnswer.Detail.Cause)
}

func (t *tally) addLate(it *item, ns float64) {
	t.addMiss(it, fmt.Sprintf("the answer took %s", units.Time(ns)))
}

func (t *tally) addMiss(it *item, cause string) {
	t.missed++
	if len(t.misses) < listedMisses {
		t.misses = append(t.misses, miss{*it, cause})
	}
}

func (t *tally) noteSlowest(o outcome) {
	switch {
	case t.slowest != nil && t.slowest.Puzzle == o.Puzzle: // A log may ask for one puzzle many times.
		t.worstNs = max(t.worstNs, o.ns)
	case o.ns > t.worstNs:
		t.slowest, t.worstNs, t.secondNs = new(o.Entry), o.ns, t.worstNs
	default:
		t.secondNs = max(t.secondNs, o.ns)
	}
}

// standout returns the slowest puzzle if it stands out from the rest, or else nil.
func (t *tally) standout() *Entry {
	if t.worstNs > standsOut*t.secondNs {
		return t.slowest
	}
	return nil
}

func (t *tally) meanNs() float64 { return t.sumNs / t.weight }

// missShare returns the share of the puzzles timed that were misses.
func (t *tally) missShare() float64 { return float64(t.missed) / float64(max(1, t.timed)) }

// unansweredCount returns how many puzzles had no answer at all.
func (t *tally) unansweredCount() (puzzles int) {
	for _, n := range t.unanswered {
		puzzles += n
	}
	return puzzles
}

func (t *tally) count(ns, puzzles float64) {
	if t.counts == nil {
		t.counts = map[float64]float64{}
	}
	t.counts[ns] += puzzles
}

// percentile returns the least time within which a share of the puzzles were
// answered. It is +Inf if too many had no answer, and NaN if there are no times.
func (t *tally) percentile(share float64) float64 {
	const rounding = 1e-6 // 99.9% of 1000 is 999, whatever a float64 makes of it
	times := slices.Sorted(maps.Keys(t.counts))
	var all, within float64
	for _, ns := range times {
		all += t.counts[ns]
	}
	for _, ns := range times {
		within += t.counts[ns]
		if within < share*all-rounding {
			continue
		}
		if math.IsInf(ns, 1) {
			return ns
		}
		return min(ns, t.worstNs)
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
