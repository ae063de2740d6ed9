package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A finding is a sentence or two under a few words that say what it is about.
type finding struct{ Topic, Text string }

func (s *subject) findings() []finding {
	all := []finding{s.overall(), s.delegation()}
	for _, sweep := range plotted(where(s.lead, s.usual)) {
		all = append(all, finding{s.sweepName(sweep[0]), sentences(fastest(sweep), changes(sweep))})
	}
	all = append(append(all, s.duels()...), s.longPlans(), s.limits())
	return where(all, func(f finding) bool { return f.Text != "" })
}

// overall counts a task as won only where every rival is known to be behind, or
// reached a limit.
func (s *subject) overall() finding {
	wins := map[string]int{}
	var tasks, ties, unclear int
	for _, c := range s.Comparisons {
		outlasted := slices.ContainsFunc(c.Cells, atLimit)
		if c.Chosen == "" || len(c.Rivals) == 0 && !outlasted {
			continue
		}
		tasks++
		switch c.Lead() {
		case analysis.Unclear:
			unclear++
		case analysis.Tied:
			ties++
		default:
			wins[c.Chosen]++
		}
	}
	if tasks < 2 {
		return finding{}
	}
	winners := where(s.Solvers, func(solver string) bool { return wins[solver] > 0 })
	slices.SortStableFunc(winners, func(a, b string) int { return wins[b] - wins[a] })
	tally := mapped(winners, func(solver string) string { return fmt.Sprintf("%s wins %d", solver, wins[solver]) })
	return finding{"Overall", sentences(
		fmt.Sprintf("Of %d contested tasks, %s.", tasks, cmp.Or(units.List(tally), "no solver clearly wins any")),
		provided(ties > 0, fmt.Sprintf("On %d the lead is tied, within %.0f%%.", ties, 100*(analysis.TieBand-1))),
		provided(unclear > 0, fmt.Sprintf("On %d it is %s.", unclear, tooNoisy)),
	)}
}

// fastest describes the largest size that a search is expected to reach.
func fastest(sweep analysis.Sweep) string {
	c := decisive(sweep)
	if c.Chosen == "" {
		return "No solver that could be deployed has a time."
	}
	tied, unclear, winner := c.With(analysis.Tied), c.With(analysis.Unclear), c.Cell(c.Chosen)
	verb := "takes"
	if len(c.Rivals) > 0 && winner.Standing == analysis.Fastest && c.Lead() == analysis.Fastest {
		verb = "is the fastest, at"
	}
	text := fmt.Sprintf("At size %s, %s %s %s", units.Size(c.Size), c.Chosen, verb, timeOf(winner)) +
		provided(!winner.Shortest, ", though its plans may be longer") +
		provided(tied != nil, ", tied with "+units.List(tied)) +
		provided(unclear != nil, "; against "+units.List(unclear)+" it is "+tooNoisy) + "."
	if last := len(c.Rivals) - 1; last >= 0 && c.Rivals[last].Standing == analysis.Behind {
		slowest := c.Rivals[last]
		text += fmt.Sprintf(" The slowest to finish, %s, takes %v as long.", slowest.Solver, slowest.Margin)
	}
	if first := c.Cell(c.First); first.Time.Value < winner.Time.Value {
		text += fmt.Sprintf(" %s takes %s, but %s.", first.Solver, timeOf(first), whyBarred(first))
	}
	return sentences(text, provided(selfVouched(winner), selfMark+" Only it vouches for those answers."))
}

func whyBarred(c *analysis.CellStats) string {
	if c.Trusted {
		return "its plans may be longer than the shortest"
	}
	return "is wrong on other puzzles"
}

// changes says where the lead passes to another solver.
func changes(sweep analysis.Sweep) string {
	var leads []analysis.Lead
	for _, c := range sweep {
		if now := c.Leaders(); now != nil {
			leads = analysis.AddLead(leads, c.Size, now)
		}
	}
	return provided(len(leads) > 1, "The lead changes: "+analysis.Changes(leads)+".")
}

// longer is the least excess that is no rounding of go test's.
const longer = 1 + analysis.GoTestRounding

func tooLong(c *analysis.CellStats) bool { return c.Excess > longer }

func (s *subject) longPlans() finding {
	var all []string
	for _, solver := range s.Solvers {
		long := s.cellsOf(solver, tooLong)
		if len(long) > 0 {
			worst := slices.MaxFunc(long, func(a, b *analysis.CellStats) int { return cmp.Compare(a.Excess, b.Excess) })
			all = append(all, fmt.Sprintf("On average %s makes up to %s the fewest moves, on %s.", solver, units.Factor(worst.Excess), taskName(worst.Task)))
		}
	}
	return finding{"Longer plans", sentences(all...)}
}

// delegation holds the first solver that runs others to the best for each task.
func (s *subject) delegation() finding {
	delegates := func(score analysis.Score) bool { return s.Describe(score.Solver).Delegates }
	scores := s.scores()
	chooser := slices.IndexFunc(scores, delegates)
	single := slices.IndexFunc(scores, func(score analysis.Score) bool { return !delegates(score) })
	if chooser < 0 || single < 0 {
		return finding{}
	}
	c, one := scores[chooser], scores[single]
	return finding{"Letting " + c.Solver + " choose", fmt.Sprintf(
		"%s runs another solver, and counts as a winner only where it is well ahead of those measured. It does %d of %d tasks%s%s. The best single solver, %s, does %d of %d.",
		c.Solver, c.Solved, c.Tasks, provided(c.Behind > 0, ", in "+units.Factor(c.Behind)+" the time of the best other solver for each"),
		s.withAPlan(c), one.Solver, one.Solved, one.Tasks)}
}

// withAPlan gives a score again without the unsolvable puzzles, where a shortcut
// can gain enough to hide a loss on all the others.
func (s *subject) withAPlan(overall analysis.Score) string {
	for _, score := range s.Scores(func(c *analysis.Comparison) bool { return c.Shape != workload.Unsolvable }) {
		if score.Solver == overall.Solver && score.Tasks < overall.Tasks && score.Behind > 0 {
			return ", or " + units.Factor(score.Behind) + " where there is a plan"
		}
	}
	return ""
}

// limits says where each solver first runs out of time or memory.
func (s *subject) limits() finding {
	var firsts []*analysis.CellStats
	for _, solver := range s.Solvers {
		if stopped := s.cellsOf(solver, atLimit); len(stopped) > 0 {
			firsts = append(firsts, slices.MinFunc(stopped, bySize))
		}
	}
	end := func(c *analysis.CellStats) string {
		resource := map[record.Status]string{record.Timeout: "Time", record.Memory: "Memory"}[c.Status]
		return fmt.Sprintf("%s first runs out at size %s of %s", resource, units.Size(c.Size), c.Label())
	}
	return finding{"Limits", sentences(mapped(grouped(firsts, end), func(alike []*analysis.CellStats) string {
		return end(alike[0]) + " for " + units.List(mapped(alike, solverOf)) + "."
	})...)}
}

func solverOf(c *analysis.CellStats) string { return c.Solver }

// duels holds each cleverer search against the plain one. A search is a solver that
// handles all puzzles by its own work. The first is taken as the plain one, and
// another is cleverer if it somewhere expands under half as many states.
func (s *subject) duels() (all []finding) {
	searches := where(s.Solvers, func(solver string) bool {
		d := s.Describe(solver)
		return d.Handles == "all" && !d.Delegates
	})
	for _, solver := range searches {
		plain := searches[0]
		saves := func(c *analysis.CellStats) bool {
			p := s.cell(c.Task, plain)
			return p != nil && c.States < p.States/2
		}
		if len(s.cellsOf(solver, saves)) > 0 {
			all = append(all, finding{solver + " against " + plain, s.duel(solver, plain)})
		}
	}
	return all
}

// A defeat is a task on which one solver is known to be behind another.
type defeat struct {
	winner, loser *analysis.CellStats
	margin        analysis.Ratio // the loser's time over the winner's
}

// heaviest describes the defeat with the widest margin.
func heaviest(defeats []defeat) string {
	d := slices.MaxFunc(defeats, func(a, b defeat) int { return cmp.Compare(a.margin.Value, b.margin.Value) })
	return fmt.Sprintf("on %s, where %s takes %v as long as %s", taskName(d.loser.Task), d.loser.Solver, d.margin, d.winner.Solver)
}

// duel says where a cleverer search beats a plain one, and where it loses to it.
func (s *subject) duel(clever, plain string) string {
	var won, lost []defeat
	var tied, unclear, cleverAlone, plainAlone int
	for _, comparison := range s.Comparisons {
		c, p := comparison.Cell(clever), comparison.Cell(plain)
		switch {
		case c == nil || p == nil:
		case c.OK() && p.Status.AtLimit():
			cleverAlone++
		case p.OK() && c.Status.AtLimit():
			plainAlone++
		case c.OK() && p.OK():
			d, defeats := defeat{p, c, c.Over(p)}, &lost
			if d.margin.Value < 1 {
				d, defeats = defeat{c, p, p.Over(c)}, &won
			}
			switch d.margin.Standing() {
			case analysis.Tied:
				tied++
			case analysis.Unclear:
				unclear++
			default:
				*defeats = append(*defeats, d)
			}
		}
	}
	both := len(won) + len(lost) + tied + unclear
	if both == 0 {
		return ""
	}
	all := []string{fmt.Sprintf("Of %s that both do, %s beats %s on %d and loses to it on %d%s%s.", units.Count(both, "task"), clever, plain,
		len(won), len(lost), provided(tied > 0, fmt.Sprintf("; on %d they tie", tied)), provided(unclear > 0, fmt.Sprintf("; on %d it is %s", unclear, tooNoisy)))}
	if won != nil {
		all = append(all, "It gains most "+heaviest(won)+".")
	}
	if lost != nil {
		all = append(all, "It loses most "+heaviest(lost)+".")
	}
	const alone = "On %d more, %s finishes and %s reaches a limit."
	return sentences(append(all,
		provided(cleverAlone > 0, fmt.Sprintf(alone, cleverAlone, clever, plain)),
		provided(plainAlone > 0, fmt.Sprintf(alone, plainAlone, plain, clever)))...)
}
