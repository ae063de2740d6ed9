// Package catalog lists the project's solvers. A solver added here is
// benchmarked, checked, plotted and considered for advice. All else that is
// known of a solver is asked of the solver.
package catalog

import (
	"cmp"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/astar"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/algorithms/cycle"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/algorithms/lattice"
	"github.com/jugbench/jugbench/algorithms/tokens"
	"github.com/jugbench/jugbench/algorithms/unwind"
	"github.com/jugbench/jugbench/internal/lists"
)

// ours are the solvers, in the order in which they are shown.
var ours = Solvers{
	cycle.Solver{},
	cycle.Both{},
	bfs.Solver{},
	bfs.Grid{},
	bfs.Map{},
	bidirectional.Solver{},
	euclid.Solver{},
	billiard.Solver{},
	lattice.Solver{},
	tokens.Solver{},
	unwind.Solver{},
	astar.Solver{},
	auto.Solver{},
}

// Auto names the solver that is used where none is chosen.
const Auto = "auto"

// OwnProgram names compare solve, timed as a whole process beside other programs.
const OwnProgram = "compare-solve"

// Solvers is a list of solvers with different names.
type Solvers []algorithms.Solver

// All returns the project's solvers.
func All() Solvers { return slices.Clone(ours) }

// Names returns the solvers' names.
func (l Solvers) Names() []string { return lists.Map(l, algorithms.Solver.Name) }

// Find returns the solver with that name, or nil.
func (l Solvers) Find(name string) algorithms.Solver {
	for _, s := range l {
		if s.Name() == name {
			return s
		}
	}
	return nil
}

// Rank returns the place of a name among the project's solvers, or their
// number if it is none of them. It is for order and colour only.
func Rank(name string) int {
	if i := slices.IndexFunc(ours, func(s algorithms.Solver) bool { return s.Name() == name }); i >= 0 {
		return i
	}
	return len(ours)
}

// Compare orders solvers as they are shown: the project's first, and others by name.
func Compare(a, b string) int {
	return cmp.Or(cmp.Compare(Rank(a), Rank(b)), cmp.Compare(a, b))
}

// Describe returns what a solver says of itself, which may be nothing.
func Describe(s algorithms.Solver) algorithms.Description {
	if d, ok := s.(algorithms.Describer); ok {
		return d.Describe()
	}
	return algorithms.Description{}
}

// Descriptions returns what each solver says of itself, by its name.
func (l Solvers) Descriptions() map[string]algorithms.Description {
	described := map[string]algorithms.Description{}
	for _, s := range l {
		described[s.Name()] = Describe(s)
	}
	return described
}

// relatives lists the solvers that share the code that finds their counts.
var relatives = []Solvers{
	{bfs.Solver{}, bfs.Grid{}, bidirectional.Solver{}},
	{lattice.Solver{}, tokens.Solver{}, unwind.Solver{}, astar.Solver{}},
	{cycle.Solver{}, cycle.Both{}},
}

// ShareCode reports whether one fault could make two solvers give the same wrong
// count. [Auto] runs the other solvers, so it shares code with all.
func ShareCode(a, b string) bool {
	return a == b || a == Auto || b == Auto || slices.ContainsFunc(relatives, func(l Solvers) bool {
		return l.Find(a) != nil && l.Find(b) != nil
	})
}
