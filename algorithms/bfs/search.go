package bfs

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

// search is breadth-first search with a bitset, for any puzzle. It tests a
// state for the goal when it is found, which saves expanding a level.
func search(
	ctx context.Context, p *jug.Puzzle, l algorithms.Limits, name string, layout space.Layout, plan bool,
) (algorithms.Result, error) {
	if p.Jugs() == 0 {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	if start := p.Start(); p.Met(&start) {
		return space.MetAtStart(name, plan), nil
	}
	var s space.Search
	if err := s.Begin(ctx, p, l, space.Options{Layout: layout, Plan: plan}); err != nil {
		return algorithms.Result{}, err
	}
	for len(s.Forward.Level) > 0 {
		for _, n := range s.Forward.Level {
			found, err := s.Expand(n)
			if err != nil {
				return algorithms.Result{}, err
			}
			if !s.MayHaveGoal() {
				continue
			}
			if goal, ok := s.FirstGoal(found); ok {
				return s.Through(goal, name)
			}
		}
		s.Forward.Advance()
	}
	return s.NoPlan(name), nil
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
	answer, err := searchClassic(ctx, &c, l)
	if err != nil {
		return algorithms.Result{}, err
	}
	return c.Result(name, answer, plan), nil
}

// searchClassic grows the forward side until it meets the goals, which stay
// where they are. [classic.Search] says how this departs from the search above.
func searchClassic(ctx context.Context, c *classic.Puzzle, l algorithms.Limits) (classic.Answer, error) {
	m := meter.New(ctx, l)
	seen, err := m.Bitsets(c.Points(), 1)
	if err != nil {
		return classic.Answer{}, err
	}
	s := classic.Search{Seen: seen}
	s.Begin(ctx, c)
	for s.Forward.Width() > 0 {
		before := s.States()
		if answer := s.Grow(c, &s.Forward, &s.Backward, classic.MostLevels); answer.Moves > 0 {
			return answer, nil
		}
		if err := m.Work(int(s.States() - before)); err != nil {
			return classic.Answer{}, err
		}
	}
	return classic.Answer{States: s.States()}, nil
}
