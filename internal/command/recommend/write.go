package recommend

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// headroom is what a busier machine may add to a time. A winner that is nearer
// than this to a limit gets a caution, and a time that is offered leaves this much room.
const headroom = 2

func provided(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// A rejection says why a solver is not the choice.
type rejection struct{ solver, reason string }

// rejections has first those that fit, and then the others. A rival that is not
// known to be slower has none.
func (a *Advice) rejections() (all []rejection) {
	for _, r := range a.ranking.Rivals {
		if r.Standing == analysis.Behind {
			all = append(all, rejection{r.Solver, "slower: " + margin(r.Margin) + " as long"})
		}
	}
	for _, r := range a.ranking.Delegators {
		const noRival = "delegates: it only runs other solvers, so it is not the runner-up; it takes "
		all = append(all, rejection{r.Solver, noRival + margin(r.Margin) + " as long"})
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
		return r.String()
	}
	if r.Value >= 1000 { // It has only two figures there.
		return "roughly " + units.Factor(r.Value)
	}
	return "roughly " + units.Rough(r.Value) + "×"
}

// reason says why a candidate does not fit.
func (c *candidate) reason(n Needs) string {
	switch status := record.Status(c.failure); {
	case status == record.Unsupported:
		return "unsupported: it does not handle all of these puzzles"
	case status != record.Wrong && slices.Contains(c.misses, notShortest):
		return "not shortest: its plans may have more moves than needed"
	case status == record.Timeout:
		return "too slow: " + c.cause
	case status == record.Memory:
		return "too much memory: " + c.cause
	case c.failure != none && c.failure != ruledOut:
		return fmt.Sprintf("%s: %s", c.failure, c.cause)
	case c.misses[0] == tooSlow:
		return fmt.Sprintf("too slow: %s %s, over %s", units.Time(c.latency), n.where(), units.Time(float64(n.MaxLatency)))
	}
	return fmt.Sprintf("too much memory: %s on its worst puzzle, over %s", units.Bytes(c.worstBytes), units.Bytes(float64(n.MaxMemory)))
}

// remedy returns the change of needs that would admit a candidate.
func (c *candidate) remedy() string {
	all := [...]string{
		notShortest: "plans that are not the shortest",
		tooSlow:     "--max-latency above " + units.Time(headroom*c.latency),
		tooLarge:    "--max-memory above " + units.Bytes(c.enoughMemory),
	}
	var needed []string
	for _, m := range c.misses {
		needed = append(needed, all[m])
	}
	return units.List(needed)
}

func (n Needs) where() string {
	if n.forAll() {
		return "on its worst puzzle"
	}
	return fmt.Sprintf("at percentile %g", n.Percentile)
}

// JSON returns the advice as one object.
func (a *Advice) JSON() (string, error) {
	out := struct {
		Solver    *string           `json:"solver"`
		Tied      []string          `json:"tied"`
		Rejected  map[string]string `json:"rejected"`
		Unclear   []string          `json:"unclear,omitempty"`
		Ns        float64           `json:"ns_per_op,omitempty"`
		RunnerUp  string            `json:"runner_up,omitempty"`
		Margin    float64           `json:"margin,omitempty"`
		Interval  []float64         `json:"margin_interval,omitempty"`
		Nearest   string            `json:"nearest,omitempty"`
		Remedy    string            `json:"remedy,omitempty"`
		Worst     json.RawMessage   `json:"worst,omitempty"`
		WorstNs   float64           `json:"worst_ns,omitempty"`
		WorstFile string            `json:"worst_file,omitempty"`
		WorstLine int               `json:"worst_line,omitempty"`
		Timed     int               `json:"timed,omitempty"`
		Total     int               `json:"total,omitempty"`
		OverLimit *int              `json:"over_limit,omitempty"`
	}{
		Tied: append([]string{}, a.ranking.With(analysis.Tied)...), Unclear: a.ranking.With(analysis.Unclear),
		Rejected: map[string]string{},
	}
	if !a.unread {
		out.Total = a.total
	}
	for _, r := range a.rejections() {
		out.Rejected[r.solver] = r.reason
	}
	if a.winner != nil {
		out.Solver, out.Ns = &a.winner.solver, a.winner.timing.Time().Value
	}
	if r := a.ranking.RunnerUp(); r != nil {
		out.RunnerUp = r.Solver
		if r.Margin.Bounded() {
			out.Margin, out.Interval = r.Margin.Value, []float64{r.Margin.Lo, r.Margin.Hi}
		}
	}
	if a.nearest != nil {
		out.Nearest, out.Remedy = a.nearest.solver, a.nearest.remedy()
	}
	if c := a.subject(); c != nil {
		out.Timed = c.timed
		if c.worst.name() != "" && c.worst.ns > 0 {
			out.Worst, out.WorstNs, out.WorstFile, out.WorstLine = c.worst.json(), c.worst.ns, c.worst.File, c.worst.Line
		}
		if c.surveyed && a.MaxLatency > 0 {
			out.OverLimit = &c.late
		}
	}
	text, err := json.Marshal(out)
	return string(text) + "\n", err
}

// json returns the puzzle as a line of jsonl would have it.
func (e *Entry) json() []byte {
	if e.ID == "" {
		return []byte(e.Puzzle.String())
	}
	return []byte(`{"id":` + e.ID + "," + strings.TrimPrefix(e.Puzzle.String(), "{"))
}

func (n Needs) describe() string {
	needs := []string{"any valid plan"}
	if n.Shortest {
		needs[0] = "the fewest moves"
	}
	share := "any puzzle"
	if !n.forAll() {
		share = fmt.Sprintf("%g%% of the puzzles", n.Percentile)
	}
	if n.MaxLatency > 0 {
		needs = append(needs, "at most "+units.Time(float64(n.MaxLatency))+" for "+share)
	}
	if n.MaxMemory > 0 {
		needs = append(needs, "at most "+units.Bytes(float64(n.MaxMemory))+" allocated for any puzzle")
	}
	return strings.Join(needs, "; ")
}

// brief returns the choice in a few words.
func (a *Advice) brief() string {
	if a.winner == nil {
		return a.name + ": no solver fits"
	}
	return fmt.Sprintf("%s: %s, %s a puzzle", a.name, a.winner.solver, units.Time(a.winner.timing.Time().Value))
}

// reasonIndent lines up the reasons after the solvers' names.
const reasonIndent = 17

// Text returns the advice for people. It ends with a program that uses the winner.
func (a *Advice) Text() string {
	var b strings.Builder
	paragraph := func(sentences ...string) {
		b.WriteString("\n" + units.Wrap(strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " "), ""))
	}
	switch {
	case a.winner != nil:
		b.WriteString("Deploy " + a.winner.solver + ".\n")
		paragraph(a.speed(), a.rivals())
		paragraph(a.coverage(a.winner), a.MoreTime, a.caution())
	case a.Open():
		b.WriteString("No solver is known to fit, and some did not finish, so the question is open.\n")
		b.WriteString(provided(a.nearest == nil && a.MoreTime != "", a.MoreTime+"\n"))
	default:
		b.WriteString("No solver fits.\n")
	}
	if a.nearest != nil {
		paragraph(fmt.Sprintf("The nearest miss is %s, which would fit with %s.", a.nearest.solver, a.nearest.remedy()), a.coverage(a.nearest), a.MoreTime, a.otherRemedy())
	}
	b.WriteString("\n")
	for _, line := range slices.Concat([]string{"Needs: " + a.describe() + "."}, a.notes) {
		b.WriteString(units.Wrap(line, "  "))
	}
	for i, c := range a.rejections() {
		b.WriteString(provided(i == 0, "\nWhy not:\n"))
		b.WriteString(units.Wrap(fmt.Sprintf("  %-*s %s", reasonIndent-3, c.solver, c.reason), strings.Repeat(" ", reasonIndent)))
	}
	return b.String() + a.program
}

func (a *Advice) speed() string {
	text := "It takes " + units.Time(a.winner.timing.Time().Value) + " a puzzle."
	switch r := a.ranking.RunnerUp(); {
	case r == nil || r.Standing != analysis.Behind:
		return text
	case r.Margin.Bounded():
		return fmt.Sprintf("%s That is %s as fast as the runner-up, %s (95%% interval %s).", text, units.Factor(r.Margin.Value), r.Solver, r.Margin.Interval())
	default:
		return fmt.Sprintf("%s The runner-up, %s, is far behind; there were too few rounds to give a margin.", text, r.Solver)
	}
}

// rivals names those that are not known to be slower.
func (a *Advice) rivals() string {
	var sentences []string
	for _, kind := range []struct {
		analysis.Standing
		words string
	}{{analysis.Tied, "It is tied with %s."}, {analysis.Unclear, "The comparison with %s is too noisy to call."}} {
		var names []string
		for _, r := range a.ranking.Rivals {
			if r.Standing != kind.Standing {
				continue
			}
			if r.Margin.Bounded() {
				r.Solver += fmt.Sprintf(" (%s its time)", r.Margin.Interval())
			}
			names = append(names, r.Solver)
		}
		if names != nil {
			sentences = append(sentences, fmt.Sprintf(kind.words, units.List(names)))
		}
	}
	return strings.Join(sentences, " ")
}

// coverage says what was timed, and the worst of it.
func (a *Advice) coverage(c *candidate) string {
	if !(c.worst.ns > 0) {
		return "The run does not record its worst puzzle."
	}
	text := fmt.Sprintf("Over all %s", units.Count(c.timed, "puzzle"))
	switch {
	case c.timed == 0:
		text = "Over the puzzles of the run"
	case a.unread:
		text = fmt.Sprintf("This covers only %d of the first %d puzzles; there was no time to read the rest. Over those", c.timed, a.total)
	case c.timed == 1 && a.total == 1:
		text = "On the one puzzle"
	case c.timed < a.total:
		text = fmt.Sprintf("This covers only %d of the %d puzzles; the rest were not timed. Over those", c.timed, a.total)
	}
	text += fmt.Sprintf(" it took at worst %s", units.Time(c.worst.ns))
	if !math.IsNaN(c.worstBytes) {
		text += fmt.Sprintf(" and %s of memory", units.Bytes(c.worstBytes))
	}
	if !a.forAll() {
		text += fmt.Sprintf(", and %s %s", units.Time(c.latency), a.where())
	}
	text += "."
	if name := c.worst.name(); name != "" {
		text += " The slowest is " + name + "."
	}
	if c.surveyed && a.MaxLatency > 0 {
		text += fmt.Sprintf(" Puzzles over %s: %d.", units.Time(float64(a.MaxLatency)), c.late)
	}
	return text
}

// otherRemedy offers a percentile where few puzzles break the latency.
func (a *Advice) otherRemedy() string {
	c := a.nearest
	if c.misses[0] != tooSlow {
		return ""
	}
	text := fmt.Sprintf("The limit offered is %d× the time measured, for a busier machine.", headroom)
	if share := math.Floor(1000*float64(c.timed-c.late)/float64(c.timed)) / 10; c.surveyed && c.late > 0 && share >= 50 {
		text += fmt.Sprintf(" The limit asked for holds with --percentile %g.", share)
	}
	return text
}

func (a *Advice) caution() string {
	w := a.winner
	nearTime := a.MaxLatency > 0 && headroom*w.latency > float64(a.MaxLatency)
	nearMemory := a.MaxMemory > 0 && headroom*w.worstBytes > float64(a.MaxMemory)
	if !nearTime && !nearMemory {
		return ""
	}
	return fmt.Sprintf("Take care: it is within %d× of a limit, which other puzzles or a busier machine could pass.", headroom)
}
