package bfs

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

var ReachByBitset, ReachByMap = reachByBitset, reachByMap

// General is [Solver] without its fast path for the classic puzzles.
type General struct{ Solver }

func (General) Name() string { return "general" }

func (s General) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return search(ctx, &p, l, s.Name(), space.Faces, false)
}

func (s General) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return search(ctx, &p, l, s.Name(), space.Faces, true)
}
