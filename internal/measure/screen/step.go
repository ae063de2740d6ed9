package screen

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// A kind is what a step does.
type kind string

const (
	// supports asks which of the puzzles the solver handles.
	supports kind = "supports"
	// setUp makes the solver's first calls on a family, and measures what it keeps.
	setUp kind = "set-up"
	// findCache compares the first call on each of the puzzles with a later one.
	findCache kind = "find-cache"
	// answer checks the count and the plan of one puzzle.
	answer kind = "answer"
)

// A Step is a part of the check that a solver may fail by itself.
type Step struct {
	Kind    kind          `json:"kind"`
	Puzzles workload.List `json:"puzzles"`
	// Fewest is the answer to the puzzle, in a step that has only one.
	Fewest int64 `json:"fewest,omitempty"`
	// Limit is the time for each call.
	Limit time.Duration `json:"limit"`
}

// An Outcome is what a step showed.
type Outcome struct {
	Status record.Status `json:"status"`
	Detail record.Detail `json:"detail,omitzero"`
	// Handled says of each puzzle whether the solver supports it.
	Handled []bool  `json:"handled,omitempty"`
	Varies  bool    `json:"varies,omitempty"`
	Kept    float64 `json:"kept,omitempty"`
	// Long is set if the calls were so long that larger puzzles need no look for a cache.
	Long bool `json:"long,omitempty"`
}

const (
	// longestPlan is the most moves that a plan is asked for with. Beyond it, only the count is checked.
	longestPlan = 1 << 22
	// shortMemory is the limit on puzzles above the size leastLargest. A search that needs
	// more would reach the short time limit too, with a great deal of memory in use.
	shortMemory = 16 << 20
	// A call that took less than worthRepeating is made again, to see whether the solver varies.
	worthRepeating = float64(shortLimit / 20)
)

// Do takes the step. The trial gives the solver, its limits, the clock and the guard, which
// is told of puzzles by their place in the step.
func (s Step) Do(ctx context.Context, t trial.Trial) Outcome {
	t.Puzzles, t.TimeLimit, t.Uncounted = s.Puzzles, s.Limit, true
	t.Answers = oracle.Answers{}
	t.PlanBytes = min(longestPlan, t.Limits.Bytes())
	if s.Kind != setUp && slices.ContainsFunc(s.Puzzles, func(p jug.Puzzle) bool { return p.Size() > leastLargest }) {
		t.Limits.Memory = min(shortMemory, t.Limits.Bytes())
	}
	o := Outcome{Status: record.OK}
	var err error
	switch s.Kind {
	case supports:
		o.Kept = trial.Kept(func() { o.Handled, err = handled(&t) })
	case setUp:
		o.Kept = trial.Kept(func() { err = t.WarmUp(ctx) })
		if err == nil {
			o.Varies, err = checkAnswers(ctx, t, s.Fewest, math.Inf(1))
		}
	case findCache:
		o.Long, err = lookForCache(ctx, t)
	case answer:
		o.Varies, err = checkAnswers(ctx, t, s.Fewest, worthRepeating)
	default:
		err = fmt.Errorf("the check has no step %q", s.Kind)
	}
	if err != nil {
		o.Status, o.Detail = trial.Status(err), record.DetailOf(err)
	}
	return o
}

func handled(t *trial.Trial) ([]bool, error) {
	all := make([]bool, len(t.Puzzles))
	for i := range all {
		guarantee, err := t.Supports(i)
		if err != nil {
			return nil, err
		}
		all[i] = guarantee != algorithms.Unsupported
	}
	return all, nil
}

// lookForCache tries plans first. A cache that serves counts too is then found there,
// and one that serves only counts is still empty afterwards.
func lookForCache(ctx context.Context, t trial.Trial) (long bool, err error) {
	for _, t.Output = range []workload.Output{workload.Plan, workload.Count} {
		longCalls, err := t.FindCache(ctx)
		if err != nil {
			return false, err
		}
		long = long || longCalls
	}
	return long, nil
}

// checkAnswers checks the count and the plan of the trial's one puzzle. It repeats a call
// that took under repeatNs, and reports whether the solver varied.
func checkAnswers(ctx context.Context, t trial.Trial, fewest int64, repeatNs float64) (varies bool, err error) {
	t.Answers.Fewest = []int64{fewest}
	for _, t.Output = range workload.Outputs {
		row, err := t.Check(ctx, 0)
		if err == nil && row.Ns < repeatNs {
			t.Guard(t.TimeLimit, 0)
			err = t.Repeat(ctx, 0, 1)
		}
		if err != nil || row.Moves > longestPlan {
			return t.Varies(), err
		}
	}
	return t.Varies(), nil
}
