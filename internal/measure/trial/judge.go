package trial

import (
	"context"
	"fmt"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

const (
	// longestReplay is the longest plan that is replayed to check a count.
	longestReplay = 1 << 24
	// replayTime is more than it takes to replay one move.
	replayTime = 50 * time.Nanosecond
)

func wrong(cause error) error { return fmt.Errorf("%w: %w", ErrWrong, cause) }

func noPlanOf(moves int64) error {
	return wrong(fmt.Errorf("it counts %d moves, and gives no plan of that length", moves))
}

// judge checks a result, and says how. The check is "" for a result that only
// the fewest moves can confirm, if the trial does not have those.
func (t *Trial) judge(ctx context.Context, i int, r algorithms.Result, onlyValid bool) (record.Check, error) {
	if r.Solvable && r.Moves < 0 {
		return "", noPlanOf(r.Moves)
	}
	var matched record.Check
	mayBeLonger := onlyValid
	if t.answered() {
		if err := naive.CheckCount(t.Solver, &t.Puzzles[i], r, t.Answers.Fewest[i]); err != nil {
			return "", wrong(err)
		}
		matched, mayBeLonger = record.Matched, r.Moves > t.Answers.Fewest[i]
	}
	switch {
	case !r.Solvable:
		return matched, nil
	case t.Output == workload.Plan:
		return record.Replayed, t.replayBothWays(i, r)
	case mayBeLonger:
		return t.confirmByPlan(ctx, i, r.Moves)
	}
	return matched, nil
}

// allowReplay gives a plan the time to be made again and replayed.
func (t *Trial) allowReplay(i int, moves int64) {
	t.Guard(2*t.TimeLimit+time.Duration(min(moves, t.planBytes()))*replayTime, i)
}

// replayBothWays replays the moves that Plan.AppendTo has written to the buffer, and
// wants the same moves from Plan.All.
func (t *Trial) replayBothWays(i int, r algorithms.Result) error {
	if !hasPlan(r) || int64(len(t.buffer)) != r.Moves {
		return noPlanOf(r.Moves)
	}
	t.allowReplay(i, r.Moves)
	replay := jug.NewReplay(t.Puzzles[i])
	for m := range r.Plan.All() {
		switch done := replay.Moves(); {
		case done == r.Moves:
			return wrong(fmt.Errorf("Plan.All gives more than the %d moves of Plan.AppendTo", r.Moves))
		case m != t.buffer[done]:
			return wrong(fmt.Errorf("move %d is %q from Plan.All, and %q from Plan.AppendTo", done+1, m, t.buffer[done]))
		}
		if err := replay.Do(m); err != nil {
			return wrong(err)
		}
	}
	if replay.Moves() < r.Moves {
		return wrong(fmt.Errorf("Plan.All gives only %d of the %d moves of Plan.AppendTo", replay.Moves(), r.Moves))
	}
	if err := replay.Done(); err != nil {
		return wrong(err)
	}
	return nil
}

// confirmByPlan checks a count that may be above the fewest. Only a plan of that length
// can confirm such a count, and a solver whose lengths vary need not give one.
func (t *Trial) confirmByPlan(ctx context.Context, i int, count int64) (record.Check, error) {
	if count > longestReplay {
		return record.Properties, nil
	}
	t.allowReplay(i, count)
	r, err := t.Solver.Solve(ctx, t.Puzzles[i], t.Limits)
	if err != nil {
		return "", t.orTimeout(ctx, err)
	}
	if !hasPlan(r) {
		return "", noPlanOf(count)
	}
	if r.Moves <= longestReplay {
		t.allowReplay(i, r.Moves)
		if err := jug.Verify(t.Puzzles[i], r.Plan); err != nil {
			return "", wrong(err)
		}
	}
	if r.Moves == count {
		return record.Replayed, nil
	}
	guard := func() { t.Guard(2*t.TimeLimit, i) }
	varies, err := naive.LengthsVary(ctx, t.Solver, t.Puzzles[i], t.Limits, count, r.Moves, guard)
	if err != nil {
		return "", t.orTimeout(ctx, err)
	}
	if !varies {
		return "", noPlanOf(count)
	}
	t.varies = true
	return record.Properties, nil
}

// judgeChange judges a repeated call whose moves or states are not those of the checked
// call. The states may always vary, and so may the length of a plan that is only valid.
func (t *Trial) judgeChange(i int, moves int64) error {
	checked := t.checked[i]
	fewest := int64(0)
	if t.answered() {
		fewest = t.Answers.Fewest[i]
	}
	anotherPlan := checked.onlyValid && checked.moves != naive.NoPlan && moves >= fewest
	if moves != checked.moves && !anotherPlan {
		return wrong(fmt.Errorf("it gave %s and then %s", naive.Describe(checked.moves), naive.Describe(moves)))
	}
	t.varies = true
	return nil
}
