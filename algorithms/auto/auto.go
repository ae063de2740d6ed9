// Package auto picks a solver that gives a shortest plan, from the puzzle and
// the limits alone: euclid if it can, then billiard, and else a search. That is
// bidirectional, or bfs if memory is short, or bfs-map if no bitset fits.
//
// That order, and the threshold sparseFrom, come from these measurements, with
// a seed that no report uses:
//
//	go run ./cmd/compare --suite full --seed 1000 --size 10,30,100,300
//	go test ./algorithms/auto -run '^$' -bench Sparse
package auto

import (
	"context"
	"errors"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

// Solver hands each puzzle to another solver, which the result names. It names
// itself when [algorithms.Impossible] settles a puzzle that would need a search.
type Solver struct{}

// Name implements [algorithms.Solver].
func (Solver) Name() string { return "auto" }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "picks one of the others", Handles: "all",
		Delegates: true,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee { return space.Supports(&p) }

// Count implements [algorithms.Solver].
func (Solver) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	switch {
	case classic.Is(&p):
		return euclid.Solver{}.Count(ctx, p, l)
	case classic.IsPolygon(&p):
		return billiard.Solver{}.Count(ctx, p, l)
	}
	return search(ctx, &p, l, algorithms.Solver.Count)
}

// Solve implements [algorithms.Solver].
func (Solver) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	switch {
	case classic.Is(&p):
		return euclid.Solver{}.Solve(ctx, p, l)
	case classic.IsPolygon(&p):
		return billiard.Solver{}.Solve(ctx, p, l)
	}
	return search(ctx, &p, l, algorithms.Solver.Solve)
}

// A map that may allocate a sixteenth of a bitset's bytes gives up in about the
// time that clearing the bitset takes, so trying it first risks little.
// sparseFrom is the bitset from which that is room enough for a short search.
const sparseFrom = 256 << 10

type method func(algorithms.Solver, context.Context, jug.Puzzle, algorithms.Limits) (algorithms.Result, error)

func search(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, call method) (algorithms.Result, error) {
	if algorithms.Impossible(*p) {
		return algorithms.Result{Solver: Solver{}.Name()}, nil
	}
	var numbering space.Space
	numbering.Init(p, space.Faces)
	bitset, left := numbering.Size/8, l.Bytes()
	if bitset >= float64(left) {
		return call(bfs.Map{}, ctx, *p, l)
	}
	if trial := int64(bitset / 16); bitset >= sparseFrom {
		r, err := call(bfs.Map{}, ctx, *p, algorithms.Limits{Memory: trial})
		if !errors.Is(err, algorithms.ErrMemory) {
			return r, err
		}
		left -= trial
	}
	var dense algorithms.Solver = bfs.Solver{}
	if 4*bitset < float64(left) {
		dense = bidirectional.Solver{}
	}
	return call(dense, ctx, *p, algorithms.Limits{Memory: left})
}
