package trial

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// A Cost is time and memory.
type Cost struct {
	Ns float64 `json:"ns"`
	// Bytes are those allocated, and those of Stack.
	Bytes  float64 `json:"bytes,omitempty"`
	Allocs float64 `json:"allocs,omitempty"`
	// Stack is what the stack grew by, beyond freeStack.
	Stack float64 `json:"-"`
	// collections is how many the garbage collector had finished by the end.
	collections uint32
}

func (c *Cost) add(later Cost) {
	c.Ns += later.Ns
	c.Bytes += later.Bytes
	c.Allocs += later.Allocs
	c.Stack += later.Stack
	c.collections = later.collections
}

// freeStack is the stack that does not count as a solver's memory.
const freeStack = 256 << 10

// Allocated runs f and returns the memory that the process takes meanwhile.
func Allocated(f func()) Cost {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if before.StackInuse > shallowStacks+freeStack/2 {
		shrinkStacks(&before)
	}
	f()
	runtime.ReadMemStats(&after)
	stack := max(0, float64(after.StackInuse)-float64(before.StackInuse)-freeStack)
	return Cost{
		Bytes: float64(after.TotalAlloc-before.TotalAlloc) + stack, Allocs: float64(after.Mallocs - before.Mallocs),
		Stack: stack, collections: after.NumGC,
	}
}

// shallowStacks is what the stacks of the process took when they were last shrunk.
var shallowStacks uint64

// shrinkStacks undoes the growth of a deep call, so that the next deep call shows too.
// Go halves an idle stack in each collection. It leaves the latest figures in stats.
func shrinkStacks(stats *runtime.MemStats) {
	for {
		larger := stats.StackInuse
		runtime.GC()
		runtime.ReadMemStats(stats)
		if stats.StackInuse >= larger {
			break
		}
	}
	shallowStacks = stats.StackInuse
}

// leastKept is more than the runtime keeps for itself during a call.
const leastKept = 16 << 10

// startThreads leaves the runtime with idle threads, enough for every processor and for a few
// blocked calls. Each thread that it starts keeps about 5 KiB of heap, which would seem the solver's.
var startThreads = sync.OnceFunc(func() {
	const blocked = 4
	threads := runtime.GOMAXPROCS(0) + blocked
	var locked, done sync.WaitGroup
	locked.Add(threads)
	for range threads {
		done.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			locked.Done()
			locked.Wait()
		})
	}
	done.Wait()
})

// Kept runs f, and returns the bytes by which the live heap has grown.
func Kept(f func()) float64 {
	startThreads()
	runtime.GC() // It takes two collections to empty a sync.Pool, and what that frees must not hide the growth.
	before := liveHeap()
	f()
	if grown := liveHeap() - before; grown >= leastKept {
		return grown
	}
	return 0
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// measure runs f and returns what it takes.
func (t *Trial) measure(f func()) Cost {
	if t.Uncounted {
		return Cost{Ns: t.time(f)}
	}
	var ns float64
	used := Allocated(func() { ns = t.time(f) })
	used.Ns = ns
	return used
}

// time runs f and returns its nanoseconds.
func (t *Trial) time(f func()) float64 {
	begun := t.Clock()
	f()
	return float64(t.Clock() - begun)
}

// Settle waits for a garbage collection that is under way. To switch the collector
// off is to wait for that.
func Settle() { debug.SetGCPercent(debug.SetGCPercent(-1)) }

// collectedSince reports whether the collector has run since a cost was counted.
func collectedSince(c Cost) bool {
	Settle()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.NumGC != c.collections
}
