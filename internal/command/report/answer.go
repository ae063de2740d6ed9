package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// answer is the section that a report opens with.
func (s *subject) answer() section {
	t := listing{Labelled: true, Columns: []column{
		{"family", key}, {"output", key}, {"deploy", 0}, {"time", quantity}, {"start-up", quantity}, {"margin", quantity}, {"over", 0},
		{"time over " + s.baseline, quantity}, {"beside it", 0},
		{"at size", key | quantity}, {"timed up to", quantity}, {"confirmed up to", quantity},
	}}
	var deployed, beside []*analysis.CellStats
	for _, sweep := range slices.Concat(lists.Where(s.lead, ofProcesses), lists.Where(s.lead, ofCalls)) {
		c := decisive(sweep)
		var winner, time, start, overBaseline, timed, confirmed item
		winner.Text = "none"
		if cell := c.Cell(c.Chosen); cell != nil {
			deployed = append(deployed, cell)
			winner, time, start = plainItem(cell.Solver), plainItem(timeOf(cell)), numberItem(cell.StartupNs, units.Time)
			timed, confirmed = reach(sweep, cell.Solver)
			if cell.Baseline == s.baseline {
				overBaseline = ratioItem(cell.Ratio)
			}
		}
		margin, over := marginItems(c)
		var others []string
		for _, other := range c.Timed {
			if other.Process && !other.Chosen {
				beside = append(beside, other)
				others = append(others, other.Solver+" "+timeOf(other)+startUp(other))
			}
		}
		t.add("", plainItem(s.familyName(c)), plainItem(outputName(c)), winner, time, start, margin, over, overBaseline,
			plainItem(strings.Join(others, ", ")), plainItem(units.Size(c.Size)), timed, confirmed)
	}
	shown := lists.Map(s.lead, decisive)
	families, solvers := explainFamilies(shown), s.explainSolvers(deployed)
	return section{
		ID: "answer", Menu: "Answer", Title: "The solver to deploy", Table: t.trimmed(),
		Text: append(s.programs(), sentences("Each row names the fastest solver that is right, with its time for one puzzle.", explainOutputs(shown))),
		Notes: []string{
			sentences(explainBarred(beside), s.explainUnconfirmed(deployed)),
			sentences("The margin is how many times as long the next choice takes, with its interval.", s.explainIntervals(), explainStartUp(deployed), sizeMeans,
				"“Confirmed up to” is the size up to which an independent solver gave the same answers as the winner.", explainShapes(shown), explainPassedOver(shown)),
			onlyIf(families != nil, "These are the families of puzzles. "+sentences(families...)),
			onlyIf(solvers != nil, "This is how the winners work. "+sentences(solvers...)),
		},
	}
}

func ofProcesses(sweep analysis.Sweep) bool { return sweep[0].Process }
func ofCalls(sweep analysis.Sweep) bool     { return !sweep[0].Process }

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
		timed = plainItem(units.Size(c.Size))
		if comparison.Chosen != "" && !slices.Contains(comparison.Leaders(), solver) {
			timed.Aside = "where " + comparison.Chosen + " leads"
		}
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
	ofOutsideProgram := func(c *analysis.CellStats) bool { return c.Process && handled(c) && c.Solver != catalog.OwnProgram }
	for _, cells := range s.bySolver(ofOutsideProgram) {
		name, timed := s.label(cells[0].Solver), lists.Where(cells, (*analysis.CellStats).OK)
		text := fmt.Sprintf("The program %s was right on %d of %s", name, len(timed), units.Count(len(cells), "task"))
		failed := lists.Where(cells, func(c *analysis.CellStats) bool { return !c.OK() })
		for _, alike := range lists.Grouped(failed, func(c *analysis.CellStats) record.Status { return c.Status }) {
			text += fmt.Sprintf("; on %d it %s", len(alike), outcomes[alike[0].Status])
		}
		if len(timed) > 0 {
			c := slices.MaxFunc(timed, bySize)
			text += fmt.Sprintf(". On %s it takes %s a puzzle%s", taskName(c.Task), timeOf(c), startUp(c))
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

func ratioItem(r analysis.Ratio) item {
	if r.Lo == r.Hi { // a solver over itself
		return plainItem(units.Factor(r.Value))
	}
	return item{units.Factor(r.Value), r.Interval()}
}

// marginItems gives a winner's margin, and whom it is over. If there is no margin, it says why.
func marginItems(c *analysis.Comparison) (margin, over item) {
	switch next := c.RunnerUp(); {
	case len(c.Timed) == 0:
		return item{Aside: "no solver has a time"}, item{}
	case c.Chosen == "":
		return item{Aside: "those with a time failed elsewhere, or may give longer plans"}, item{}
	case next == nil && slices.ContainsFunc(c.Timed, func(o *analysis.CellStats) bool { return !o.Trusted }):
		return item{Aside: "its rivals failed elsewhere"}, item{}
	case next == nil && slices.ContainsFunc(c.Timed, func(o *analysis.CellStats) bool { return !o.Chosen && !o.Delegates }):
		return item{Aside: "rivals may give longer plans"}, item{}
	case next == nil:
		return item{Aside: "no rival has a time"}, item{}
	default:
		caveat := map[analysis.Standing]verdict{analysis.Tied: tied, analysis.Unclear: tooNoisy}[c.Lead()]
		return ratioItem(next.Margin), item{next.Solver, string(caveat)}
	}
}
