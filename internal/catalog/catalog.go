// Package catalog lists the project's solvers. A solver added here is
// benchmarked, checked, plotted and considered for advice.
package catalog

import (
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/algorithms/cycle"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/jug"
)

// A Growth is how a cost grows with the size n of the jugs, in theory, where
// d amounts are free to vary.
type Growth uint8

// The growths.
const (
	Unknown     Growth = iota
	Constant           // 1
	Logarithmic        // a power of log n
	Faces              // n^(d−1)
	Box                // n^d
)

// An Entry describes a solver. Time and Memory are those of a count.
type Entry struct {
	Solver       algorithms.Solver
	Time, Memory Growth
	Handles      string
	Strategy     string
}

// Entries are the solvers, in the order in which they are shown.
var Entries = []Entry{
	{cycle.Solver{}, Faces, Constant, "classic", "pour cycle, larger jug into smaller"},
	{cycle.Both{}, Faces, Constant, "classic", "pour cycle, both directions in step"},
	{bfs.Solver{}, Faces, Faces, "all", "search; a bit for each possible state"},
	{bfs.Grid{}, Box, Box, "all", "search; a bit for every (a,b)"},
	{bfs.Map{}, Faces, Faces, "all", "search; a Go map keyed by the amounts"},
	{bidirectional.Solver{}, Faces, Faces, "all", "search from the start and the goal"},
	{euclid.Solver{}, Logarithmic, Constant, "classic", "extended gcd, no search"},
	{billiard.Solver{}, Logarithmic, Constant, "polygon", "orbit counting, no search"},
	{auto.Solver{}, Unknown, Unknown, "all", "picks one of the above"},
}

// Solvers is a list of solvers with different names.
type Solvers []algorithms.Solver

// All returns the project's solvers.
func All() (all Solvers) {
	for _, e := range Entries {
		all = append(all, e.Solver)
	}
	return all
}

// Names returns the solvers' names.
func (l Solvers) Names() (names []string) {
	for _, s := range l {
		names = append(names, s.Name())
	}
	return names
}

// Find returns the solver with that name, or nil.
func (l Solvers) Find(name string) algorithms.Solver {
	if i := slices.Index(l.Names(), name); i >= 0 {
		return l[i]
	}
	return nil
}

// Rank returns the place of a name in Entries, or len(Entries) if it has none.
func Rank(name string) int {
	for i, e := range Entries {
		if e.Solver.Name() == name {
			return i
		}
	}
	return len(Entries)
}

// Auto names the solver that picks among the others.
const Auto = "auto"

// Shortest reports whether one of the project's solvers promises shortest plans.
func Shortest(name string) bool {
	s := All().Find(name)
	return s != nil && s.Supports(jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)})) == algorithms.Shortest
}
