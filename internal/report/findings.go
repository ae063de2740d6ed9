package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
)

// A finding is a sentence or two under a few words that say what it is about.
type finding struct{ Topic, Text string }

func findings(a *analysis.Analysis) []finding {
	all := failures(a)
	all = append(all, overall(a))
	for _, sweep := range a.Sweeps(a.Shapes[0]) {
		all = append(all, finding{sweepName(sweep[0]), winner(sweep) + changes(sweep)})
	}
	all = append(all, longPlans(a), bothEnds(a), selection(a), limits(a))
	return slices.DeleteFunc(all, func(f finding) bool { return f.Text == "" })
}

func sweepName(c *analysis.Contest) string {
	if c.Process {
		return fmt.Sprintf("%s, whole processes", c.Kind)
	}
	return fmt.Sprintf("%s, %s", c.Kind, c.Output)
}

// failures names the first wrong or crashed cell of each solver.
func failures(a *analysis.Analysis) (all []finding) {
	for _, status := range []record.Status{record.Wrong, record.Crashed} {
		for _, solver := range a.Solvers {
			cells := slices.DeleteFunc(slices.Clone(a.Cells), func(c *analysis.Cell) bool { return c.Solver != solver || c.Status != status })
			if len(cells) > 0 {
				all = append(all, finding{
					fmt.Sprintf("%s: %s", solver, status),
					fmt.Sprintf("It gets no time in %s. The first is %v: %s", units.Count(len(cells), "cell"), cells[0].Task, cells[0].Detail),
				})
			}
		}
	}
	return all
}

// rivals returns a contest's ranking without auto, which runs another solver.
func rivals(c *analysis.Contest) []*analysis.Cell {
	if len(c.Ranked) < 2 {
		return c.Ranked
	}
	return slices.DeleteFunc(slices.Clone(c.Ranked), func(c *analysis.Cell) bool { return c.Solver == catalog.Auto })
}

// leaders returns the fastest of a contest's rivals, and those tied with it.
func leaders(c *analysis.Contest) (names []string) {
	return c.ChooseAmong(func(cell *analysis.Cell) bool { return slices.Contains(rivals(c), cell) }).Leaders()
}

func overall(a *analysis.Analysis) finding {
	wins, tasks := map[string]int{}, 0
	for _, c := range a.Contests {
		if !c.Process && len(c.Cells) > 1 && len(c.Ranked) > 0 {
			tasks++
			for _, name := range leaders(c) {
				wins[name]++
			}
		}
	}
	solvers := slices.DeleteFunc(slices.Clone(a.Solvers), func(s string) bool { return wins[s] == 0 })
	if tasks < 2 {
		return finding{}
	}
	slices.SortStableFunc(solvers, func(s, t string) int { return wins[t] - wins[s] })
	text := fmt.Sprintf("%s is the fastest, or tied for it, on %d of %d tasks", solvers[0], wins[solvers[0]], tasks)
	for _, s := range solvers[1:] {
		text += fmt.Sprintf(", %s on %d", s, wins[s])
	}
	return finding{"Overall", text + "."}
}

// winner describes the largest size that a search is expected to reach.
func winner(sweep analysis.Sweep) string {
	var c *analysis.Contest
	for _, larger := range sweep {
		if len(larger.Ranked) > 0 && (c == nil || larger.Size <= workload.LargestSearched) {
			c = larger
		}
	}
	if c == nil {
		return "No solver has a time."
	}
	ranked, first := rivals(c), leaders(c)
	best := ranked[0].Time
	text := fmt.Sprintf("At size %s, %s is the fastest, at %s", units.Size(c.Size), first[0], best.Duration())
	if len(ranked) == 1 {
		text = strings.Replace(text, " is the fastest, at ", " takes ", 1)
	} else if len(first) > 1 {
		text += ", tied with " + units.List(first[1:])
	}
	rest := slices.DeleteFunc(slices.Clone(ranked), func(c *analysis.Cell) bool { return slices.Contains(first, c.Solver) })
	if len(rest) > 0 {
		text += fmt.Sprintf(": %s as fast as %s", units.Factor(rest[0].Time.Median/best.Median), rest[0].Solver)
	}
	if last := len(rest) - 1; last > 0 {
		text += fmt.Sprintf(", and %s as fast as %s, the slowest", units.Factor(rest[last].Time.Median/best.Median), rest[last].Solver)
	}
	return text + "."
}

// changes says where the lead passes to another solver.
func changes(sweep analysis.Sweep) string {
	var leads []analysis.Lead
	for _, c := range sweep {
		if now := leaders(c); now != nil {
			leads = analysis.AddLead(leads, c.Size, now)
		}
	}
	if len(leads) < 2 {
		return ""
	}
	return " The lead changes: " + analysis.Changes(leads) + "."
}

func longPlans(a *analysis.Analysis) finding {
	var sentences []string
	for _, solver := range a.Solvers {
		var worst *analysis.Cell
		for _, c := range a.Cells {
			if c.Solver == solver && c.Excess > 1.001 && (worst == nil || c.Excess > worst.Excess) {
				worst = c
			}
		}
		if worst != nil {
			sentences = append(sentences, fmt.Sprintf("On average %s makes up to %s the fewest moves, on %s %s puzzles of size %s.", solver,
				units.Factor(worst.Excess), worst.Shape, worst.Kind, units.Size(worst.Size)))
		}
	}
	return finding{"Longer plans", strings.Join(sentences, " ")}
}

// bothEnds compares bidirectional with bfs at the largest size that both reach.
func bothEnds(a *analysis.Analysis) finding {
	var ties, sentences []string
	for _, sweep := range a.Sweeps(a.Shapes[0]) {
		for _, c := range slices.Backward(sweep) {
			one, two := c.Cell("bfs"), c.Cell("bidirectional")
			if c.Output != workload.Count || one == nil || two == nil || !one.OK() || !two.OK() {
				continue
			}
			if two.Over(one).Standing() == analysis.Tied {
				ties = append(ties, string(c.Kind))
			} else {
				sentences = append(sentences, fmt.Sprintf("On %s at size %s, bidirectional takes %s the time of bfs.",
					c.Kind, units.Size(c.Size), units.Factor(two.Time.Median/one.Time.Median)))
			}
			break
		}
	}
	if ties != nil {
		sentences = append(sentences, fmt.Sprintf("On %s, bidirectional and bfs are tied.", units.List(ties)))
	}
	return finding{"Searching from both ends", strings.Join(sentences, " ")}
}

func selection(a *analysis.Analysis) finding {
	standings := a.Scores(func(*analysis.Contest) bool { return true })
	auto := slices.IndexFunc(standings, func(s analysis.Score) bool { return s.Solver == catalog.Auto })
	if auto < 0 || len(standings) < 2 {
		return finding{}
	}
	s, single := standings[auto], slices.Delete(slices.Clone(standings), auto, auto+1)[0]
	return finding{"Letting auto choose", fmt.Sprintf(
		"auto does %d of %d tasks, in %s the time of the best solver for each. The single best solver, %s, does %d, in %s that time.",
		s.Solved, s.Tasks, units.Factor(s.Behind), single.Solver, single.Solved, units.Factor(single.Behind))}
}

// limits says at which size each solver first runs out of time or memory.
func limits(a *analysis.Analysis) finding {
	var ends []string
	solvers := map[string][]string{}
	for _, solver := range a.Solvers {
		var first *analysis.Cell
		for _, c := range a.Cells {
			if c.Solver == solver && c.Status.AtLimit() && (first == nil || c.Size < first.Size) {
				first = c
			}
		}
		if first != nil {
			resource := map[record.Status]string{record.Timeout: "Time", record.Memory: "Memory"}[first.Status]
			end := fmt.Sprintf("%s runs out at size %s for ", resource, units.Size(first.Size))
			if solvers[end] = append(solvers[end], solver); len(solvers[end]) == 1 {
				ends = append(ends, end)
			}
		}
	}
	for i, end := range ends {
		ends[i] += units.List(solvers[end]) + "."
	}
	return finding{"Limits", strings.Join(ends, " ")}
}
