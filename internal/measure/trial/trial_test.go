package trial_test

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/cycle"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/algorithms/lattice"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// A spoiled solver is euclid, with something done to each result.
type spoiled struct {
	euclid.Solver
	spoil func(*algorithms.Result) error
}

func (s spoiled) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return s.Solve(ctx, p, l)
}

func (s spoiled) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r, err := s.Solver.Solve(ctx, p, l)
	if err == nil {
		err = s.spoil(&r)
	}
	return r, err
}

// newTrial has a puzzle of 6 moves, on which cycle may take more, and one with no plan.
func newTrial(s algorithms.Solver, output workload.Output) *trial.Trial {
	return &trial.Trial{
		Solver: s, Output: output, TimeLimit: time.Minute, Clock: clock.Now, Guard: func(time.Duration, int) {},
		Puzzles: []jug.Puzzle{
			jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)}), jug.Must(jug.Spec{Jugs: []int64{2, 4}, Goal: jug.Amount(1)}),
		},
		Answers: oracle.Answers{Fewest: []int64{6, naive.NoPlan}, Independent: true},
	}
}

// A yielding plan has other moves in All than in AppendTo.
type yielding struct {
	jug.Plan
	moves []jug.Move
}

func (p yielding) All() iter.Seq[jug.Move] { return slices.Values(p.moves) }

func TestEachFaultGetsItsStatus(t *testing.T) {
	illegal := jug.Moves(slices.Repeat([]jug.Move{jug.Pour(1, 2)}, 6))
	for name, c := range map[string]struct {
		spoil func(*algorithms.Result) error
		want  record.Status
	}{
		"too few moves":  {func(r *algorithms.Result) error { r.Moves--; return nil }, record.Wrong},
		"too many":       {func(r *algorithms.Result) error { r.Moves++; return nil }, record.Wrong},
		"no plan":        {func(r *algorithms.Result) error { r.Solvable = false; return nil }, record.Wrong},
		"a false plan":   {func(r *algorithms.Result) error { r.Plan = illegal; return nil }, record.Wrong},
		"a missing plan": {func(r *algorithms.Result) error { r.Plan = nil; return nil }, record.Wrong},
		"All ends early": {func(r *algorithms.Result) error { r.Plan = yielding{r.Plan, r.Plan.AppendTo(nil)[:5]}; return nil }, record.Wrong},
		"All goes on": {func(r *algorithms.Result) error {
			r.Plan = yielding{r.Plan, append(r.Plan.AppendTo(nil), jug.Fill(1))}
			return nil
		}, record.Wrong},
		"a panic":       {func(*algorithms.Result) error { panic("boom") }, record.Crashed},
		"out of memory": {func(*algorithms.Result) error { return algorithms.ErrMemory }, record.Memory},
		"out of time":   {func(*algorithms.Result) error { return context.DeadlineExceeded }, record.Timeout},
		"another error": {func(*algorithms.Result) error { return io.EOF }, record.Crashed},
	} {
		if _, err := newTrial(spoiled{spoil: c.spoil}, workload.Plan).Check(t.Context(), 0); err == nil || trial.Status(err) != c.want {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func TestAnAnswerThatComesLateIsOutOfTime(t *testing.T) {
	var now time.Duration
	slow := newTrial(spoiled{spoil: func(*algorithms.Result) error { now += 2 * time.Minute; return nil }}, workload.Count)
	slow.Clock = func() time.Duration { return now }
	if _, err := slow.Check(t.Context(), 0); err == nil || trial.Status(err) != record.Timeout {
		t.Errorf("got %v", err)
	}
}

func TestAWrongAnswerThatComesLateIsWrong(t *testing.T) {
	var now time.Duration
	slow := newTrial(spoiled{spoil: func(r *algorithms.Result) error { now += 2 * time.Minute; r.Moves++; return nil }}, workload.Count)
	slow.Clock = func() time.Duration { return now }
	if _, err := slow.Check(t.Context(), 0); err == nil || trial.Status(err) != record.Wrong {
		t.Errorf("got %v", err)
	}
}

func TestARepeatIsHeldToTheCheckedCount(t *testing.T) {
	lie := false
	solver := spoiled{spoil: func(r *algorithms.Result) error { r.Solvable = r.Solvable && !lie; return nil }}
	for _, output := range workload.Outputs {
		lie = false
		checked := newTrial(solver, output)
		if row, err := checked.Check(t.Context(), 0); err != nil || row.Moves != 6 {
			t.Fatalf("got %+v, %v", row, err)
		}
		for _, lie = range []bool{false, true} {
			if err := checked.Repeat(t.Context(), 0, 2); errors.Is(err, trial.ErrWrong) != lie {
				t.Errorf("%s, lying %v: got %v", output, lie, err)
			}
		}
	}
}

// A modest solver is euclid, but promises only a valid plan.
type modest struct{ euclid.Solver }

func (modest) Supports(jug.Puzzle) algorithms.Guarantee { return algorithms.Valid }

// The solver's plan is sound, so only the comparison with the fewest can refuse it.
func TestOnlyAModestSolverMayGoAboveTheFewestAndNoneBelow(t *testing.T) {
	for _, output := range workload.Outputs {
		for _, c := range []struct {
			solver algorithms.Solver
			fewest int64
			wrong  bool
		}{{modest{}, 5, false}, {modest{}, 7, true}, {modest{}, naive.NoPlan, true}, {euclid.Solver{}, 5, true}, {euclid.Solver{}, 7, true}} {
			six := newTrial(c.solver, output)
			six.Answers.Fewest[0] = c.fewest
			if _, err := six.Check(t.Context(), 0); errors.Is(err, trial.ErrWrong) != c.wrong || err != nil && !c.wrong {
				t.Errorf("%T, as a %s, against %d: got %v", c.solver, output, c.fewest, err)
			}
		}
	}
}

func TestCountsStandAloneOnlyBesideTheirOwnCode(t *testing.T) {
	for _, c := range []struct {
		solver algorithms.Solver
		alone  string
		want   record.Check
	}{
		{lattice.Solver{}, "lattice", record.Properties}, {lattice.Solver{}, "astar", record.Properties},
		{lattice.Solver{}, "bfs", record.Matched}, {cycle.Both{}, "lattice", record.Matched},
		{lattice.Solver{}, "auto", record.Properties},
	} {
		counts := newTrial(c.solver, workload.Count)
		counts.Answers.Independent, counts.Answers.Alone = false, []string{c.alone}
		if row, err := counts.Check(t.Context(), 0); err != nil || row.Check != c.want {
			t.Errorf("%s against %s: got %s, %v", c.solver.Name(), c.alone, row.Check, err)
		}
	}
}

// Its plan goes on past the goal, so the moves of All alone would replay.
func TestAPlanMustYieldAllThatItAppends(t *testing.T) {
	longer := spoiled{spoil: func(r *algorithms.Result) error {
		moves := r.Plan.AppendTo(nil)
		r.Plan = yielding{jug.Moves(append(moves, jug.Fill(1))), moves}
		r.Moves++
		return nil
	}}
	seven := newTrial(longer, workload.Plan)
	seven.Answers.Fewest[0] = 7
	if _, err := seven.Check(t.Context(), 0); !errors.Is(err, trial.ErrWrong) {
		t.Errorf("got %v", err)
	}
}

// A miscounting solver promises only a valid plan, and always counts one move more than its plan has.
type miscounting struct{ modest }

func (m miscounting) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r, err := m.modest.Count(ctx, p, l)
	r.Moves++
	return r, err
}

func TestASteadyCountMustBeThatOfThePlan(t *testing.T) {
	if _, err := newTrial(miscounting{}, workload.Count).Check(t.Context(), 0); !errors.Is(err, trial.ErrWrong) {
		t.Errorf("got %v", err)
	}
}
