package trial

import (
	"cmp"
	"context"
	"math"
	"time"
)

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
	paceParts = 16
	// Calls that take over interrupted times what their pace foretold are timed again.
	interrupted = 3
	// A collection of the small heap that quick calls have holds them up for less than this.
	longestCollection = float64(2 * time.Millisecond)
)

// HeavyBytes is the allocation above which a long call is never repeated. Its memory
// explains its length, and a repeat would meet a heap that the first call had changed.
const HeavyBytes = 1 << 20

// NewTimer returns a timer whose rows each take at least so long.
func NewTimer(t *Trial, share time.Duration) *Timer {
	return &Timer{Trial: t, shareNs: float64(max(share, leastTicks*t.Clock.Tick()))}
}

// Row checks and times one puzzle.
func (t *Timer) Row(ctx context.Context, i int) (Row, error) {
	row, err := t.Check(ctx, i)
	if err != nil {
		return row, err
	}
	long := row.Ns >= max(t.shareNs, longCall)
	heavy := long && row.Bytes > HeavyBytes
	stands := heavy || long && (row.Ns <= likeLast*t.previous.Ns || row.Ns >= surelyLong)

	// The repeats get a context that never ends, as in a benchmark. The guard still stops them.
	t.Guard(3*t.TimeLimit+interrupted*time.Duration(t.shareNs), i)
	manyAllocations := heavy || stands && row.Allocs >= strayAllocs // A stray one is then not worth a long call.
	if !manyAllocations {
		err = t.recount(context.Background(), i, &row.Cost)
	}
	if err == nil && !stands {
		row.Ns, err = t.repeated(context.Background(), i, row.Cost)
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
