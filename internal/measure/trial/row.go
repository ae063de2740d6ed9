package trial

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A Row is one solver's figures for one puzzle. The cost is that of one call.
type Row struct {
	Cost
	// Moves is the solver's count, or [record.NoPlan].
	Moves  int64        `json:"moves"`
	States int64        `json:"states,omitempty"`
	Check  record.Check `json:"check"`
}

// A Timer gives the puzzles of a trial their rows.
//
// The first call for a puzzle is checked. If it was long, it is also the row's
// time. A quick call cannot be timed alone, since reading the clock takes as long
// and the caches are cold, so it is repeated until it fills the puzzle's share of
// the sample.
type Timer struct {
	*Trial
	shareNs  float64
	previous Cost // of the last row
}

const (
	// leastTicks is how many steps of the clock a timing must span.
	leastTicks = 20
	// A first call of longCall is long enough to time, but it may have been a quick
	// one that the system interrupted. So it stands only if it is within likeLast
	// times the row before, or if it took surelyLong.
	longCall   = float64(time.Millisecond)
	likeLast   = 8
	surelyLong = float64(100 * time.Millisecond)
	// The pace is found in about one part in paceParts of a share.
	paceParts = 8
	// Calls that take over interrupted times what their pace foretold are timed again.
	interrupted = 3
	// A collection of the small heap that quick calls have holds them up for less than this.
	longestCollection = float64(2 * time.Millisecond)
)

// NewTimer returns a timer whose rows together take about so long.
func NewTimer(t *Trial, sample time.Duration) *Timer {
	share := max(sample/time.Duration(max(1, len(t.Puzzles))), leastTicks*t.Clock.Tick())
	return &Timer{Trial: t, shareNs: float64(share)}
}

// Row checks and times one puzzle.
func (t *Timer) Row(ctx context.Context, i int) (Row, error) {
	row, err := t.Check(ctx, i)
	long := row.Ns >= max(t.shareNs, longCall) && (row.Ns <= likeLast*t.previous.Ns || row.Ns >= surelyLong)
	t.Guard(3*t.TimeLimit+interrupted*time.Duration(t.shareNs), i)
	if err == nil && (!long || row.Allocs < strayAllocs) { // Among many allocations, a stray one is not worth a long call.
		err = t.recount(ctx, i, &row.Cost)
	}
	if err == nil && !long {
		row.Ns, err = t.repeated(ctx, i, row.Cost)
	}
	t.previous = row.Cost
	return row, err
}

// strayAllocs is more than the runtime allocates for itself during a call, as
// it does when it starts a thread.
const strayAllocs = 16

// recount counts a call's allocations again if they are a few more than the last
// row's. The lesser figure is the solver's own.
func (t *Timer) recount(ctx context.Context, i int, c *Cost) (err error) {
	if more := c.Allocs - t.previous.Allocs; more > 0 && (more < strayAllocs || t.previous.Ns == 0) {
		again := Allocated(func() { err = t.Repeat(ctx, i, 1) })
		c.Bytes, c.Allocs = min(c.Bytes, again.Bytes), min(c.Allocs, again.Allocs)
	}
	return err
}

// repeated times enough calls to fill a puzzle's share, and returns the time of one.
func (t *Timer) repeated(ctx context.Context, i int, first Cost) (ns float64, err error) {
	timeEach := func(calls int) float64 {
		if err != nil {
			return math.Inf(1)
		}
		return t.time(func() { err = t.Repeat(ctx, i, calls) }) / float64(calls)
	}
	// The number of calls is fixed before they are timed. To call until the time is up
	// would end the loop at an interruption, and make much too much of it.
	pace := cmp.Or(first.Ns, math.Inf(1)) // A coarse clock may not have moved.
	for calls, spent := 1, 0.0; first.Ns < t.shareNs && spent < t.shareNs/paceParts; calls *= 2 {
		if spent = float64(calls) * timeEach(calls); spent > 0 {
			pace = min(pace, spent/float64(calls))
		}
	}
	calls := max(1, int(math.Ceil(t.shareNs/pace)))
	ns = timeEach(calls)
	// A solver pays for the collection of its own garbage, and for no other delay.
	if delay := (ns - pace) * float64(calls); ns > interrupted*pace && (first.Bytes == 0 || delay > longestCollection || !collectedSince(first)) {
		ns = timeEach(calls)
	}
	return ns, err
}

// Summary returns what some rows say of a cell: the sample of their means, how
// they were checked, and a digest of their counts.
func Summary(rows []Row) (s record.Sample, check record.Check, answers string) {
	var sum Cost
	var moves []int64
	var states, mostBytes float64
	check = record.Replayed
	for _, r := range rows {
		sum.Ns += r.Ns
		sum.Bytes += r.Bytes
		sum.Allocs += r.Allocs
		states += float64(r.States)
		mostBytes = max(mostBytes, r.Bytes)
		moves = append(moves, r.Moves)
		check = check.Weaker(r.Check)
	}
	n := float64(len(rows))
	s = record.Unmeasured()
	s.Iterations, s.Ns, s.Moves, s.States = len(rows), sum.Ns/n, record.MeanMoves(moves), states/n
	s.Bytes, s.Allocs, s.MaxBytes = math.Floor(sum.Bytes/n), math.Floor(100*sum.Allocs/n)/100, mostBytes
	return s, check, workload.Digest(moves)
}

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
