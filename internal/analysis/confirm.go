package analysis

import (
	"slices"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// confirmAnswers strengthens the check of counts that the run itself confirms:
// two solvers that share no code gave them, or one whose own check was stronger.
// The counts are those of each cell's first round.
func (a *Analysis) confirmAnswers(all []*record.CellResult) {
	type counts struct {
		set    workload.Set
		digest string
	}
	confirmed, givenBy := map[counts]bool{}, map[counts][]string{}
	for _, c := range all {
		key := counts{c.Set, c.Answers}
		delegates := a.Describe(c.Solver).Delegates || c.Process && c.Solver == catalog.OwnProgram
		switch {
		case c.Status != record.OK || c.Answers == "":
		case c.Check == record.Matched || c.Check == record.Replayed:
			confirmed[key] = true
		case !delegates && c.Promise != record.Valid: // Only a plan confirms a count that may be above the fewest.
			unrelated := func(other string) bool { return !catalog.ShareCode(c.Solver, other) }
			confirmed[key] = confirmed[key] || slices.ContainsFunc(givenBy[key], unrelated)
			givenBy[key] = append(givenBy[key], c.Solver)
		}
	}
	for _, c := range a.Cells {
		if c.Check == record.Properties && confirmed[counts{c.Set, c.Answers}] {
			c.Check = record.Matched
			if c.Output == workload.Plan && c.Moves > 0 {
				c.Check = record.Replayed
			}
		}
	}
}
