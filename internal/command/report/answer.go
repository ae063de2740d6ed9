package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

const (
	// tooNoisy is the standing of a comparison that is neither a tie nor a win.
	tooNoisy  = "too noisy to call"
	sizeMeans = "Size is the capacity of the largest jug."
	// luckOfTheDraw stands beside the intervals.
	luckOfTheDraw = "Intervals are 95%. They cover the noise of timing, and leave out the choice of puzzles."
)

// answer is the section that a report opens with.
func (s *subject) answer() section {
	t := listing{labelled: true, Columns: []column{
		{"family", key}, {"output", key}, {"deploy", 0}, {"time", quantity}, {"margin", quantity}, {"over", 0},
		{"time over " + s.baseline, quantity}, {"beside it", 0},
		{"at size", key | quantity}, {"timed up to", quantity}, {"confirmed up to", quantity}, {"puzzles", remark},
	}}
	var deployed []*analysis.CellStats
	described := map[family]bool{}
	for _, sweep := range slices.Concat(where(s.lead, ofProcesses), where(s.lead, ofCalls)) {
		c := decisive(sweep)
		var winner, time, overBaseline, timed, confirmed item
		winner.Text = "none"
		if cell := c.Cell(c.Chosen); cell != nil {
			deployed = append(deployed, cell)
			winner, time = plainItem(cell.Solver), plainItem(timeOf(cell))
			timed, confirmed = reach(sweep, cell.Solver)
			if cell.Baseline == s.baseline {
				overBaseline = ratioItem(cell.Ratio)
			}
		}
		margin, over := marginItems(c)
		others := mapped(where(c.Timed, func(o *analysis.CellStats) bool { return o.Process && !o.Chosen }), nameAndTime)
		t.add("", plainItem(c.Label()), plainItem(outputName(c)), winner, time, margin, over, overBaseline, plainItem(strings.Join(others, ", ")),
			plainItem(units.Size(c.Size)), timed, confirmed, plainItem(string(c.Shape)+provided(about(c) != "" && !described[familyOf(c)], ": "+about(c))))
		described[familyOf(c)] = true
	}
	return section{
		ID: "answer", Menu: "Answer", Title: "The solver to deploy", Table: t.trimmed(),
		Text: append(s.programs(), "The fastest solver that is right, and its time for one puzzle: to count the fewest moves, or to write out the plan."),
		Notes: []string{
			sentences("The margin is the next solver's time over the winner's, with its interval.", luckOfTheDraw, sizeMeans,
				"“Confirmed up to” is the size up to which an independent solver gave the same answers as the winner.", explainShapes(s.lead),
				"A solver whose plans may be longer than the shortest is chosen only where the problem's judge takes any plan."),
			sentences(s.introduce(deployed), provided(slices.ContainsFunc(deployed, selfVouched), selfNote)),
		},
	}
}

func ofProcesses(sweep analysis.Sweep) bool { return sweep[0].Process }
func ofCalls(sweep analysis.Sweep) bool     { return !sweep[0].Process }

func nameAndTime(c *analysis.CellStats) string { return c.Solver + " " + timeOf(c) }

// reach gives the largest size at which a solver has a time, and that up to which
// all its answers are confirmed by another.
func reach(sweep analysis.Sweep, solver string) (timed, confirmed item) {
	confirmed.Text = "no size"
	unbroken := true
	for _, comparison := range sweep {
		c := comparison.Cell(solver)
		if c == nil || !c.OK() {
			continue
		}
		timed = item{units.Size(c.Size), provided(comparison.Chosen != "" && !slices.Contains(comparison.Leaders(), solver), "where "+comparison.Chosen+" leads")}
		switch {
		case !unbroken:
		case c.Check == record.Matched || c.Check == record.Replayed:
			confirmed.Text = units.Size(c.Size)
		case c.Check == "":
			confirmed.Text, unbroken = "not recorded", false
		default:
			unbroken = false
		}
	}
	return timed, confirmed
}

// programs says of each outside program whether it was right, and how its time
// compares with that of our own command.
func (s *subject) programs() (all []string) {
	for _, name := range s.Solvers {
		cells := s.cellsOf(name, func(c *analysis.CellStats) bool { return c.Process && c.Status != record.Unsupported })
		timed := where(cells, (*analysis.CellStats).OK)
		if len(cells) == 0 || name == catalog.OwnProgram {
			continue
		}
		text := fmt.Sprintf("The program %s was right on %d of %s", name, len(timed), units.Count(len(cells), "task"))
		failed := where(cells, func(c *analysis.CellStats) bool { return !c.OK() })
		for _, alike := range grouped(failed, func(c *analysis.CellStats) record.Status { return c.Status }) {
			text += fmt.Sprintf("; %s on %d", outcome(alike[0].Status), len(alike))
		}
		if len(timed) > 0 {
			c := slices.MaxFunc(timed, bySize)
			text += fmt.Sprintf(". On %s it takes %s a puzzle", taskName(c.Task), timeOf(c))
			if ours := s.cell(c.Task, catalog.OwnProgram); ours != nil && ours.OK() {
				text += fmt.Sprintf(", which is %v the %s of %s", c.Over(ours), timeOf(ours), ours.Solver)
			}
		}
		all = append(all, text+".")
	}
	if slices.Contains(s.Solvers, catalog.OwnProgram) {
		all = append(all, catalog.OwnProgram+" is this suite's own command, compare solve. Like any program it is timed as a whole process, "+
			"from its start to its exit, and is compared only with other programs.")
	}
	return all
}

// advice says the answer in sentences. Families that have the same answer share one.
func (s *subject) advice(comparisons []*analysis.Comparison) (all []string) {
	// mostTogether is as many margins as a reader can match with their families.
	const mostTogether = 3
	type answer struct {
		shape            workload.Shape
		size             int64
		output           string
		chosen, runnerUp string
		sureness         string
	}
	for _, same := range grouped(comparisons, func(c *analysis.Comparison) answer {
		next := cmp.Or(c.RunnerUp(), &analysis.Rival{})
		return answer{c.Shape, c.Size, outputName(c), c.Chosen, next.Solver, sureness(c)}
	}) {
		for together := range slices.Chunk(same, mostTogether) {
			all = append(all, s.advise(together))
		}
	}
	return all
}

func (s *subject) advise(together []*analysis.Comparison) string {
	c := together[0]
	families := "family "
	if len(together) > 1 {
		families = "families "
	}
	families += units.List(mapped(together, s.familyName))
	text := fmt.Sprintf("For %ss in the %s, at size %s%s, ", c.Output, families, units.Size(c.Size), provided(c.Process, " and as a whole process"))
	if c.RunnerUp() == nil {
		return text + fmt.Sprintf("use %s: %s.", cmp.Or(c.Chosen, "none"), sureness(c))
	}
	margins := mapped(together, func(c *analysis.Comparison) string { return units.Factor(c.RunnerUp().Margin.Value) })
	intervals := mapped(together, func(c *analysis.Comparison) string { return c.RunnerUp().Margin.Interval() })
	return text + fmt.Sprintf("use %s. It is %s as fast as the next, %s. %s%s.", c.Chosen, units.List(margins), c.RunnerUp().Solver, sureness(c),
		provided(c.RunnerUp().Margin.Bounded(), " (95% interval: "+strings.Join(intervals, "; ")+")"))
}

// sureness says how far a comparison's choice can be relied on.
func sureness(c *analysis.Comparison) string {
	switch next := c.RunnerUp(); {
	case next == nil:
		_, why := marginItems(c)
		return why.Aside
	case c.Lead() == analysis.Tied:
		return "That is a tie with " + units.List(c.With(analysis.Tied))
	case !next.Margin.Bounded() && c.Lead() == analysis.Fastest:
		return "That lead is clear, though there are " + analysis.FewSamples + " for an interval"
	case !next.Margin.Bounded():
		return "That is not sure, since there are " + analysis.FewSamples + " for an interval"
	case c.Lead() == analysis.Unclear:
		return "That is not sure: against " + units.List(c.With(analysis.Unclear)) + " it is " + tooNoisy
	}
	return "That lead is clear"
}

func ratioItem(r analysis.Ratio) item {
	if r.Lo == r.Hi { // a solver over itself
		return plainItem(units.Factor(r.Value))
	}
	return item{units.Factor(r.Value), r.Interval()}
}

// marginItems gives a winner's margin, and whom it is over.
func marginItems(c *analysis.Comparison) (margin, over item) {
	switch next := c.RunnerUp(); {
	case len(c.Timed) == 0:
		return item{}, item{Aside: "no solver has a time"}
	case c.Chosen == "":
		return item{}, item{Aside: "those with a time are wrong elsewhere, or may give longer plans"}
	case next == nil && slices.ContainsFunc(c.Timed, func(o *analysis.CellStats) bool { return !o.Chosen && !o.Delegates }):
		return item{}, item{Aside: "its rivals with a time are wrong elsewhere, or may give longer plans"}
	case next == nil:
		return item{}, item{Aside: "no rival has a time"}
	default:
		caveat := map[analysis.Standing]string{analysis.Tied: "a tie", analysis.Unclear: tooNoisy}[c.Lead()]
		return ratioItem(next.Margin), item{next.Solver, caveat}
	}
}

// introduce says in a few words how each cell's solver works.
func (s *subject) introduce(cells []*analysis.CellStats) string {
	var all []string
	for _, solver := range s.Solvers {
		strategy := s.Describe(solver).Strategy
		if strategy != "" && slices.Contains(mapped(cells, solverOf), solver) {
			all = append(all, fmt.Sprintf("%s (%s)", solver, strings.TrimSuffix(strategy, ".")))
		}
	}
	return provided(all != nil, "How they work: "+strings.Join(all, "; ")+".")
}
