package worker

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
)

// A guard reports a solver that passes its limits, and so may never return. It
// allocates nothing while it watches, since that would count as the solver's.
// The zero guard watches nothing.
type guard struct {
	broken chan *Failure

	mu       sync.Mutex
	job      *Job
	own      int64     // the bytes of the heap that are not the solver's
	deadline time.Time // zero between turns
	puzzle   int       // the one that is being solved, or −1
	metric   [1]metrics.Sample
}

const (
	// grace is what a step gets beyond its limit, for the suite's own part in it.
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
func (g *guard) allow(limit time.Duration, puzzle int) { g.set(time.Now().Add(limit+grace), puzzle) }

// rest stops the clock, since waiting for a turn is no fault.
func (g *guard) rest() { g.set(time.Time{}, -1) }

func (g *guard) set(deadline time.Time, puzzle int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.deadline, g.puzzle = deadline, puzzle
}

// watch puts a job under the patrol, which the first starts.
func (g *guard) watch(j *Job) {
	if g.broken == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.job == nil {
		go g.patrol(time.Tick(patrolTime))
	}
	g.job, g.own = j, g.heapBytes("/memory/classes/heap/objects:bytes")+heapSlack
	debug.SetMemoryLimit(g.own + j.Memory + j.Memory/4)
}

func (g *guard) patrol(ticks <-chan time.Time) {
	for range ticks {
		if f := g.inspect(); f != nil {
			g.broken <- f
			return
		}
	}
}

// inspect returns the limit that the solver has passed, or nil.
func (g *guard) inspect() (f *Failure) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch j := g.job; {
	case g.deadline.IsZero():
		return nil
	case g.heapBytes("/gc/heap/live:bytes") > g.own+liveLimits*j.Memory:
		f = &Failure{record.Memory, record.DetailOf(&algorithms.MemoryError{Limit: j.Memory})}
	case time.Now().After(g.deadline):
		f = &Failure{record.Timeout, record.DetailOf(trial.TimeoutError(j.TimeLimit))}
	default:
		return nil
	}
	if g.puzzle >= 0 {
		f.Detail.Puzzle = g.job.Puzzles[g.puzzle].String()
	}
	return f
}

func (g *guard) heapBytes(metric string) int64 {
	g.metric[0].Name = metric
	metrics.Read(g.metric[:])
	return int64(g.metric[0].Value.Uint64())
}
