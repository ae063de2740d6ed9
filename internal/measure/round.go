package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/sys/pause"
)

// A target is a cell whose sample is to be taken.
type target struct {
	sideCell
	job worker.Job
	// length is the least time for which it is timed.
	length time.Duration
	start  func(ctx context.Context, build string) (worker.Worker, error)

	// The rest is set if the sample repeats a checked pass of an earlier round. It
	// then borrows an idle worker, or starts one whose heap has that skew.
	earlier *checkedPass
	idle    idleWorkers
	skew    float64
}

// idleWorkers lets a solver's light cells share one process for a round, since to
// start one takes longer than their samples do.
type idleWorkers map[sideSolver]worker.Worker

type sideSolver struct {
	side   *Side
	solver string
}

func (t *target) workerKey() sideSolver { return sideSolver{t.side, t.Solver} }

func (idle idleWorkers) close() { together(slices.Collect(maps.Values(idle)), worker.Worker.Close) }

// takeTurns takes a sample of each target. If a worker was suspended meanwhile,
// it takes them all again.
func takeTurns(ctx context.Context, targets []target) ([]*sampler, error) {
	samplers := make([]*sampler, len(targets))
	return samplers, pause.Retake(func() (bool, error) {
		for i, t := range targets {
			samplers[i] = &sampler{target: t}
		}
		err := sampleAll(ctx, samplers)
		return slices.ContainsFunc(samplers, func(s *sampler) bool { return s.suspended }), err
	})
}

func sampleAll(ctx context.Context, samplers []*sampler) error {
	for _, s := range samplers {
		s.borrowWorker()
	}
	together(samplers, func(s *sampler) { s.begin(ctx) })

	// A checked pass that turns out to be long is the first timed one, so the rest
	// of it waits until all are being timed.
	takeTurnsWhile(ctx, samplers, func(s *sampler) bool { return s.phase == checking && !s.long() })
	for _, s := range samplers {
		s.warmCode(ctx)
	}
	besideOlder := slices.ContainsFunc(samplers, (*sampler).isOlderBuild)
	together(samplers, func(s *sampler) { s.warmHeap(ctx, besideOlder) })
	takeTurnsWhile(ctx, samplers, func(s *sampler) bool { return s.phase == checking || s.phase == timing })
	for _, s := range samplers {
		s.findWorst(ctx)
	}
	together(samplers, func(s *sampler) { s.end(ctx) })

	var errs []error
	for _, s := range samplers {
		s.returnWorker()
		if s.err != nil {
			errs = append(errs, fmt.Errorf("%v: %w", s.Cell, s.err))
		}
	}
	return cmp.Or(ctx.Err(), errors.Join(errs...))
}

// takeTurnsWhile gives each turn to the busy sampler that has done the least of
// its share, so that all are spread over the same span.
func takeTurnsWhile(ctx context.Context, samplers []*sampler, busy func(*sampler) bool) {
	for {
		var next *sampler
		for _, s := range samplers {
			if busy(s) && (next == nil || s.progress() < next.progress()) {
				next = s
			}
		}
		if next == nil {
			return
		}
		next.turn(ctx)
	}
}

// together runs a step that is not timed.
func together[T any](items []T, step func(T)) {
	var group sync.WaitGroup
	for _, item := range items {
		group.Go(func() { step(item) })
	}
	group.Wait()
}
