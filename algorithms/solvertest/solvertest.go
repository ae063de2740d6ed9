// Package solvertest is the conformance suite for an [algorithms.Solver].
package solvertest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/naive"
	"github.com/jugbench/jugbench/jug"
)

// NoPlan stands for the fewest moves of a puzzle that has no plan.
const NoPlan = naive.NoPlan

// Run holds a solver to what its Supports method promises: against a naive
// search on small and seeded puzzles, on known traps, under limits and
// cancelling, and from several goroutines. It measures allocation, so it must
// not run beside a parallel test.
func Run(t *testing.T, s algorithms.Solver) {
	supported := 0
	for _, group := range groups(s) {
		t.Run(group.name, func(t *testing.T) {
			for p, fewest := range group.puzzles {
				if err := Check(s, p, fewest); err != nil {
					t.Fatal(err)
				}
				if s.Supports(p) != algorithms.Unsupported {
					supported++
				}
			}
		})
	}
	if supported == 0 && !t.Failed() {
		t.Errorf("%s supports none of the puzzles tried", s.Name())
	}
	t.Run("memory", func(t *testing.T) { testMemory(t, s) })
	t.Run("cancel", func(t *testing.T) { testCancel(t, s) })
	t.Run("concurrent", func(t *testing.T) { testConcurrent(t, s) })
}

// longestReplay is the longest plan that Check replays whole.
const longestReplay = 1 << 22

// Check returns an error unless the solver keeps its promise for one puzzle,
// whose fewest moves, or [NoPlan], the caller knows.
func Check(s algorithms.Solver, p jug.Puzzle, fewest int64) error {
	if err := check(s, &p, fewest); err != nil {
		return fmt.Errorf("%s on %v: %w", s.Name(), p, err)
	}
	return nil
}

func check(s algorithms.Solver, p *jug.Puzzle, fewest int64) error {
	count, countErr := s.Count(context.Background(), *p, algorithms.Limits{})
	r, err := s.Solve(context.Background(), *p, algorithms.Limits{})
	if s.Supports(*p) == algorithms.Unsupported {
		if !errors.Is(countErr, algorithms.ErrUnsupported) || !errors.Is(err, algorithms.ErrUnsupported) {
			return errors.New("it does not support the puzzle, so Count and Solve must return ErrUnsupported")
		}
		return nil
	}
	if err := errors.Join(countErr, err, checkMoves(s, p, r, fewest)); err != nil {
		return err
	}
	switch {
	case count.Solvable != r.Solvable || count.Moves != r.Moves:
		return fmt.Errorf("it gives %d moves from Count and %d from Solve", moves(count), moves(r))
	case r.Solver == "" || count.Solver == "":
		return errors.New("the result names no solver")
	case r.Solvable != (r.Plan != nil) || !r.Solvable && r.Moves != 0:
		return errors.New("a result must have a plan and moves only if it is solvable")
	case !r.Solvable:
		return nil
	case r.Plan.Len() != r.Moves:
		return fmt.Errorf("it counts %d moves, and the plan has %d", r.Moves, r.Plan.Len())
	}
	return checkPlan(p, r.Plan)
}

func moves(r algorithms.Result) int64 {
	if !r.Solvable {
		return NoPlan
	}
	return r.Moves
}

func checkMoves(s algorithms.Solver, p *jug.Puzzle, r algorithms.Result, fewest int64) error {
	got := moves(r)
	if got == fewest || fewest != NoPlan && got > fewest && s.Supports(*p) == algorithms.Valid {
		return nil
	}
	return fmt.Errorf("it gives %d moves, and the fewest are %d (%d is no plan)", got, fewest, NoPlan)
}

func checkPlan(p *jug.Puzzle, plan jug.Plan) error {
	if plan.Len() > longestReplay {
		r := jug.NewReplay(*p)
		for m := range plan.All() {
			if err := r.Do(m); err != nil || r.Moves() == 1000 {
				return err
			}
		}
		return fmt.Errorf("the plan ends after %d of its %d moves", r.Moves(), plan.Len())
	}
	if err := jug.Verify(*p, plan); err != nil {
		return err
	}
	kept := jug.Fill(jug.MaxJugs)
	written := plan.AppendTo([]jug.Move{kept})
	if !slices.Equal(written, slices.AppendSeq([]jug.Move{kept}, plan.All())) {
		return errors.New("AppendTo does not append the moves that All yields")
	}
	for range plan.All() {
		break // An iterator that went on from here would panic.
	}
	return nil
}
