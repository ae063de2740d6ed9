// Package trial is the timed body that go test -bench and compare share: one
// solver on one set of puzzles, with every answer checked.
package trial

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/oracle"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// DefaultTimeLimit is the time for one puzzle unless a user gives another.
const DefaultTimeLimit = 10 * time.Second

// ErrWrong reports a wrong answer.
var ErrWrong = errors.New("wrong answer")

// A Trial is a cell that is ready to run.
type Trial struct {
	Solver    algorithms.Solver
	Puzzles   []jug.Puzzle
	Answers   oracle.Answers
	Output    workload.Output
	Limits    algorithms.Limits
	TimeLimit time.Duration
	// Guard, if set, is told before each step how long the step may take, and
	// which puzzle it is about, or −1.
	Guard func(limit time.Duration, puzzle int)

	checked []int64 // the solver's counts, once Check has passed them
	buffer  []jug.Move
}

// Facts are what the checked pass finds. The sample's times are those of that
// one cold pass.
type Facts struct {
	Sample  record.Sample
	Check   record.Check
	Answers string    // a digest of the solver's counts
	Times   []float64 // nanoseconds for each puzzle
}

// Supported returns an error that names the first puzzle that s does not handle.
func Supported(s algorithms.Solver, puzzles []jug.Puzzle) error {
	for _, p := range puzzles {
		if s.Supports(p) == algorithms.Unsupported {
			return fmt.Errorf("%v: %w", p, algorithms.ErrUnsupported)
		}
	}
	return nil
}

// Check solves each puzzle once and checks the answer. It must succeed before
// [Trial.Pass] is called.
func (t *Trial) Check(ctx context.Context) (Facts, error) {
	if err := Supported(t.Solver, t.Puzzles); err != nil {
		return Facts{}, err
	}
	f := Facts{Check: record.Replayed, Sample: record.Sample{Iterations: len(t.Puzzles)}}
	s, n := &f.Sample, float64(len(t.Puzzles))
	t.checked = t.checked[:0]
	costs := make([]cost, len(t.Puzzles))
	for i, p := range t.Puzzles {
		r, used, err := t.solve(ctx, i)
		if err == nil {
			var how record.Check
			how, err = t.judge(ctx, i, r)
			f.Check = f.Check.Weaker(how)
		}
		if err != nil {
			return Facts{}, fmt.Errorf("%v: %w", p, err)
		}
		t.checked, f.Times = append(t.checked, oracle.Moves(r)), append(f.Times, used.ns)
		costs[i], s.Moves, s.States = used, s.Moves+float64(r.Moves), s.States+float64(r.States)
	}
	if err := t.confirm(ctx, costs); err != nil {
		return Facts{}, err
	}
	for _, used := range costs {
		s.Ns, s.Bytes, s.Allocs = s.Ns+used.ns, s.Bytes+used.bytes, s.Allocs+used.allocs
		s.MaxNs, s.MaxBytes = max(s.MaxNs, used.ns), max(s.MaxBytes, used.bytes)
	}
	s.Ns, s.Bytes, s.Allocs, s.Moves, s.States = s.Ns/n, s.Bytes/n, s.Allocs/n, s.Moves/n, s.States/n
	if f.Answers = workload.Digest(t.checked); !t.Answers.Independent {
		f.Check = record.Properties
	}
	return f, nil
}

func (t *Trial) guard(limit time.Duration, puzzle int) {
	if t.Guard != nil {
		t.Guard(limit, puzzle)
	}
}

// solve measures one puzzle under its time limit. Growing the buffer is not
// part of the cost, since later passes reuse it.
func (t *Trial) solve(ctx context.Context, i int) (r algorithms.Result, used cost, err error) {
	t.guard(t.TimeLimit, i)
	ctx, cancel := context.WithTimeout(ctx, t.TimeLimit)
	defer cancel()
	if t.Output == workload.Count {
		used.add(func() { r, err = t.Solver.Count(ctx, t.Puzzles[i], t.Limits) })
	} else if err = t.fits(t.Answers.Fewest[i]); err == nil {
		used.add(func() { r, err = t.Solver.Solve(ctx, t.Puzzles[i], t.Limits) })
	}
	if err == nil && t.Output == workload.Plan && r.Solvable {
		if r.Plan == nil || r.Plan.Len() != r.Moves || r.Moves < 0 {
			return r, used, fmt.Errorf("%w: it counts %d moves, and gives no plan of that length", ErrWrong, r.Moves)
		}
		if err := t.fits(r.Moves); err != nil {
			return r, used, err
		}
		if int64(cap(t.buffer)) < r.Moves {
			t.buffer = make([]jug.Move, r.Moves)
		}
		used.add(func() { t.buffer = r.Plan.AppendTo(t.buffer[:0]) })
	}
	if errors.Is(err, context.DeadlineExceeded) || err == nil && used.ns > float64(t.TimeLimit) {
		err = TimeoutError(t.TimeLimit)
	}
	return r, used, err
}

func (t *Trial) fits(moves int64) error {
	if moves > t.Limits.Bytes() {
		return fmt.Errorf("%w: the plan alone takes %s", algorithms.ErrMemory, units.Bytes(float64(moves)))
	}
	return nil
}

// longestReplay is the longest plan that is replayed to check a count.
const longestReplay = 1 << 24

// judge checks a result, and says how.
func (t *Trial) judge(ctx context.Context, i int, r algorithms.Result) (record.Check, error) {
	p, got, fewest := t.Puzzles[i], oracle.Moves(r), t.Answers.Fewest[i]
	if got != fewest && (fewest == oracle.NoPlan || got < fewest || t.Solver.Supports(p) != algorithms.Valid) {
		return "", fmt.Errorf("%w: it gives %s, and the answer is %s", ErrWrong, describe(got), describe(fewest))
	}
	t.guard(2*t.TimeLimit+time.Duration(min(r.Moves, t.Limits.Bytes()))*50*time.Nanosecond, i)
	var plan jug.Plan = jug.Moves(t.buffer)
	switch {
	case got == fewest && (t.Output == workload.Count || !r.Solvable):
		return record.Matched, nil
	case t.Output == workload.Count && got > longestReplay:
		return record.Properties, nil
	case t.Output == workload.Count: // Only its plan can justify a count above the fewest.
		solved, err := t.Solver.Solve(ctx, p, t.Limits)
		if err != nil {
			return "", err
		}
		plan = solved.Plan
	}
	if plan == nil || plan.Len() != got {
		return "", fmt.Errorf("%w: it counts %d moves, and gives no plan of that length", ErrWrong, got)
	}
	if err := jug.Verify(p, plan); err != nil {
		return "", fmt.Errorf("%w: %w", ErrWrong, err)
	}
	return record.Replayed, nil
}

func describe(moves int64) string {
	if moves == oracle.NoPlan {
		return "no plan"
	}
	return units.Count(moves, "move")
}

// Pass is the timed body. It solves each puzzle once, writes each plan to the
// buffer, and compares each count with the checked one.
func (t *Trial) Pass(ctx context.Context) error { return t.pass(ctx, 0, len(t.Puzzles)) }

func (t *Trial) pass(ctx context.Context, from, to int) error {
	plans := t.Output == workload.Plan
	for i := from; i < to; i++ {
		moves := int64(oracle.NoPlan)
		if plans {
			if r, err := t.Solver.Solve(ctx, t.Puzzles[i], t.Limits); err != nil {
				return err
			} else if r.Solvable {
				t.buffer = r.Plan.AppendTo(t.buffer[:0])
				moves = int64(len(t.buffer))
			}
		} else if r, err := t.Solver.Count(ctx, t.Puzzles[i], t.Limits); err != nil {
			return err
		} else if r.Solvable {
			moves = r.Moves
		}
		if moves != t.checked[i] {
			return fmt.Errorf("%v: %w: it gave %s and then %s", t.Puzzles[i], ErrWrong, describe(t.checked[i]), describe(moves))
		}
	}
	return nil
}
