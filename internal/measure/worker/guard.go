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

// A guard reports a solver that ignores its limits, and so may never return.
// A nil guard watches nothing.
type guard struct {
	broken chan *Failure

	mu       sync.Mutex
	deadline time.Time // zero between turns
	puzzle   int       // the one that is being solved, or −1
}

const (
	// grace is the time that a solver gets to notice its deadline.
	grace = 250 * time.Millisecond
	// patrol is the time between looks at the clock and the heap.
	patrol = 25 * time.Millisecond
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
	if g == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.deadline, g.puzzle = deadline, puzzle
}

func (g *guard) overdue() (late, resting bool, puzzle int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	resting = g.deadline.IsZero()
	return !resting && time.Now().After(g.deadline), resting, g.puzzle
}

// watch starts the patrol of a job.
func (g *guard) watch(j *Job) {
	if g == nil {
		return
	}
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	own := int64(heap[1].Value.Uint64()) + heapSlack
	debug.SetMemoryLimit(own + j.Memory + j.Memory/4)
	go func() {
		for range time.Tick(patrol) {
			late, resting, puzzle := g.overdue()
			if resting {
				continue
			}
			metrics.Read(heap)
			var f *Failure
			switch {
			case int64(heap[0].Value.Uint64()) > own+liveLimits*j.Memory:
				f = &Failure{record.Memory, record.DetailOf(&algorithms.MemoryError{Limit: j.Memory})}
			case late:
				f = &Failure{record.Timeout, record.DetailOf(trial.TimeoutError(j.TimeLimit))}
			default:
				continue
			}
			if puzzle >= 0 {
				f.Detail.Puzzle = j.Puzzles[puzzle].String()
			}
			g.broken <- f
			return
		}
	}()
}
