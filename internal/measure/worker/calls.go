package worker

import (
	"context"
	"math"
	"time"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/sys/host"
)

// calls times a solver within this process.
type calls struct {
	*trial.Timer
	job *Job
	// ctx is the guard's, and not the worker's: when the parent goes, so does the process.
	ctx context.Context
	// countEach is set once it is worth counting what each call allocates.
	countEach bool
	allocates bool   // on some puzzle so far
	probeSum  uint64 // keeps the probe's loop alive
}

const (
	// Go clears memory that it uses again, and not memory that is new. So the time of a large
	// table depends on what the process did before, by up to a hundred times. A worker whose
	// solver has allocated over spentBytes for a puzzle therefore takes no other.
	spentBytes = 64 << 20
	// To count what one call allocates takes less than countingNs.
	countingNs = float64(100 * time.Microsecond)
)

func (c *calls) turn(_ context.Context, from, to int) (r Reply, err error) {
	r.Rows = make([]trial.Row, 0, to-from)
	for from+len(r.Rows) < to && err == nil && !r.Spent {
		// The first puzzle of a job is always counted, and shows whether the solver allocates.
		if next := from + len(r.Rows); next == 0 || c.countEach {
			err = c.addCounted(&r, next)
		} else {
			err = c.addUncounted(&r, next, to)
		}
	}
	r.Probe, r.Varies = c.probe(), c.Varies()
	if c.allocates && !r.Spent {
		trial.Settle() // so that the collector does not run in another worker's turn
	}
	if c.job.Resident && (r.Spent || to == len(c.Puzzles)) {
		r.Resident = known(host.PeakResident())
	}
	return r, asFailure(err)
}

// addCounted adds the row of one puzzle to a reply.
func (c *calls) addCounted(r *Reply, i int) error {
	row, err := c.row(i)
	if err != nil {
		return err
	}
	r.Rows = append(r.Rows, row)
	r.Spent = row.Bytes > spentBytes
	c.allocates = c.allocates || row.Bytes > 0
	c.countEach = c.countEach || c.allocates
	return nil
}

// addUncounted serves a solver that has so far been quick and allocated nothing. To count
// what one call allocates takes longer than such a call, so the rows are counted as a whole.
// If that finds anything, they are dropped, and each call is counted from then on.
func (c *calls) addUncounted(r *Reply, from, to int) (err error) {
	rows := r.Rows // It has room for them all.
	c.Uncounted = true
	used := trial.Allocated(func() {
		for i := from; i < to && err == nil && !c.countEach; i++ {
			var row trial.Row
			row, err = c.row(i)
			rows = append(rows, row)
			c.countEach = row.Ns > countingNs
		}
	})
	c.Uncounted = false
	if err != nil || used.Bytes > 0 { // A failure allocates too, so the rows before it cannot be vouched for.
		c.countEach = true
		return err
	}
	r.Rows = rows
	return nil
}

func (c *calls) row(i int) (row trial.Row, err error) {
	trial.AtRandomDepth(func() {
		if c.job.Share == 0 {
			row, err = c.Check(c.ctx, i)
		} else {
			row, err = c.Row(c.ctx, i)
		}
	})
	return row, err
}

// probe times a fixed loop. The loop keeps the processor's arithmetic busy, so
// it slows as a solver does when a neighbour shares the core. Changing it makes
// stored probes incomparable.
func (c *calls) probe() float64 {
	begun := c.Clock()
	s, t, u, v, w, x := c.probeSum, uint64(2), uint64(3), uint64(4), uint64(5), uint64(6)
	for i := range uint64(20_000) {
		s, t, u, v, w, x = s+(t^i), t+(u^3), u+(v^i), v+(w^7), w+(x^9), x+11
	}
	c.probeSum = s + t + u + v + w + x
	return float64(c.Clock() - begun)
}

// known turns NaN, which JSON cannot say, into 0.
func known(bytes float64) float64 {
	if math.IsNaN(bytes) {
		return 0
	}
	return bytes
}
