// Package trial is the timed body that go test -bench and compare share: one
// solver on one set of puzzles, with every answer checked.
package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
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
	// PlanBytes, if set, bounds the buffer for a plan in place of Limits.
	PlanBytes int64
	// Clock, if set, replaces the system's.
	Clock clock.Clock
	// Guard, if set, is told before each step how long the step may take, and
	// which puzzle it is about, or −1.
	Guard func(limit time.Duration, puzzle int)

	solved  []Solved
	checked []int64 // the solver's counts, once they have been checked
	how     record.Check
	buffer  []jug.Move
	// skimming is set while allocation is not measured for each puzzle.
	skimming bool
}

// A Solved is one puzzle of the checked pass.
type Solved struct {
	Cost
	Moves  float64 `json:"moves,omitempty"`
	States float64 `json:"states,omitempty"`
}

// Facts are what the checked pass finds. The figures are means for one puzzle,
// but for MaxBytes.
type Facts struct {
	Bytes    float64        `json:"bytes"`
	Allocs   float64        `json:"allocs"`
	Moves    float64        `json:"moves"`
	States   float64        `json:"states"`
	MaxBytes float64        `json:"max_bytes"`
	Check    record.Check   `json:"check"`
	Promise  record.Promise `json:"promise,omitempty"`
	Answers  string         `json:"answers"` // a digest of Counts
	Counts   []int64        `json:"counts,omitempty"`
}

// Now reads the trial's clock.
func (t *Trial) Now() time.Duration {
	if t.Clock != nil {
		return t.Clock()
	}
	return clock.Now()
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

// Check solves each puzzle once and checks the answer. It, or [Trial.Next] for
// every puzzle, must succeed before a pass is timed.
func (t *Trial) Check(ctx context.Context) (Facts, error) {
	if err := Supported(t.Solver, t.Puzzles); err != nil {
		return Facts{}, err
	}
	t.solved, t.checked = nil, nil
	for range t.Puzzles {
		if _, err := t.Next(ctx); err != nil {
			return Facts{}, err
		}
	}
	return t.Facts(ctx)
}

// Resume stands in for the checked pass, with the facts of an earlier one. The
// timed passes are held to its counts.
func (t *Trial) Resume(f *Facts) {
	t.checked = f.Counts
	if t.Output == workload.Plan {
		t.buffer = slices.Repeat([]jug.Move{0}, int(max(0, slices.Max(f.Counts)))) // so that its pages are touched
	}
}

// Next solves the next puzzle of the checked pass, and checks the answer.
func (t *Trial) Next(ctx context.Context) (Solved, error) {
	i := len(t.solved)
	if i == 0 {
		t.how = record.Replayed
	}
	var how record.Check
	r, used, err := t.solve(ctx, i)
	if err == nil {
		how, err = t.judge(ctx, i, r)
	}
	if err != nil {
		return Solved{}, &workload.PuzzleError{Puzzle: t.Puzzles[i], Err: err}
	}
	t.how = t.how.Weaker(how)
	t.checked = append(t.checked, oracle.Moves(r))
	t.solved = append(t.solved, Solved{used, float64(r.Moves), float64(r.States)})
	return t.solved[i], nil
}

// Skim is [Trial.Next] for so many puzzles, at a fraction of its cost if they
// allocate nothing. It reads the allocator's counters only once, round a second
// pass over them. If that allocates, it takes them back and returns none.
func (t *Trial) Skim(ctx context.Context, puzzles int) (solved []Solved, err error) {
	from := len(t.solved)
	t.skimming = true
	for len(t.solved) < from+puzzles && err == nil {
		_, err = t.Next(ctx)
	}
	t.skimming = false
	if err != nil { // Those before it have no measured allocation.
		return nil, err
	}
	var spent float64
	for _, s := range t.solved[from:] {
		spent += s.Ns
	}
	t.guard(t.TimeLimit+2*time.Duration(spent), -1)
	used := t.Measure(func() { err = t.Part(ctx, from, from+puzzles) })
	if err != nil || used.Bytes > 0 {
		t.solved, t.checked = t.solved[:from], t.checked[:from]
	}
	return t.solved[from:], err
}

// Facts sums up the checked pass, after its last puzzle.
func (t *Trial) Facts(ctx context.Context) (Facts, error) {
	if err := t.confirm(ctx); err != nil {
		return Facts{}, err
	}
	f := Facts{Check: t.how, Promise: record.PromiseOf(t.Solver, t.Puzzles), Answers: workload.Digest(t.checked), Counts: t.checked}
	if !t.Answers.Confirms(t.Solver) {
		f.Check = record.Properties
	}
	for _, s := range t.solved {
		f.Bytes += s.Bytes
		f.Allocs += s.Allocs
		f.Moves += s.Moves
		f.States += s.States
		f.MaxBytes = max(f.MaxBytes, s.Bytes)
	}
	n := float64(len(t.solved))
	f.Bytes, f.Allocs, f.Moves, f.States = f.Bytes/n, f.Allocs/n, f.Moves/n, f.States/n
	return f, nil
}

func (t *Trial) guard(limit time.Duration, puzzle int) {
	if t.Guard != nil {
		t.Guard(limit, puzzle)
	}
}

// solve measures one puzzle under its time limit. Growing the buffer is not
// part of the cost, since later passes reuse it.
func (t *Trial) solve(ctx context.Context, i int) (r algorithms.Result, used Cost, err error) {
	t.guard(t.TimeLimit, i)
	ctx, cancel := context.WithTimeout(ctx, t.TimeLimit)
	defer cancel()
	if t.Output == workload.Count {
		used = t.Measure(func() { r, err = t.Solver.Count(ctx, t.Puzzles[i], t.Limits) })
	} else {
		r, used, err = t.plan(ctx, i)
	}
	if errors.Is(err, context.DeadlineExceeded) || err == nil && used.Ns > float64(t.TimeLimit) {
		err = TimeoutError(t.TimeLimit)
	}
	return r, used, err
}

// plan solves a puzzle, and writes its plan to the buffer.
func (t *Trial) plan(ctx context.Context, i int) (r algorithms.Result, used Cost, err error) {
	if err := t.fits(t.Answers.Fewest[i]); err != nil {
		return r, used, err
	}
	// Reading the allocator's counters is dear, so a plan that fits the buffer is
	// written under the same reading.
	written := false
	used = t.Measure(func() {
		r, err = t.Solver.Solve(ctx, t.Puzzles[i], t.Limits)
		written = err == nil && r.Solvable && r.Plan != nil && r.Plan.Len() == r.Moves && r.Moves >= 0 && r.Moves <= int64(cap(t.buffer))
		if written {
			t.buffer = r.Plan.AppendTo(t.buffer[:0])
		}
	})
	if err != nil || !r.Solvable || written {
		return r, used, err
	}
	if r.Plan == nil || r.Plan.Len() != r.Moves || r.Moves < 0 {
		return r, used, fmt.Errorf("%w: it counts %d moves, and gives no plan of that length", ErrWrong, r.Moves)
	}
	if err := t.fits(r.Moves); err != nil {
		return r, used, err
	}
	t.buffer = make([]jug.Move, r.Moves)
	used.Add(t.Measure(func() { t.buffer = r.Plan.AppendTo(t.buffer[:0]) }))
	return r, used, nil
}

func (t *Trial) planBytes() int64 { return cmp.Or(t.PlanBytes, t.Limits.Bytes()) }

func (t *Trial) fits(moves int64) error {
	if moves > t.planBytes() {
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
	t.guard(2*t.TimeLimit+time.Duration(min(r.Moves, t.planBytes()))*50*time.Nanosecond, i)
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
func (t *Trial) Pass(ctx context.Context) error { return t.Part(ctx, 0, len(t.Puzzles)) }

// Part is a pass over some of the puzzles.
func (t *Trial) Part(ctx context.Context, from, to int) error {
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
			err := fmt.Errorf("%w: it gave %s and then %s", ErrWrong, describe(t.checked[i]), describe(moves))
			return &workload.PuzzleError{Puzzle: t.Puzzles[i], Err: err}
		}
	}
	return nil
}
