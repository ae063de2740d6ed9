package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// This file has the words and marks that the terminal, the tables and the pages
// share, and the sentences that explain them.

const (
	// noValue stands in a table for a cell that has nothing to show.
	noValue = "–"
	// unconfirmedMark follows a figure whose answers no independent solver confirmed.
	unconfirmedMark = "†"
	// barredMark follows a figure of a solver that is at fault somewhere in the run.
	barredMark = "‡"
	// sureGap is the gap that the ranking takes as real where it has no interval.
	sureGap = "more than threefold"

	sizeMeans      = "Size is the capacity of the largest jug."
	passedOverNote = "A faster solver is passed over if it failed elsewhere, if its plans may be longer than the problem allows, " +
		"or if it runs other solvers and is not clearly ahead of them."
)

// sentences joins those that are not empty.
func sentences(all ...string) string {
	return strings.Join(lists.Where(all, func(s string) bool { return s != "" }), " ")
}

// onlyIf returns a text that holds on a condition, or else "", which [sentences] and
// [paragraphs] leave out.
func onlyIf(condition bool, sentence string) string {
	if condition {
		return sentence
	}
	return ""
}

// A verdict says how one cell's time compares with another's.
type verdict string

const (
	faster   verdict = "faster"
	slower   verdict = "slower"
	tied     verdict = "within 5%" // which is analysis.TieBand
	tooNoisy verdict = "too noisy to call"
)

// verdictOf takes two cells of one comparison that both have a time.
func verdictOf(c, other *analysis.CellStats) verdict {
	ratio, clear := c.Over(other), slower
	if ratio.Value < 1 {
		ratio, clear = other.Over(c), faster
	}
	return map[analysis.Standing]verdict{analysis.Behind: clear, analysis.Tied: tied, analysis.Unclear: tooNoisy}[ratio.Standing()]
}

// againstBaseline is the verdict that goes beside a cell's ratio.
func (s *subject) againstBaseline(c *analysis.CellStats) string {
	switch {
	case !c.Trusted:
		return "barred"
	case c.Solver == c.Baseline:
		return "the baseline"
	}
	return string(verdictOf(c, s.cell(c.Task, c.Baseline)))
}

// explainIntervals says what an interval allows for.
func (s *subject) explainIntervals() string {
	if s.RepeatsPuzzles() {
		return "Intervals are 95%, and cover only this run's own puzzles, since every sample timed the same ones."
	}
	return "Intervals are 95%, and allow for both the noise of timing and the choice of puzzles."
}

// explainFewRounds says what a verdict rests on, if one of the cells has a verdict and no interval.
func explainFewRounds(cells []*analysis.CellStats) string {
	lacksInterval := func(c *analysis.CellStats) bool { return c.OK() && !c.Ratio.Bounded() }
	return onlyIf(slices.ContainsFunc(cells, lacksInterval), fmt.Sprintf(
		"With under %d rounds there is no interval, and “faster” or “slower” says only that the gap is %s.", analysis.LeastRounds, sureGap))
}

// explainMoves says how solvers that had different rounds come to show the same moves.
func (s *subject) explainMoves() string {
	return onlyIf(!s.RepeatsPuzzles(), "The moves of a solver that had only some of the rounds are scaled to the puzzles of all rounds.")
}

// explainSomeRounds names the solvers that had fewer of a set's puzzles than another solver did.
func (s *subject) explainSomeRounds(cells []*analysis.CellStats) string {
	if s.RepeatsPuzzles() {
		return ""
	}
	timed := lists.Where(cells, (*analysis.CellStats).OK)
	most := map[workload.Set]int{}
	for _, c := range timed {
		most[c.Set] = max(most[c.Set], len(c.Samples))
	}
	slow := lists.Where(timed, func(c *analysis.CellStats) bool { return len(c.Samples) < most[c.Set] })
	return onlyIf(slow != nil, "A slow solver gets only some of the rounds, so its figures are for fewer puzzles, which may be easier or harder. "+
		"That happened to "+units.List(distinct(slow, solverOf))+". With --rounds, a run gives all solvers the same puzzles.")
}

// percent writes a share, and never rounds it to none or to all.
func percent(share float64) string {
	whole := math.Round(100 * share)
	if 0 < share && share < 1 {
		whole = min(max(whole, 1), 99)
	}
	return fmt.Sprintf("%.0f%%", whole)
}

// explainPuzzles says whether the results stand for more than the puzzles that were timed.
func (s *subject) explainPuzzles() string {
	if s.RepeatsPuzzles() {
		return "Every round had the same puzzles, so the results cover only those."
	}
	return "Each round had new random puzzles, the same for every solver."
}

// explainShapes says what the shapes of some comparisons mean.
func explainShapes(comparisons []*analysis.Comparison) string {
	return sentences(distinct(comparisons, func(c *analysis.Comparison) string {
		return fmt.Sprintf("The shape “%s” means: %s.", c.Shape, c.Shape.Describe())
	})...)
}

// explainOutputs says what the outputs of some comparisons mean.
func explainOutputs(comparisons []*analysis.Comparison) string {
	meanings := map[workload.Output]string{
		workload.Count: "A count is the number of moves alone.", workload.Plan: "A plan is every move, written out.",
	}
	return sentences(distinct(comparisons, func(c *analysis.Comparison) string { return meanings[c.Output] })...)
}

// explainFamilies says in a line what each family's puzzles are.
func explainFamilies(comparisons []*analysis.Comparison) []string {
	return distinct(comparisons, func(c *analysis.Comparison) string { return onlyIf(about(c) != "", c.Label()+": "+about(c)+".") })
}

// explainSolvers says in a line how each solver of some cells works.
func (s *subject) explainSolvers(cells []*analysis.CellStats) (lines []string) {
	present := distinct(cells, solverOf)
	for _, solver := range s.Solvers {
		if strategy := s.Describe(solver).Strategy; strategy != "" && slices.Contains(present, solver) {
			lines = append(lines, solver+": "+strings.TrimSuffix(strategy, ".")+".")
		}
	}
	return lines
}

// outcomes say what a solver did, for each status that has no time.
var outcomes = map[record.Status]string{
	record.Wrong: "gave a wrong answer", record.Crashed: "crashed", record.Cached: "remembered its earlier answers",
	record.Timeout: "ran out of time", record.Memory: "ran out of memory",
	record.Unchecked:   "gets no time, since no answer could be found to check it against",
	record.Unsupported: "does not handle these puzzles",
}

func outcome(status record.Status) string { return outcomes[status] }

// explainCells explains what a table of these cells has besides numbers. A nil
// cell is one that was not run.
func (s *subject) explainCells(cells []*analysis.CellStats) string {
	present := lists.Where(cells, handled)
	all := []string{onlyIf(len(present) < len(cells), "A dash means that the solver does not handle those puzzles, or was not run on them.")}
	for _, c := range present {
		all = append(all, onlyIf(!c.OK(), fmt.Sprintf("“%s” means that the solver %s.", c.Status, outcomes[c.Status])))
	}
	return sentences(sentences(lists.Distinct(all)...), explainBarred(present), s.explainUnconfirmed(present))
}

func unconfirmed(c *analysis.CellStats) bool { return c.OK() && c.Check == record.Properties }

// marked adds a cell's marks, if it has any, to a figure of it.
func marked(figure string, c *analysis.CellStats) string {
	if unconfirmed(c) {
		figure += unconfirmedMark
	}
	if !c.Trusted {
		figure += barredMark
	}
	return figure
}

// explainBarred explains the mark, if any of the cells has it.
func explainBarred(cells []*analysis.CellStats) string {
	names := distinct(cells, func(c *analysis.CellStats) string { return onlyIf(c.OK() && !c.Trusted, c.Solver) })
	return onlyIf(names != nil, barredMark+" marks a barred solver, which failed elsewhere in the run: do not deploy "+strings.Join(names, " or ")+".")
}

func timeOf(c *analysis.CellStats) string { return marked(units.Time(c.Time.Value), c) }

// startUp goes after a program's name or time. It shows how much of that time is not solving.
func startUp(c *analysis.CellStats) string {
	return onlyIf(finite(c.StartupNs), " (a trivial input takes "+units.Time(c.StartupNs)+")")
}

func explainStartUp(cells []*analysis.CellStats) string {
	return onlyIf(slices.ContainsFunc(cells, func(c *analysis.CellStats) bool { return finite(c.StartupNs) }), "Start-up is a program's time for a trivial input.")
}

// explainUnconfirmed explains the mark, if any of the cells has it.
func (s *subject) explainUnconfirmed(cells []*analysis.CellStats) string {
	const meaning = unconfirmedMark + " No independent solver confirmed these answers. " +
		"They passed only weaker checks, such as staying the same when the jugs are reordered."
	var all []string
	for _, c := range cells {
		if unconfirmed(c) {
			all = append(all, meaning)
			all = append(all, s.whyUnconfirmed(c)...)
		}
	}
	return sentences(lists.Distinct(all)...)
}

// whyUnconfirmed says why the solvers that have a time beside an unconfirmed cell do not confirm it.
func (s *subject) whyUnconfirmed(c *analysis.CellStats) (reasons []string) {
	for _, other := range s.Comparison(c.Task, c.Process).Timed {
		if other.Delegates {
			reasons = append(reasons, other.Solver+" runs other solvers, so its answer is no independent check.")
		} else if other != c && !c.Delegates && catalog.ShareCode(c.Solver, other.Solver) {
			reasons = append(reasons, fmt.Sprintf("%s and %s share code, so neither confirms the other.", min(c.Solver, other.Solver), max(c.Solver, other.Solver)))
		}
	}
	slices.Sort(reasons)
	return reasons
}

// explainPassedOver is needed where a solver is clearly faster than the one to deploy.
func explainPassedOver(comparisons []*analysis.Comparison) string {
	return onlyIf(slices.ContainsFunc(comparisons, func(c *analysis.Comparison) bool {
		return c.Chosen != "" && verdictOf(c.Timed[0], c.Cell(c.Chosen)) == faster
	}), passedOverNote)
}
