package recommend

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/internal/notation/units"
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
		paragraph(a.offer()...)
	}
	paragraph(append(a.coverage(), a.MoreTime)...)
	b.WriteString(a.missList())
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
	return fmt.Sprintf("%s: %s, %s a puzzle", a.name, a.winner.solver, units.Time(a.winner.timeNs))
}

func (a *Advice) speed() []string {
	text := []string{"It takes " + units.Time(a.winner.timeNs) + " a puzzle."}
	if r := a.RunnerUp(); r != nil && r.Standing == analysis.Behind && r.Margin.Bounded() {
		text = append(text, fmt.Sprintf("That is %s as fast as the runner-up, %s (95%% interval %s).", units.Factor(r.Margin.Value), r.Solver, r.Margin.Interval()))
	}
	if tied := a.With(analysis.Tied); tied != nil {
		text = append(text, "It is tied with "+units.List(tied)+".")
	}
	if unclear := a.With(analysis.Unclear); unclear != nil {
		text = append(text, "The comparison with "+units.List(unclear)+" is too noisy to call.")
	}
	if a.late(headroom*a.winner.latency) || a.large(headroom*a.winner.maxBytes) {
		text = append(text, fmt.Sprintf("Take care: it is within %d× of a limit, which other puzzles or a busier machine could pass.", headroom))
	}
	return text
}

// offer says what would admit the nearest miss.
func (a *Advice) offer() []string {
	c := a.nearest
	if c.remedy() == "" {
		return []string{fmt.Sprintf("The nearest miss is %s. No limits were found under which it fits.", c.solver)}
	}
	text := []string{fmt.Sprintf("The nearest miss is %s, which would fit with %s.", c.solver, c.remedy())}
	if c.tooLarge && c.live {
		text = append(text, fmt.Sprintf("It allocated at most %s for a puzzle, but a solver stops as soon as it might pass its limit. "+
			"The limit of %s is the first power of two that was enough.", units.Bytes(c.maxBytes), units.Bytes(c.enoughMemory)))
	}
	if c.tooManyMisses && !math.IsInf(c.latency, 1) {
		text = append(text, fmt.Sprintf("The time offered is %d× what was measured, to allow for a busier machine.", headroom))
		if share, ok := c.percentileMet(); ok {
			text = append(text, fmt.Sprintf("The time that you asked for holds with --percentile %g.", share))
		}
	}
	return text
}

// percentileMet returns the highest percentile, to a tenth, that allows for a candidate's
// misses. It is worth offering if it is of the whole log, and most puzzles are answered.
func (c *candidate) percentileMet() (percentile float64, worthOffering bool) {
	percentile = math.Floor(1000*float64(c.timed-c.missed)/float64(c.timed)) / 10
	return percentile, c.whole && percentile >= 50
}

// remedy returns the change of needs that would admit a candidate, or "" if none is known.
func (c *candidate) remedy() string {
	var changes []string
	if c.notShortest {
		changes = append(changes, "plans that are not the shortest")
	}
	switch share, worthOffering := c.percentileMet(); {
	case !c.tooManyMisses:
	case !math.IsInf(c.latency, 1):
		changes = append(changes, "--max-latency above "+units.Time(headroom*c.latency))
	case worthOffering:
		changes = append(changes, fmt.Sprintf("--percentile %g", share))
	default:
		return ""
	}
	switch {
	case c.raisedMemory():
		changes = append(changes, "--max-memory above "+units.Bytes(c.enoughMemory))
	case c.tooLarge:
		return ""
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
	if stopped := c.firstUnanswered; stopped != nil {
		return []string{fmt.Sprintf("%s it had no answer to %d. In its time, a puzzle with no answer counts as %s.",
			over, c.unansweredCount(), units.Time(stopped.ns))}
	}
	text := []string{fmt.Sprintf("%s it took at worst %s.", over, units.Time(c.worstNs))}
	if slowest := c.standout(); slowest != nil && c.timed > 1 {
		text = append(text, "The slowest is "+slowest.name()+".")
	}
	if c.counts != nil && a.MaxLatency > 0 {
		text = append(text, fmt.Sprintf("Puzzles over %s: %d.", units.Time(float64(a.MaxLatency)), c.missed))
	}
	return text
}

// missList names the subject's misses.
func (a *Advice) missList() string {
	c := a.subject()
	if c == nil || c.missed == 0 {
		return ""
	}
	text := fmt.Sprintf("Misses (%d):\n", c.missed)
	if c.missed > len(c.misses) {
		text = fmt.Sprintf("Misses (the first %d of %d):\n", len(c.misses), c.missed)
	}
	for _, m := range c.misses {
		text += units.Wrap("  "+m.name()+": "+m.cause, "    ")
	}
	return text + "\n"
}

// timedCandidates returns those that have a mean time, fastest first.
func (a *Advice) timedCandidates() []*candidate {
	timed := lists.Where(a.candidates, func(c *candidate) bool { return c.hasTime })
	slices.SortStableFunc(timed, byTime)
	return timed
}

// noAnswer stands in the table for the time of a puzzle that had none.
const noAnswer = "no answer"

func (c *candidate) latencyText() string {
	if math.IsInf(c.latency, 1) {
		return noAnswer
	}
	return units.Time(c.latency)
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
		worst := units.Time(c.worstNs)
		if c.firstUnanswered != nil {
			worst = noAnswer
		}
		row := []string{grid.Name(c.solver), units.Time(c.timeNs), worst, units.Bytes(c.maxBytes), fmt.Sprint(c.timed), fits}
		if !a.forAll() {
			row = slices.Insert(row, 2, c.latencyText())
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
	} else if !n.forAll() {
		text += "; an answer to " + share
	}
	if n.MaxMemory > 0 {
		text += "; at most " + units.Bytes(float64(n.MaxMemory)) + " allocated for any puzzle"
	}
	return text
}
