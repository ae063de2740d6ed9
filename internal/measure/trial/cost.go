package trial

import (
	"runtime"
	"runtime/debug"
)

// A Cost is time and allocation.
type Cost struct {
	Ns     float64 `json:"ns"`
	Bytes  float64 `json:"bytes,omitempty"`
	Allocs float64 `json:"allocs,omitempty"`
	// collections is how many the garbage collector had finished by the end.
	collections uint32
}

// Allocated runs f and returns what the process allocates meanwhile.
func Allocated(f func()) Cost {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return Cost{
		Bytes: float64(after.TotalAlloc - before.TotalAlloc), Allocs: float64(after.Mallocs - before.Mallocs),
		collections: after.NumGC,
	}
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
	return Allocated(func() {}).collections != c.collections
}
