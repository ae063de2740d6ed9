// Package bidirectional finds shortest plans for any puzzle by breadth-first
// search from the start and from the goal, until the two meet.
//
// A move cannot always be undone, so the backward side follows true
// predecessors. A state with one jug empty or full has about as many of those
// as there are jugs; one with two such jugs has about as many as the jugs have
// units. A goal can also be a large set of states. So the search prices each
// side's next level and grows the cheaper, and it lists the goal states only
// once that is cheaper than going forward.
//
// It takes up to twice the bitset of bfs. It gains where the goal's side is
// narrow, and nothing where the graph is a path, as with two jugs.
package bidirectional

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

// Solver searches from both ends.
type Solver struct{}

const name = "bidirectional"

// Name implements [algorithms.Solver].
func (Solver) Name() string { return name }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "search from the start and the goal", Handles: "all",
		Time: algorithms.Faces, Memory: algorithms.Faces,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee { return space.Supports(&p) }

// Count implements [algorithms.Solver].
func (Solver) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, l, false)
}

// Solve implements [algorithms.Solver].
func (Solver) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, l, true)
}
