package recommend

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// headroom is what a busier machine may add to a time. A winner that is nearer
// than this to a limit gets a caution, and a time that is offered leaves this much room.
const headroom = 2

// Text returns the advice for people. It ends with a program that uses the winner.
func (a *Advice) Text() string {
	var b strings.Builder
	paragraph := func(sentences ...string) {
		if text := strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " "); text != "" {
			b.WriteString(units.Wrap(text, "") + "\n")
		}
	}
	switch {
	case a.Fits():
		paragraph("Deploy " + a.winner.solver + ".")
		paragraph(a.speed()...)
	case a.Open():
		paragraph("No solver is known to fit, and some did not finish, so the question is open.")
	default:
		paragraph("No solver fits.")
	}
	if a.nearest != nil {
		paragraph(a.nearestMiss()...)
	}
	paragraph(append(a.coverage(), a.MoreTime)...)
	b.WriteString(a.table())
	for _, line := range slices.Concat([]string{"Needs: " + a.describe() + "."}, a.notes) {
		b.WriteString(units.Wrap(line, "  "))
	}
	heading := "\nWhy not:\n"
	for _, r := range a.rejections() {
		const nameWidth = 14
		b.WriteString(heading + units.Wrap(fmt.Sprintf("  %-*s %s", nameWidth, r.solver, r.reason), strings.Repeat(" ", nameWidth+3)))
		heading = ""
	}
	return b.String() + a.program
}

// brief returns the choice in a few words.
func (a *Advice) brief() string {
	if !a.Fits() {
		return a.name + ": no solver fits"
	}
	return fmt.Sprintf("%s: %s, %s a puzzle", a.name, a.winner.solver, units.Time(a.winner.timing.Time().Value))
}

func (a *Advice) speed() []string {
	text := []string{"It takes " + units.Time(a.winner.timing.Time().Value) + " a puzzle."}
	if r := a.ranking.RunnerUp(); r != nil && r.Standing == analysis.Behind && r.Margin.Bounded() {
		text = append(text, fmt.Sprintf("That is %s as fast as the runner-up, %s (95%% interval %s).", units.Factor(r.Margin.Value), r.Solver, r.Margin.Interval()))
	}
	if tied := a.ranking.With(analysis.Tied); tied != nil {
		text = append(text, "It is tied with "+units.List(tied)+".")
	}
	if unclear := a.ranking.With(analysis.Unclear); unclear != nil {
		text = append(text, "The comparison with "+units.List(unclear)+" is too noisy to call.")
	}
	if a.late(headroom*a.winner.latency) || a.large(headroom*a.winner.maxBytes) {
		text = append(text, fmt.Sprintf("Take care: it is within %d× of a limit, which other puzzles or a busier machine could pass.", headroom))
	}
	return text
}

func (a *Advice) nearestMiss() []string {
	c := a.nearest
	text := []string{fmt.Sprintf("The nearest miss is %s, which would fit with %s.", c.solver, c.remedy())}
	if c.tooLarge && c.verified {
		text = append(text, fmt.Sprintf("It allocated at most %s for a puzzle, but a solver stops as soon as it might pass its limit. "+
			"The limit of %s is the first power of two under which it answered every puzzle.", units.Bytes(c.maxBytes), units.Bytes(c.enoughMemory)))
	}
	if c.tooSlow {
		text = append(text, fmt.Sprintf("The time offered is %d× what was measured, to allow for a busier machine.", headroom))
	}
	if share := math.Floor(1000*float64(c.timed-c.late)/float64(c.timed)) / 10; c.tooSlow && c.late > 0 && share >= 50 {
		text = append(text, fmt.Sprintf("The time that you asked for holds with --percentile %g.", share))
	}
	return text
}

// remedy returns the change of needs that would admit a candidate.
func (c *candidate) remedy() string {
	var changes []string
	if c.notShortest {
		changes = append(changes, "plans that are not the shortest")
	}
	if c.tooSlow {
		changes = append(changes, "--max-latency above "+units.Time(headroom*c.latency))
	}
	if c.tooLarge {
		changes = append(changes, "--max-memory above "+units.Bytes(c.enoughMemory))
	}
	return units.List(changes)
}

// coverage says how many puzzles the subject was timed on, and the worst of them.
func (a *Advice) coverage() []string {
	c := a.subject()
	if c == nil || math.IsNaN(c.worstNs) {
		return nil
	}
	over := "Over all " + units.Count(c.timed, "puzzle")
	switch {
	case a.unread:
		over = fmt.Sprintf("This covers only %d of the first %d puzzles; there was no time to read the rest. Over those", c.timed, a.total)
	case c.timed < a.total:
		over = fmt.Sprintf("This covers only %d of the %d puzzles; the rest were not timed. Over those", c.timed, a.total)
	case c.timed == 1:
		over = "On the one puzzle"
	}
	text := []string{fmt.Sprintf("%s it took at worst %s.", over, units.Time(c.worstNs))}
	if c.standout != nil {
		text = append(text, "The slowest is "+c.standout.name()+".")
	}
	if c.verified && a.MaxLatency > 0 {
		text = append(text, fmt.Sprintf("Puzzles over %s: %d.", units.Time(float64(a.MaxLatency)), c.late))
	}
	return text
}

// timedCandidates returns those that have a time for the whole workload, fastest first.
func (a *Advice) timedCandidates() []*candidate {
	timed := lists.Where(a.candidates, func(c *candidate) bool { return c.hasTime })
	slices.SortStableFunc(timed, func(x, y *candidate) int { return cmp.Compare(x.timing.Time().Value, y.timing.Time().Value) })
	return timed
}

func (a *Advice) table() string {
	t := grid.Table{Header: []string{"solver", "time", "worst", "memory", "puzzles", "fits"}, Right: []int{1, 2, 3, 4}}
	if !a.forAll() {
		t.Header, t.Right = slices.Insert(t.Header, 2, fmt.Sprintf("p%g", a.Percentile)), append(t.Right, 5)
	}
	timed := a.timedCandidates()
	for _, c := range timed {
		fits := "yes"
		if !c.fits() {
			fits = "no"
		} else if c.timed < a.total {
			fits = "so far"
		}
		row := []string{grid.Name(c.solver), units.Time(c.timing.Time().Value), units.Time(c.worstNs), units.Bytes(c.maxBytes), fmt.Sprint(c.timed), fits}
		if !a.forAll() {
			row = slices.Insert(row, 2, units.Time(c.latency))
		}
		t.Add(row...)
	}
	if len(timed) == 0 {
		return ""
	}
	return t.Folded() + "\n"
}

func (n Needs) describe() string {
	text, share := "any valid plan", "any puzzle"
	if n.Shortest {
		text = "the fewest moves"
	}
	if !n.forAll() {
		share = fmt.Sprintf("%g%% of the puzzles", n.Percentile)
	}
	if n.MaxLatency > 0 {
		text += "; at most " + units.Time(float64(n.MaxLatency)) + " for " + share
	}
	if n.MaxMemory > 0 {
		text += "; at most " + units.Bytes(float64(n.MaxMemory)) + " allocated for any puzzle"
	}
	return text
}

// A rejection says why a solver is not the choice.
type rejection struct{ solver, reason string }

// rejections has first those that fit, and then the others. A rival that is not
// known to be slower has none.
func (a *Advice) rejections() (all []rejection) {
	for _, r := range a.ranking.Rivals {
		if r.Standing == analysis.Behind {
			all = append(all, rejection{r.Solver, "slower: " + margin(r.Margin)})
		}
	}
	for _, r := range a.ranking.Delegators {
		all = append(all, rejection{r.Solver, "delegates: it only runs other solvers, so it is not the runner-up; it takes " + margin(r.Margin)})
	}
	for _, c := range a.candidates {
		if !c.fits() {
			all = append(all, rejection{c.solver, c.reason(a.Needs)})
		}
	}
	return all
}

// margin writes a ratio with its interval. One from too few rounds gets no digits
// that it has not earned.
func margin(r analysis.Ratio) string {
	if r.Bounded() {
		return r.String() + " as long"
	}
	return "roughly " + units.Rough(r.Value) + "× as long"
}

// reason says why a candidate does not fit.
func (c *candidate) reason(n Needs) string {
	switch {
	case c.failure == record.Unsupported:
		return "unsupported: it does not handle all of these puzzles"
	case c.notShortest && !c.failure.Bars():
		return "not shortest: its plans may have more moves than needed"
	case c.failure == record.Timeout:
		return "too slow: " + c.detail.Cause
	case c.failure == record.Memory:
		return "too much memory: " + c.detail.Cause
	case c.failure != "" && (c.failure != unfinished || !c.misses()):
		return fmt.Sprintf("%s: %s", c.failure, c.detail.Cause)
	case !c.tooSlow:
		return fmt.Sprintf("too much memory: %s on its worst puzzle, over %s", units.Bytes(c.maxBytes), units.Bytes(float64(n.MaxMemory)))
	case n.forAll():
		return fmt.Sprintf("too slow: %s on its worst puzzle, over %s", units.Time(c.latency), units.Time(float64(n.MaxLatency)))
	}
	return fmt.Sprintf("too slow: %s at percentile %g of the %d puzzles timed, over %s", units.Time(c.latency), n.Percentile, c.timed, units.Time(float64(n.MaxLatency)))
}
