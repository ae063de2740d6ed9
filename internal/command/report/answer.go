package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
)

const (
	// tooNoisy is the standing of a comparison that is neither a tie nor a win.
	tooNoisy = "too noisy to call"
	// luckOfTheDraw stands beside the intervals.
	luckOfTheDraw = "Intervals are 95%. They cover the noise of timing, and leave out the choice of puzzles."
)

// answer is the section that a report opens with.
func (s *subject) answer() section {
	t := listing{Columns: []column{
		{"family", key}, {"output", key}, {"deploy", 0}, {"time", quantity}, {"margin", quantity}, {"over", 0},
		{"time over " + s.baseline, quantity}, {"size", key | quantity}, {"puzzles", remark},
	}}
	var deployed []*analysis.CellStats
	for i, sweep := range s.lead {
		c := largestTimed(sweep, cmp.Or(sweep[0].Kind.Family().UsualSize(), math.MaxInt64))
		winner, time, overBaseline := plainItem("none"), item{}, item{}
		if cell := c.Cell(c.Chosen); cell != nil {
			deployed = append(deployed, cell)
			winner, time = plainItem(cell.Solver), plainItem(timeOf(cell))
			if cell.Baseline == s.baseline {
				overBaseline = ratioItem(cell.Ratio)
			}
		}
		margin, over := marginItems(c)
		first := i == 0 || familyOf(s.lead[i-1][0]) != familyOf(c)
		t.add(outputName(c), plainItem(s.familyName(c)), plainItem(outputName(c)), winner, time, margin, over,
			overBaseline, plainItem(units.Size(c.Size)), plainItem(provided(first, about(c))))
	}
	return section{
		ID: "answer", Menu: "Answer", Title: "The solver to deploy", Table: t.trimmed(),
		Text: []string{"The fastest solver that is right, and its time for one puzzle: to count the fewest moves, or to write out the plan."},
		Notes: []string{
			sentences("The margin is the next solver's time over the winner's, with its interval.", luckOfTheDraw,
				"Size is that of the largest jug: as large as was measured, up to the judge's limit or the family's usual size.", explainShapes(s.lead),
				"A solver whose plans may be longer than the shortest is chosen only where the problem's judge takes any plan.",
				provided(slices.ContainsFunc(s.lead, func(s analysis.Sweep) bool { return s[0].Process }),
					"A whole process is timed from its start to its exit.")),
			sentences(s.introduce(deployed), provided(slices.ContainsFunc(deployed, selfVouched), selfNote)),
		},
	}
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
		return item{}, item{Aside: "those with a time are wrong elsewhere, or give longer plans"}
	case next == nil:
		return item{}, item{Aside: "no rival has a time that counts"}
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
		if strategy != "" && slices.ContainsFunc(cells, func(c *analysis.CellStats) bool { return c.Solver == solver }) {
			all = append(all, fmt.Sprintf("%s (%s)", solver, strings.TrimSuffix(strategy, ".")))
		}
	}
	return provided(all != nil, "How they work: "+strings.Join(all, "; ")+".")
}
