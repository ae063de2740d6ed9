package solvertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// Check replays a plan of up to longestReplay moves whole, and the first
// partReplayed moves of a longer one.
const (
	longestReplay = 1 << 22
	partReplayed  = 1000
)

// Check returns an error unless the solver keeps its promise for one puzzle,
// whose fewest moves, or [NoPlan], the caller knows.
func Check(s algorithms.Solver, p jug.Puzzle, fewest int64) error {
	if err := check(context.Background(), s, &p, fewest); err != nil {
		return fmt.Errorf("%s on %v: %w", s.Name(), p, err)
	}
	return nil
}

func check(ctx context.Context, s algorithms.Solver, p *jug.Puzzle, fewest int64) error {
	count, countErr := s.Count(ctx, *p, algorithms.Limits{})
	r, err := s.Solve(ctx, *p, algorithms.Limits{})
	if s.Supports(*p) == algorithms.Unsupported {
		if !errors.Is(countErr, algorithms.ErrUnsupported) || !errors.Is(err, algorithms.ErrUnsupported) {
			return errors.New("it does not support the puzzle, so Count and Solve must return ErrUnsupported")
		}
		return nil
	}
	if err := cmp.Or(countErr, err); err != nil {
		return err
	}
	if err := naive.CheckCount(s, p, r, fewest); err != nil {
		return err
	}
	if err := checkCountAgrees(ctx, s, p, count, r, fewest); err != nil {
		return err
	}
	switch {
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

// checkCountAgrees wants the same length from Count as from Solve, unless the solver
// promises only valid plans and their lengths vary from call to call.
func checkCountAgrees(ctx context.Context, s algorithms.Solver, p *jug.Puzzle, count, plan algorithms.Result, fewest int64) error {
	if count.Solvable == plan.Solvable && count.Moves == plan.Moves {
		return nil
	}
	disagreement := fmt.Errorf("it gives %s from Count and %s from Solve", naive.Describe(naive.Moves(count)), naive.Describe(naive.Moves(plan)))
	if !count.Solvable || naive.CheckCount(s, p, count, fewest) != nil {
		return disagreement
	}
	varies, err := naive.LengthsVary(ctx, s, *p, algorithms.Limits{}, count.Moves, plan.Moves, func() {})
	if varies || err != nil {
		return err
	}
	return disagreement
}

func checkPlan(p *jug.Puzzle, plan jug.Plan) error {
	if plan.Len() > longestReplay {
		r := jug.NewReplay(*p)
		for m := range plan.All() {
			if err := r.Do(m); err != nil || r.Moves() == partReplayed {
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
