// Package trial is the timed body that go test -bench and compare share: one
// solver on one list of puzzles, with every answer checked.
package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// DefaultTimeLimit is the time for one puzzle unless a user gives another.
const DefaultTimeLimit = 10 * time.Second

// A Trial is a cell that is ready to run.
type Trial struct {
	Solver    algorithms.Solver
	Puzzles   []jug.Puzzle
	Answers   oracle.Answers
	Output    workload.Output
	Limits    algorithms.Limits
	TimeLimit time.Duration
	// PlanBytes, if set, bounds the buffer for a plan in place of Limits.
	PlanBytes int64
	Clock     clock.Clock
	// Guard is told before each step how long the step may take, and which puzzle
	// it is about. It must stop a solver that takes longer, and must not allocate.
	Guard func(limit time.Duration, puzzle int)
	// Uncounted spares the cost of counting what each call allocates.
	Uncounted bool

	checked []int64 // the solver's count for each puzzle, once that has been checked
	buffer  []jug.Move
}

// Supported returns an error that names the first puzzle that s does not handle.
func Supported(s algorithms.Solver, puzzles []jug.Puzzle) error {
	for _, p := range puzzles {
		if s.Supports(p) == algorithms.Unsupported {
			return &workload.PuzzleError{Puzzle: p, Err: algorithms.ErrUnsupported}
		}
	}
	return nil
}

// Check makes one call for a puzzle, measures it, and checks the answer. It must
// succeed before that puzzle is repeated.
func (t *Trial) Check(ctx context.Context, i int) (Row, error) {
	if t.checked == nil {
		t.checked = make([]int64, len(t.Puzzles))
	}
	r, used, err := t.solve(ctx, i)
	row := Row{Cost: used, Moves: naive.Moves(r), States: r.States}
	if err == nil {
		row.Check, err = t.judge(ctx, i, r)
	}
	if err != nil {
		return row, &workload.PuzzleError{Puzzle: t.Puzzles[i], Err: err}
	}
	t.checked[i] = row.Moves
	if !t.Answers.Confirms(t.Solver) {
		row.Check = record.Properties
	}
	return row, nil
}

// solve measures one call under its time limit. A plan is written to the buffer.
// Growing that is not part of the cost, since later calls reuse it.
func (t *Trial) solve(ctx context.Context, i int) (r algorithms.Result, used Cost, err error) {
	for room := t.Answers.Fewest[i]; ; room = r.Moves {
		if err := t.reserve(room); err != nil {
			return r, used, err
		}
		t.Guard(t.TimeLimit, i)
		used = t.measure(func() {
			r, err = t.call(ctx, t.Puzzles[i])
			if t.Output == workload.Plan && hasPlan(r) && r.Moves <= int64(cap(t.buffer)) {
				t.buffer = r.Plan.AppendTo(t.buffer[:0])
			}
		})
		switch {
		case errors.Is(err, context.DeadlineExceeded), ctx.Err() != nil, err == nil && used.Ns > float64(t.TimeLimit):
			return r, used, TimeoutError(t.TimeLimit)
		case err != nil || t.Output == workload.Count || !hasPlan(r) || r.Moves <= int64(cap(t.buffer)):
			return r, used, err
		}
	}
}

func (t *Trial) call(ctx context.Context, p jug.Puzzle) (algorithms.Result, error) {
	if t.Output == workload.Count {
		return t.Solver.Count(ctx, p, t.Limits)
	}
	return t.Solver.Solve(ctx, p, t.Limits)
}

// hasPlan reports whether a result has a plan that is as long as it says.
func hasPlan(r algorithms.Result) bool {
	return r.Solvable && r.Plan != nil && r.Moves >= 0 && r.Plan.Len() == r.Moves
}

func (t *Trial) planBytes() int64 { return cmp.Or(t.PlanBytes, t.Limits.Bytes()) }

// reserve makes room in the buffer for a plan of so many moves, if plans are asked for.
func (t *Trial) reserve(moves int64) error {
	switch {
	case t.Output == workload.Count || moves <= int64(cap(t.buffer)):
	case moves > t.planBytes():
		return fmt.Errorf("%w: the plan alone takes %s", algorithms.ErrMemory, units.Bytes(float64(moves)))
	default:
		t.buffer = make([]jug.Move, moves)
		clear(t.buffer) // The system gives a page only when it is first written to.
	}
	return nil
}

// Repeat is the timed body. It solves a checked puzzle so many times, writes each
// plan to the buffer, and compares each count with the checked one.
func (t *Trial) Repeat(ctx context.Context, i, calls int) error {
	p, plans := &t.Puzzles[i], t.Output == workload.Plan
	for range calls {
		moves := int64(naive.NoPlan)
		if plans {
			if r, err := t.Solver.Solve(ctx, *p, t.Limits); err != nil {
				return &workload.PuzzleError{Puzzle: *p, Err: err}
			} else if r.Solvable {
				t.buffer = r.Plan.AppendTo(t.buffer[:0])
				moves = int64(len(t.buffer))
			}
		} else if r, err := t.Solver.Count(ctx, *p, t.Limits); err != nil {
			return &workload.PuzzleError{Puzzle: *p, Err: err}
		} else if r.Solvable {
			moves = r.Moves
		}
		if moves != t.checked[i] {
			err := fmt.Errorf("%w: it gave %s and then %s", ErrWrong, naive.Describe(t.checked[i]), naive.Describe(moves))
			return &workload.PuzzleError{Puzzle: *p, Err: err}
		}
	}
	return nil
}
