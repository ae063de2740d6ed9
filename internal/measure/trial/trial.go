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

// A Trial is a cell that is ready to run. Its methods return a solver's panic as an error.
type Trial struct {
	Solver  algorithms.Solver
	Puzzles []jug.Puzzle
	// Answers may be empty. Plans are then still replayed, but to compare the counts
	// with the fewest moves is left to the caller.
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

	checked []answer // for each puzzle, once it has been checked
	buffer  []jug.Move
	varies  bool
}

// An answer is what a repeated call is compared with.
type answer struct {
	moves, states int64
	// onlyValid is set if the solver does not promise the fewest moves for the puzzle.
	onlyValid bool
}

// Varies reports whether the solver has been seen to give another number of moves
// or of states when it was called again on one puzzle.
func (t *Trial) Varies() bool { return t.varies }

// Supports asks the solver what it promises for a puzzle, under the time limit.
func (t *Trial) Supports(i int) (g algorithms.Guarantee, err error) {
	defer t.blame(i, &err)
	t.Guard(t.TimeLimit, i)
	return t.Solver.Supports(t.Puzzles[i]), nil
}

// Promise returns the least that the solver promises for the puzzles. It is an error
// if the solver does not handle them all.
func (t *Trial) Promise() (record.Promise, error) {
	promise := record.Shortest
	for i, p := range t.Puzzles {
		guarantee, err := t.Supports(i)
		switch {
		case err != nil:
			return "", err
		case guarantee == algorithms.Unsupported:
			return "", &workload.PuzzleError{Puzzle: p, Err: algorithms.ErrUnsupported}
		case guarantee != algorithms.Shortest:
			promise = record.Valid
		}
	}
	return promise, nil
}

// blame is deferred by each method that calls the solver. It turns a panic into an
// error, and adds the puzzle to any error.
func (t *Trial) blame(i int, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %.200s", fmt.Sprint(cause))
	}
	if *err != nil {
		*err = &workload.PuzzleError{Puzzle: t.Puzzles[i], Err: *err}
	}
}

// Check makes one call for a puzzle, measures it, and checks the answer. It must
// succeed before that puzzle is repeated.
func (t *Trial) Check(ctx context.Context, i int) (row Row, err error) {
	defer t.blame(i, &err)
	if t.checked == nil {
		t.checked = make([]answer, len(t.Puzzles))
	}
	r, used, err := t.solve(ctx, i)
	if err != nil {
		return row, err
	}
	late := t.isLate(ctx, used)
	row = Row{Cost: used, Moves: naive.Moves(r), States: r.States}
	row.OnlyValid = t.Solver.Supports(t.Puzzles[i]) == algorithms.Valid
	row.Check, err = t.judge(ctx, i, r, row.OnlyValid)
	if err != nil {
		return row, err
	}
	if late { // This comes after the judging, since a late answer can still be a wrong one.
		return row, TimeoutError(t.TimeLimit)
	}
	t.checked[i] = answer{row.Moves, row.States, row.OnlyValid}
	if t.answered() && !t.Answers.Confirms(t.Solver) {
		row.Check = record.Properties
	}
	return row, nil
}

// answered reports whether the trial has the fewest moves of its puzzles.
func (t *Trial) answered() bool { return len(t.Answers.Fewest) > 0 }

// solve measures one call under its time limit. A plan is written to the buffer.
// To grow the buffer is no part of the cost, since later calls reuse it.
func (t *Trial) solve(ctx context.Context, i int) (r algorithms.Result, used Cost, err error) {
	if t.answered() {
		if err := t.reserve(t.Answers.Fewest[i]); err != nil {
			return r, used, err
		}
	}
	unwritten := false
	write := func() {
		t.buffer = r.Plan.AppendTo(t.buffer[:0])
		unwritten = false
	}
	t.Guard(t.TimeLimit, i)
	used = t.measure(func() {
		r, err = t.call(ctx, t.Puzzles[i])
		unwritten = err == nil && t.Output == workload.Plan && hasPlan(r)
		if unwritten && r.Moves <= int64(cap(t.buffer)) {
			write()
		}
	})
	if unwritten {
		t.Guard(t.TimeLimit, i)
		if err := t.reserve(r.Moves); err != nil {
			return r, used, err
		}
		used.add(t.measure(write))
	}
	return r, used, t.orTimeout(ctx, err)
}

// isLate reports whether a call that has just given its answer took more than its time.
func (t *Trial) isLate(ctx context.Context, used Cost) bool {
	return used.Ns > float64(t.TimeLimit) || ctx.Err() != nil
}

// orTimeout returns a solver's error, or the time limit if that is why the solver stopped.
func (t *Trial) orTimeout(ctx context.Context, err error) error {
	if errors.Is(err, context.DeadlineExceeded) || err != nil && ctx.Err() != nil {
		return TimeoutError(t.TimeLimit)
	}
	return err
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
// plan to the buffer, and compares each answer with the checked one.
func (t *Trial) Repeat(ctx context.Context, i, calls int) (err error) {
	defer t.blame(i, &err)
	p, checked, plans := &t.Puzzles[i], &t.checked[i], t.Output == workload.Plan
	for range calls {
		moves, states := int64(naive.NoPlan), int64(0)
		if plans {
			r, err := t.Solver.Solve(ctx, *p, t.Limits)
			if err != nil {
				return t.orTimeout(ctx, err)
			}
			states = r.States
			if r.Solvable {
				t.buffer = r.Plan.AppendTo(t.buffer[:0])
				moves = int64(len(t.buffer))
			}
		} else {
			r, err := t.Solver.Count(ctx, *p, t.Limits)
			if err != nil {
				return t.orTimeout(ctx, err)
			}
			states = r.States
			if r.Solvable {
				moves = r.Moves
			}
		}
		if moves != checked.moves || states != checked.states {
			if err := t.judgeChange(i, moves); err != nil {
				return err
			}
		}
	}
	return nil
}
