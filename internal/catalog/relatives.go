package catalog

import (
	"slices"

	"github.com/jugbench/jugbench/algorithms/astar"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/cycle"
	"github.com/jugbench/jugbench/algorithms/lattice"
	"github.com/jugbench/jugbench/algorithms/tokens"
	"github.com/jugbench/jugbench/algorithms/unwind"
)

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
