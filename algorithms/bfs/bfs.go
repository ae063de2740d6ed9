// Package bfs finds shortest plans for any puzzle by breadth-first search.
// Its three solvers differ in how they remember the states seen.
//
// With n jugs of size C and a tap, or n+1 closed ones, the states that can
// occur are the O(Cⁿ⁻¹) on the faces of a box of O(Cⁿ). All three take time
// linear in the states that they reach.
//
// [Solver] and [Grid] share [space.Search.GoForward], and [Map] has its own search in
// map.go. On a classic puzzle [Solver] alone takes a fast path, which tries two
// moves from a state and not six.
package bfs

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

// Solver keeps one bit for each state that can occur.
type Solver struct{}

// Name implements [algorithms.Solver].
func (Solver) Name() string { return "bfs" }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "search, shortest plans first", Handles: "all",
		Time: algorithms.Faces, Memory: algorithms.Faces,
	}
}

// Supports implements [algorithms.Solver].
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee { return space.Supports(&p) }

// Count implements [algorithms.Solver].
func (s Solver) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, l, s.Name(), false)
}

// Solve implements [algorithms.Solver].
func (s Solver) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return solve(ctx, &p, l, s.Name(), true)
}

// Grid keeps one bit for every combination of amounts: 1.25 GB for two jugs
// of 100 000.
type Grid struct{}

// Name implements [algorithms.Solver].
func (Grid) Name() string { return "bfs-grid" }

// Describe implements [algorithms.Describer].
func (Grid) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "bfs with a table of all amounts", Handles: "all",
		Time: algorithms.Box, Memory: algorithms.Box,
	}
}

// Supports implements [algorithms.Solver].
func (Grid) Supports(p jug.Puzzle) algorithms.Guarantee { return space.Supports(&p) }

// Count implements [algorithms.Solver].
func (s Grid) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return search(ctx, &p, l, s.Name(), space.Grid, false)
}

// Solve implements [algorithms.Solver].
func (s Grid) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return search(ctx, &p, l, s.Name(), space.Grid, true)
}

// search is breadth-first search with a bitset, for any puzzle.
func search(
	ctx context.Context, p *jug.Puzzle, l algorithms.Limits, name string, layout space.Layout, plan bool,
) (algorithms.Result, error) {
	var s space.Search
	r, _, err := s.GoForward(ctx, p, l, name, space.Options{Layout: layout, Plan: plan})
	return r, err
}

// solve takes the fast path if the puzzle is classic, and else the search.
func solve(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, name string, plan bool) (algorithms.Result, error) {
	var c classic.Puzzle
	if !c.Init(p) {
		return search(ctx, p, l, name, space.Faces, plan)
	}
	if c.AtCorner() {
		return c.Result(name, classic.Answer{}, plan), nil
	}
	answer, err := c.BreadthFirst(ctx, l, classic.OneWay)
	if err != nil {
		return algorithms.Result{}, err
	}
	return c.Result(name, answer, plan), nil
}
