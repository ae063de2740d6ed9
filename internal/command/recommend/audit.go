package recommend

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// An audit is one solver's checked pass over the log, from its start.
type audit struct {
	times    []float64 // of each puzzle reached
	maxBytes float64
	// failure is that of the puzzle after those.
	failure *worker.Failure
	// stopped is why it went no further, if that is neither time nor the solver.
	stopped error
}

func (a *audit) over(n Needs) (count int) {
	for _, ns := range a.times {
		if n.MaxLatency > 0 && ns > float64(n.MaxLatency) {
			count++
		}
	}
	return count
}

const (
	// chunkSize is how many puzzles one worker gets.
	chunkSize = 4096
	// A chunk's retimedSlowest are timed again, and all near the limit too, since
	// one timing can hold an interruption or a cold cache.
	retimedSlowest = 48
)

// audit runs a solver over the log until the context ends. With giveUp it stops
// as soon as the solver is known to break the latency.
func (r *race) audit(ctx context.Context, solver string, giveUp bool) error {
	a := r.audits[solver]
	if a == nil {
		a = &audit{}
		r.audits[solver] = a
	}
	allowed := r.log.Len() - r.all.rank(r.log.Len())
	for len(a.times) < r.log.Len() && a.failure == nil && a.stopped == nil && ctx.Err() == nil {
		if giveUp && a.over(r.all.Needs) > allowed {
			break
		}
		key, puzzles, err := r.chunk(ctx, solver, len(a.times))
		if err != nil {
			if ctx.Err() == nil {
				a.stopped = err
			}
			break
		}
		answers := oracle.Answers{Fewest: r.fewest[len(a.times):][:len(puzzles)]}
		survey, err := r.TimeEach(ctx, key, puzzles, answers, r.suspect)
		a.times = append(a.times, survey.Ns...)
		a.maxBytes, a.failure = max(a.maxBytes, survey.MaxBytes), survey.Failure
		if err != nil && ctx.Err() == nil {
			return err
		}
	}
	return nil
}

// chunk returns the job for the log's next puzzles of one output, as far as
// answers can be found for them.
func (r *race) chunk(ctx context.Context, solver string, from int) (workload.Cell, []jug.Puzzle, error) {
	entries := r.log.entries[from:min(from+chunkSize, r.log.Len())]
	output := cmp.Or(entries[0].output, r.all.parts[0].Output)
	if end := slices.IndexFunc(entries, func(e Origin) bool { return e.output != entries[0].output }); end > 0 {
		entries = entries[:end]
	}
	puzzles, err := puzzlesOf(entries)
	if err != nil {
		return workload.Cell{}, nil, err
	}
	if known := len(r.fewest) - from; known < len(puzzles) && known >= 0 {
		// Half of the time that is left is kept for timing those that are answered.
		deadline, _ := ctx.Deadline()
		half, cancel := context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
		var answers oracle.Answers
		answers, err = r.Oracle().FindMore(half, puzzles[known:])
		r.fewest = append(r.fewest, answers.Fewest...)
	}
	fewest := r.fewest[from:min(len(r.fewest), from+len(puzzles))]
	if len(fewest) == 0 {
		return workload.Cell{}, nil, err
	}
	key := workload.Cell{Task: workload.Task{Set: r.all.parts[0].Set, Output: output}, Solver: solver}
	return key, puzzles[:len(fewest)], nil
}

// suspect picks the puzzles of a chunk to time again.
func (r *race) suspect(rank int, ns float64) bool {
	return rank < retimedSlowest || r.all.MaxLatency > 0 && ns > float64(r.all.MaxLatency)/headroom
}
