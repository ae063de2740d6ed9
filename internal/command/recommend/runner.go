package recommend

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// limits are what one call of a solver is allowed.
type limits struct {
	time   time.Duration
	memory int64
}

// A bench runs solvers in worker processes. Tests replace it with made-up times.
type bench interface {
	// screen is the check before timing.
	screen(ctx context.Context, solver string) (*worker.Failure, error)
	// rows times puzzles with no reference answers, up to the first failure.
	rows(ctx context.Context, j *job, output workload.Output, puzzles []jug.Puzzle) ([]trial.Row, *worker.Failure, error)
}

// workers is the real bench.
type workers struct{ driver *measure.Driver }

func (w workers) screen(ctx context.Context, solver string) (*worker.Failure, error) {
	return w.driver.Screen(ctx, solver)
}

func (w workers) rows(ctx context.Context, j *job, output workload.Output, puzzles []jug.Puzzle) ([]trial.Row, *worker.Failure, error) {
	w.driver.Settings.TimeLimit, w.driver.SolverMemory = j.time, j.memory
	cell := workload.Cell{Task: workload.Task{Set: j.set, Output: output}, Solver: j.solver}
	return w.driver.Rows(ctx, j.idle, cell, puzzles, j.each*time.Duration(len(puzzles)))
}

// A job says how a solver is to be run.
type job struct {
	solver string
	set    workload.Set // for messages
	limits
	// each is about how long a quick puzzle is repeated for.
	each time.Duration
	idle measure.Idle
}

// A runner runs a solver on puzzles first, and checks its answers afterwards.
// A call that passes its limit is stopped, which needs no reference answer.
type runner struct {
	bench  bench
	oracle *oracle.Oracle
	needs  Needs
	// ruledOut has the solvers that no change of the needs would admit.
	ruledOut map[string]*worker.Failure
	// unanswered has the calls that reached a limit. They are slow, so none is made again.
	unanswered map[call]*worker.Failure
	// These are the solvers and the puzzles of the calls that were stopped for their time.
	stopped   map[string]bool
	stoppedOn map[jug.Puzzle]bool
	// noReference has the puzzles that the oracle could not answer.
	noReference map[jug.Puzzle]bool
	// worstNs is the time of each solver's slowest answer.
	worstNs map[string]float64
	// batch is how many puzzles each solver gets at a time.
	batch map[string]int
}

type call struct {
	solver string
	puzzle jug.Puzzle
	output workload.Output
	limits
}

func newRunner(b bench, o *oracle.Oracle, n Needs) *runner {
	return &runner{
		bench: b, oracle: o, needs: n, ruledOut: map[string]*worker.Failure{}, unanswered: map[call]*worker.Failure{},
		stopped: map[string]bool{}, stoppedOn: map[jug.Puzzle]bool{}, noReference: map[jug.Puzzle]bool{},
		worstNs: map[string]float64{}, batch: map[string]int{},
	}
}

const (
	// A solver's batches grow fourfold while they take under quickBatch. So a quick solver
	// pays little for each, and a slow one is soon seen to have too many misses.
	quickBatch = 50 * time.Millisecond
	// longestStall is longer than a busy machine holds up a call.
	longestStall = 500 * time.Millisecond
	// A slight delay can make a call of under quickCall seem the slowest of all.
	quickCall = time.Millisecond
)

// next returns the checked outcomes of the first few items, of which there must be
// some. It returns none only with an error, or if the solver is now ruled out.
func (r *runner) next(ctx context.Context, j *job, items []item) ([]outcome, error) {
	if failure := r.unanswered[j.call(&items[0])]; failure != nil {
		return []outcome{{item: &items[0], ns: float64(j.time), noAnswer: failure}}, nil
	}
	begun := time.Now()
	outcomes, err := r.solve(ctx, j, r.nextBatch(j, items))
	if err == nil {
		err = r.retry(ctx, j, outcomes)
	}
	if err != nil || r.ruledOut[j.solver] != nil {
		return nil, err
	}
	r.learn(j, outcomes, time.Since(begun))
	return outcomes, nil
}

func (j *job) call(it *item) call { return call{j.solver, it.Puzzle, it.output, j.limits} }

// nextBatch takes items of one output, up to the first that is known to have no answer.
func (r *runner) nextBatch(j *job, items []item) []*item {
	batch := []*item{&items[0]}
	for i := 1; i < min(len(items), r.batch[j.solver]); i++ {
		if items[i].output != items[0].output || len(r.unanswered) > 0 && r.unanswered[j.call(&items[i])] != nil {
			break
		}
		batch = append(batch, &items[i])
	}
	return batch
}

// retry gives a second call to each outcome that is in doubt, and keeps the better one.
func (r *runner) retry(ctx context.Context, j *job, outcomes []outcome) error {
	var doubted []*outcome
	var items []*item
	for i := range outcomes {
		if o := &outcomes[i]; r.isInDoubt(j.solver, o) {
			doubted, items = append(doubted, o), append(items, o.item)
		}
	}
	if doubted == nil {
		return nil
	}
	again, err := r.solve(ctx, j, items)
	for i, o := range again {
		if o.noAnswer == nil && o.ns < doubted[i].ns {
			*doubted[i] = o
		}
	}
	return err
}

// isInDoubt reports whether an outcome is a miss, or by far a solver's slowest, that a
// busy machine could explain. A stop is believed if the solver or the puzzle has had one.
func (r *runner) isInDoubt(solver string, o *outcome) bool {
	switch {
	case o.ns >= float64(longestStall):
		return false
	case o.noAnswer != nil:
		return o.noAnswer.Status == record.Timeout && !r.stopped[solver] && !r.stoppedOn[o.Puzzle]
	}
	return r.needs.late(o.ns) || o.ns < float64(quickCall) && o.ns > standsOut*r.worstNs[solver]
}

// learn notes what a batch's outcomes mean for the solver's later calls.
func (r *runner) learn(j *job, outcomes []outcome, took time.Duration) {
	for _, o := range outcomes {
		if o.noAnswer == nil {
			r.worstNs[j.solver] = max(r.worstNs[j.solver], o.ns)
			continue
		}
		r.unanswered[j.call(o.item)] = o.noAnswer
		if o.noAnswer.Status == record.Timeout {
			r.stopped[j.solver], r.stoppedOn[o.Puzzle] = true, true
		}
	}
	if took < quickBatch {
		r.batch[j.solver] = max(r.batch[j.solver], 4*len(outcomes))
	} else {
		r.batch[j.solver] = len(outcomes)
	}
}

// solve returns the outcomes of some items, up to the first that has no answer at most.
// Any failure but a limit rules the solver out.
func (r *runner) solve(ctx context.Context, j *job, items []*item) ([]outcome, error) {
	puzzles := make([]jug.Puzzle, len(items))
	for i, it := range items {
		puzzles[i] = it.Puzzle
	}
	rows, failure, err := r.bench.rows(ctx, j, items[0].output, puzzles)
	if err != nil {
		return nil, err
	}
	// A worker that the system killed does not say on which puzzle, so only the next one is tried.
	if failure != nil && failure.AtLimit() && failure.Detail.Puzzle == "" && len(items) > len(rows)+1 {
		return r.solve(ctx, j, items[:len(rows)+1])
	}
	outcomes := make([]outcome, len(rows), len(rows)+1)
	for i, row := range rows {
		outcomes[i] = outcome{item: items[i], ns: max(1, row.Ns), bytes: row.Bytes, onlyValid: row.OnlyValid}
	}
	switch {
	case failure == nil:
	case len(rows) < len(items) && failure.AtLimit():
		outcomes = append(outcomes, outcome{item: items[len(rows)], ns: float64(j.time), noAnswer: failure})
	default:
		r.ruledOut[j.solver] = failure
		return nil, nil
	}
	return outcomes, r.check(ctx, j.solver, rows, outcomes)
}

// check holds each row to the reference answer. The worker has replayed the plans.
func (r *runner) check(ctx context.Context, solver string, rows []trial.Row, outcomes []outcome) error {
	places := make([]int, 0, len(rows))
	puzzles := make([]jug.Puzzle, 0, len(rows))
	for i, row := range rows {
		switch {
		case row.OnlyValid && row.Moves != record.NoPlan && row.Check == record.Replayed: // The plan is all that was promised.
		case len(r.noReference) > 0 && r.noReference[outcomes[i].Puzzle]:
			outcomes[i].unchecked = true
		default:
			places, puzzles = append(places, i), append(puzzles, outcomes[i].Puzzle)
		}
	}
	for len(places) > 0 {
		answers, err := r.oracle.Find(ctx, puzzles)
		for k, fewest := range answers.Fewest {
			if row := rows[places[k]]; !naive.IsRight(row.Moves, fewest, row.OnlyValid) {
				cause := fmt.Sprintf("it gives %s for %s, and the answer is %s", naive.Describe(row.Moves), outcomes[places[k]].name(), naive.Describe(fewest))
				r.ruledOut[solver] = &worker.Failure{Status: record.Wrong, Detail: record.Detail{Cause: cause}}
				return nil
			}
		}
		switch {
		case err == nil, errors.Is(err, oracle.ErrConflict):
			return err
		case ctx.Err() != nil:
			return ctx.Err()
		}
		stuck := len(answers.Fewest)
		r.noReference[puzzles[stuck]], outcomes[places[stuck]].unchecked = true, true
		places, puzzles = places[stuck+1:], puzzles[stuck+1:]
	}
	return nil
}
