package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/sys/host"
	"github.com/jugbench/jugbench/internal/sys/pause"
)

// turns is how many each solver has in a sample, if there are that many puzzles. To
// change processes takes longer than a quick solver's turn, so more would gain nothing.
const turns = 3

// Idle workers wait for their solver's next job, since to start a process takes
// longer than a quick sample does. They end with the context that they began under.
type Idle map[sideSolver]idleWorker

type idleWorker struct {
	worker.Worker
	used bool // It has timed something.
}

type sideSolver struct {
	side   *Side
	solver string
}

// Close stops the workers.
func (idle Idle) Close() { together(slices.Collect(maps.Values(idle)), idleWorker.Close) }

// takeTurns takes the samples, which are all of the same puzzles. If the run was
// suspended meanwhile, it takes them all again.
func (d *Driver) takeTurns(ctx context.Context, samples []*sample, idle Idle) error {
	return pause.Retake(func() (bool, error) {
		suspended := d.watch()
		err := d.sampleAll(ctx, samples, idle)
		return suspended(), err
	})
}

func (d *Driver) sampleAll(ctx context.Context, samples []*sample, idle Idle) error {
	for _, s := range samples {
		s.progress = progress{}
		// The resident memory of a process that has served other cells is not this cell's own.
		if waiting, ok := idle[s.sideSolver]; ok && (!waiting.used || !s.job.Resident) {
			s.worker, s.used = waiting.Worker, waiting.used
			delete(idle, s.sideSolver)
		}
	}
	together(samples, func(s *sample) { s.begin(ctx) })

	// Our own garbage must wait until no solver is being timed.
	percent := debug.SetGCPercent(-1)
	for turn := range turns {
		shuffle(d.random, samples)
		// Cores of a shared machine differ in speed, so all take this turn on the same one.
		core := host.Core()
		for _, s := range samples {
			s.goOnTo(ctx, (turn+1)*len(s.job.Puzzles)/turns, core)
		}
	}
	debug.SetGCPercent(percent)

	var errs []error
	for _, s := range samples {
		if _, another := idle[s.sideSolver]; s.reusable() && !another {
			idle[s.sideSolver] = idleWorker{s.worker, s.used}
			s.worker = nil
		}
		if s.err != nil {
			errs = append(errs, fmt.Errorf("%s on %v: %w", s.solver, s.task, s.err))
		}
	}
	together(samples, (*sample).close)
	return cmp.Or(ctx.Err(), errors.Join(errs...))
}

// together runs a step that is not timed.
func together[T any](items []T, step func(T)) {
	var group sync.WaitGroup
	for _, item := range items {
		group.Go(func() { step(item) })
	}
	group.Wait()
}
