package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
)

// advice says the answer in sentences. Families that have the same answer share
// one, so a solver that wins everywhere gets a single sentence.
func (s *subject) advice(comparisons []*analysis.Comparison) (all []string) {
	type answer struct {
		process          bool
		chosen, sureness string
	}
	for _, same := range lists.Grouped(comparisons, func(c *analysis.Comparison) answer { return answer{c.Process, c.Chosen, sureness(c)} }) {
		use := "Use"
		if same[0].Process {
			use = "Among whole programs, use"
		}
		all = append(all, fmt.Sprintf("%s %s for %s: %s%s.",
			use, cmp.Or(same[0].Chosen, "no solver"), s.taskNames(same, comparisons), margins(same), sureness(same[0])))
	}
	return all
}

// taskNames names some of the comparisons, as in "four (counts) and five at size 10".
// It names the output only where the family's other output is among the rest.
func (s *subject) taskNames(some, all []*analysis.Comparison) string {
	name := func(c *analysis.Comparison) string {
		if slices.ContainsFunc(all, func(o *analysis.Comparison) bool {
			return familyOf(o) == familyOf(c) && o.Process == c.Process && (o.Size != c.Size || !slices.Contains(some, o))
		}) {
			return fmt.Sprintf("%s (%ss)", s.familyName(c), c.Output)
		}
		return s.familyName(c)
	}
	var bySize []string
	for _, same := range lists.Grouped(some, func(c *analysis.Comparison) int64 { return c.Size }) {
		bySize = append(bySize, units.List(distinct(same, name))+" at size "+units.Size(same[0].Size))
	}
	return strings.Join(bySize, ", and for ")
}

// margins starts a sentence on how far a winner is ahead, which [sureness] ends.
func margins(won []*analysis.Comparison) string {
	if won[0].RunnerUp() == nil {
		return ""
	}
	next := lists.Map(won, (*analysis.Comparison).RunnerUp)
	slices.SortFunc(next, func(a, b *analysis.Rival) int { return cmp.Compare(a.Margin.Value, b.Margin.Value) })
	margin := units.Factor(next[0].Margin.Value)
	if widest := units.Factor(next[len(next)-1].Margin.Value); widest != margin {
		margin = "between " + margin + " and " + widest
	} else if len(next) == 1 && next[0].Margin.Bounded() {
		margin += " (95% interval: " + next[0].Margin.Interval() + ")"
	}
	names := distinct(next, func(r *analysis.Rival) string { return r.Solver })
	return fmt.Sprintf("the next choice (%s) takes %s as long, ", strings.Join(names, " or "), margin)
}

// sureness says how far a comparison's choice can be relied on.
func sureness(c *analysis.Comparison) string {
	switch next := c.RunnerUp(); {
	case next == nil:
		why, _ := marginItems(c)
		return why.Aside
	case c.Lead() == analysis.Fastest && next.Margin.Bounded():
		return "which is more than noise can explain"
	case c.Lead() == analysis.Fastest:
		return fmt.Sprintf("which is from under %d rounds and has no interval, so the choice rests on the gap being %s", analysis.LeastRounds, sureGap)
	case c.Lead() == analysis.Tied:
		return fmt.Sprintf("so %s would do as well, being %s of it", strings.Join(c.With(analysis.Tied), " or "), tied)
	case !next.Margin.Bounded():
		return fmt.Sprintf("but it takes %d rounds to be sure of that", analysis.LeastRounds)
	}
	return fmt.Sprintf("but against %s that is %s", units.List(c.With(analysis.Unclear)), tooNoisy)
}
