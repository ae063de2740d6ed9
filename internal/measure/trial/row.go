package trial

import (
	"context"
	"math"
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
	previous float64 // the time of the last row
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
)

// NewTimer returns a timer whose rows together take about so long.
func NewTimer(t *Trial, sample time.Duration) *Timer {
	share := max(sample/time.Duration(max(1, len(t.Puzzles))), leastTicks*t.Clock.Tick())
	return &Timer{Trial: t, shareNs: float64(share)}
}

// Row checks and times one puzzle.
func (t *Timer) Row(ctx context.Context, i int) (Row, error) {
	row, err := t.Check(ctx, i)
	long := row.Ns >= max(t.shareNs, longCall) && (row.Ns <= likeLast*t.previous || row.Ns >= surelyLong)
	if err == nil && !long {
		var disturbed bool
		first := row.Ns
		if row.Cost, disturbed, err = t.repeated(ctx, i, first); disturbed && err == nil {
			row.Cost, _, err = t.repeated(ctx, i, first)
		}
	}
	t.previous = row.Ns
	return row, err
}

// repeated times enough calls to fill a puzzle's share, and returns the cost of one.
// It reports whether anything but the solver and its garbage seems to have added to that.
func (t *Timer) repeated(ctx context.Context, i int, firstNs float64) (each Cost, disturbed bool, err error) {
	t.Guard(2*t.TimeLimit+interrupted*time.Duration(t.shareNs), i)
	calls := 0.0 // in all
	timeCalls := func(n int) float64 {
		calls += float64(n)
		return t.time(func() {
			if err == nil {
				err = t.Repeat(ctx, i, n)
			}
		}) / float64(n)
	}
	var ns float64
	used := Allocated(func() {
		// The number of calls is fixed before they are timed. To call until the time is
		// up would end the loop at an interruption, and make much too much of it.
		pace := math.Inf(1)
		if firstNs > 0 { // A coarse clock may not have moved.
			pace = firstNs
		}
		for n, spent := 1, 0.0; firstNs < t.shareNs && spent < t.shareNs/paceParts && err == nil; n *= 2 {
			if spent = float64(n) * timeCalls(n); spent > 0 {
				pace = min(pace, spent/float64(n))
			}
		}
		ns = timeCalls(max(1, int(math.Ceil(t.shareNs/pace))))
		if disturbed = ns > interrupted*pace; disturbed {
			Settle() // so that a collection which explains it is counted
		}
	})
	// Every call allocates alike, so a remainder is the runtime's own.
	disturbed = used.collections == 0 && (disturbed || math.Mod(used.Allocs, calls) != 0)
	each = Cost{Ns: ns, Bytes: math.Floor(used.Bytes / calls), Allocs: math.Floor(used.Allocs / calls)}
	if each.Allocs == 0 {
		each.Bytes = 0
	}
	return each, disturbed, err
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
