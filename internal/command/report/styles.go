package report

import (
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/plots"
)

// styles gives each solver a colour and a marker that no other in the run has.
// The project's keep theirs in every run. The first that runs others lies beneath them.
func styles(a *analysis.Analysis) map[string]int {
	all, ours := map[string]int{}, catalog.All().Names()
	ownWork := func(solver string) bool { return !a.Describe(solver).Delegates }
	band := slices.IndexFunc(a.Solvers, func(solver string) bool { return !ownWork(solver) })
	next := len(ours)
	for i, solver := range a.Solvers {
		switch {
		case i == band && slices.ContainsFunc(a.Solvers, ownWork):
			all[solver] = plots.Band
		case slices.Contains(ours, solver):
			all[solver] = catalog.Rank(solver)
		default:
			all[solver] = next
			next++
		}
	}
	return all
}
