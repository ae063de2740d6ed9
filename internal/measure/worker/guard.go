package worker

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// A guard holds a solver to its limits. At the time limit it cancels the solver's context.
// If the solver goes on even so, or takes far too much memory, the guard reports it, and
// that ends the process.
//
// A guard allocates nothing while it watches, since that would count as the solver's.
type guard struct {
	// broken gets the failure of a solver that may never return. Without it, nothing patrols.
	broken chan *Failure

	mu         sync.Mutex
	patrolling bool
	watched    watched
	cancel     context.CancelFunc
	own        int64     // the bytes of memory that are not the solver's
	deadline   time.Time // zero between requests
	puzzle     int       // the place of the one that is being solved
	metric     [1]metrics.Sample
}

// watched is the work that a guard watches over, and its limits.
type watched struct {
	puzzles   []jug.Puzzle
	timeLimit time.Duration
	memory    int64
}

const (
	// grace is the time that a solver gets to notice its context.
	grace = 100 * time.Millisecond
	// patrolTime is the time between looks at the clock and the heap.
	patrolTime = 25 * time.Millisecond
	// heapSlack is what the worker's own heap may grow by.
	heapSlack = 32 << 20
	// liveLimits is how many times over an honest solver can have its limit
	// live: as a plan, a search, and the search before.
	liveLimits = 3
)

// allow gives the next step so long.
func (g *guard) allow(limit time.Duration, puzzle int) { g.set(time.Now().Add(limit), puzzle) }

// rest stops the clock, since waiting for a turn is no fault.
func (g *guard) rest() { g.set(time.Time{}, 0) }

func (g *guard) set(deadline time.Time, puzzle int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.deadline, g.puzzle = deadline, puzzle
}

// watch puts some work under the patrol, and returns the context for the solver.
func (g *guard) watch(w watched) context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	ctx.Done() // This allocates once, which must not count as the solver's.

	g.mu.Lock()
	defer g.mu.Unlock()
	sameLimit := w.memory == g.watched.memory
	g.watched, g.cancel, g.deadline = w, cancel, time.Time{}
	if g.broken == nil {
		return ctx
	}
	if !g.patrolling {
		g.patrolling = true
		go g.patrol(time.Tick(patrolTime))
	}
	// To set the limit stops the world, so that is done only if it has moved.
	if heap := g.read("/memory/classes/heap/objects:bytes"); !sameLimit || heap+heapSlack/2 > g.own {
		g.own = heap + heapSlack
		debug.SetMemoryLimit(g.own + w.memory + w.memory/4)
	}
	return ctx
}

func (g *guard) patrol(ticks <-chan time.Time) {
	for range ticks {
		g.mu.Lock()
		if f := g.inspect(); f != nil {
			g.broken <- f
			return // The lock stays held, so a solver that returns after all sends no second reply.
		}
		g.mu.Unlock()
	}
}

// inspect returns the limit that the solver has passed for good, or nil. The lock must be held.
func (g *guard) inspect() *Failure {
	if g.deadline.IsZero() {
		return nil
	}
	late := time.Since(g.deadline)
	if late > 0 {
		g.cancel()
	}
	live := g.read("/gc/heap/live:bytes") + g.read("/memory/classes/heap/stacks:bytes")
	var limit error
	switch {
	case live > g.own+liveLimits*g.watched.memory:
		limit = &algorithms.MemoryError{Limit: g.watched.memory}
	case late > grace:
		limit = trial.TimeoutError(g.watched.timeLimit)
	default:
		return nil
	}
	return failureOf(&workload.PuzzleError{Puzzle: g.watched.puzzles[g.puzzle], Err: limit})
}

func (g *guard) read(metric string) int64 {
	g.metric[0].Name = metric
	metrics.Read(g.metric[:])
	return int64(g.metric[0].Value.Uint64())
}
