package worker

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/sys/host"
)

// calls times a solver within this process. The solver gets no context of the
// worker's: when the parent goes, so does the process.
type calls struct {
	trial.Trial
	checked   int
	allocates bool
	frugal    int    // how many puzzles in a row have allocated nothing, since skimming last failed
	probeSum  uint64 // keeps the probe's loop alive
}

func newCalls(j *Job, s algorithms.Solver, now clock.Clock, g *guard) (*calls, error) {
	g.watch(j)
	c := &calls{Trial: trial.Trial{
		Solver: s, Puzzles: j.Puzzles, Answers: j.Answers, Output: j.Output,
		Limits: algorithms.Limits{Memory: cmp.Or(j.SolverMemory, j.Memory)}, PlanBytes: j.Memory,
		TimeLimit: j.TimeLimit, Clock: now, Guard: g.allow,
	}}
	if j.Checked != nil {
		c.Resume(j.Checked)
		c.allocates = j.Checked.Bytes > 0
	}
	return c, failure(trial.Supported(s, j.Puzzles))
}

// failure lays an error of a trial at the solver's door.
func failure(err error) error {
	if err == nil {
		return nil
	}
	return &Failure{trial.Status(err), record.DetailOf(err)}
}

// heavyBytes is the allocation for one puzzle from which a worker finishes its
// pass at once, so that no two hold that much memory at a time.
const heavyBytes = 128 << 20

func (c *calls) check(_ context.Context, length time.Duration) (r Reply, err error) {
	var spent float64
	for c.checked < len(c.Puzzles) && spent < float64(length) {
		some, err := c.next()
		if err != nil {
			return r, failure(err)
		}
		for _, solved := range some {
			r.Heavy = r.Heavy || solved.Bytes > heavyBytes
			c.allocates = c.allocates || solved.Bytes > 0
			spent += solved.Ns
		}
		r.Solved = append(r.Solved, some...)
		c.checked += len(some)
	}
	if c.checked == len(c.Puzzles) {
		facts, err := c.Facts(context.Background())
		if err != nil {
			return r, failure(err)
		}
		r.Facts, c.allocates = &facts, facts.Bytes > 0
	}
	if !r.Heavy {
		c.settle()
	}
	r.Probe = c.probe()
	return r, nil
}

// A job that has had skimAfter puzzles in a row with no allocation is skimmed,
// skimmed puzzles at a time. A seeded set is smaller than that.
const (
	skimAfter = 64
	skimmed   = 256
)

// next checks the next puzzle, or several, or after skimming in vain none.
func (c *calls) next() ([]trial.Solved, error) {
	if c.frugal >= skimAfter && len(c.Puzzles) > skimmed {
		some, err := c.Skim(context.Background(), min(skimmed, len(c.Puzzles)-c.checked))
		if len(some) == 0 {
			c.frugal = -skimmed // so that those puzzles are not skimmed again
		}
		return some, err
	}
	solved, err := c.Next(context.Background())
	c.frugal++
	if solved.Bytes > 0 {
		c.frugal = min(c.frugal, 0)
	}
	return []trial.Solved{solved}, err
}

// settle waits for a collection that is under way, so that it does not run in
// another worker's turn. To switch the collector off is to wait for that.
func (c *calls) settle() {
	if c.allocates {
		debug.SetGCPercent(debug.SetGCPercent(-1))
	}
}

// turnAllowance is the time that a turn gets beyond two puzzles' limits. The
// checked pass has shown that it needs far less.
const turnAllowance = 2 * time.Second

func (c *calls) allowTurn() { c.Guard(2*c.TimeLimit+turnAllowance, -1) }

func (c *calls) warm(_ context.Context, length time.Duration) (Reply, error) {
	c.allowTurn()
	var w Warmed
	for repeats, spent := 1, 0.0; spent < float64(length)/2; repeats *= 2 {
		var err error
		spent, err = c.slice(Slice{To: len(c.Puzzles), Repeats: repeats})
		if err != nil {
			return Reply{}, err
		}
		w.PassNs = spent / float64(repeats)
	}
	c.settle()
	return Reply{Warmed: &w}, nil
}

// touch touches the pages that the heap cycles through between collections. A
// long benchmark pays for them once, and a short sample would pay throughout.
//
// The runtime keeps about as many pages as were in use at its last collection, and
// gives the rest back while the worker waits. So exactly one collection must follow.
//
// A short sample that began just after it would never meet another. From a skew
// that is drawn at random, samples meet as many as their garbage causes.
func (c *calls) touch(size, skew float64) {
	// Each processor also sets pages aside, which takes some more.
	const setAside = 1 << 20
	percent := debug.SetGCPercent(-1)
	litter(min(size, SmallHeap) + setAside)
	debug.SetGCPercent(percent)
	runtime.GC()
	litter(skew * untilCollection())
}

// untilCollection returns the bytes from the last collection to the next.
func untilCollection() float64 {
	return float64(heapBytes("/gc/heap/goal:bytes") - heapBytes("/gc/heap/live:bytes"))
}

// litter makes garbage. Small pieces take the pages that a solver's will, where one
// block would lie apart.
func litter(size float64) {
	const piece = 8 << 10
	for range int(size) / piece {
		runtime.KeepAlive(bytes.Repeat([]byte{1}, piece))
	}
}

// slice times a slice at its place on the stack.
func (c *calls) slice(s Slice) (ns float64, err error) {
	c.lower(s.Place%Places, &s, &ns, &err)
	return ns, err
}

// lower goes down by so many frames. On amd64 each is 56 bytes, so that eight of
// them meet every word of a cache line.
//
//go:noinline
func (c *calls) lower(frames int, s *Slice, ns *float64, err *error) {
	if frames > 0 {
		c.lower(frames-1, s, ns, err)
		return
	}
	*ns, *err = c.sliceHere(*s)
}

func (c *calls) sliceHere(s Slice) (ns float64, err error) {
	ctx := context.Background()
	begun := c.Now()
	for range s.Repeats {
		if err := c.Part(ctx, s.From, s.To); err != nil {
			return 0, failure(err)
		}
	}
	return float64(c.Now() - begun), nil
}

func (c *calls) time(_ context.Context, slices []Slice) (r Reply, err error) {
	c.allowTurn()
	r.Times = make([]float64, len(slices))
	all := func() {
		for i := 0; i < len(slices) && err == nil; i++ {
			r.Times[i], err = c.slice(slices[i])
		}
	}
	if c.allocates {
		r.Used = c.Measure(all)
	} else {
		all()
	}
	r.Probe = c.probe()
	c.settle()
	return r, err
}

// probe times a fixed loop. The loop keeps the processor's arithmetic busy, so
// it slows as a solver does when a neighbour shares the core. Changing it makes
// stored probes incomparable.
func (c *calls) probe() float64 {
	begun := c.Now()
	s, t, u, v, w, x := c.probeSum, uint64(2), uint64(3), uint64(4), uint64(5), uint64(6)
	for i := range uint64(20_000) {
		s, t, u, v, w, x = s+(t^i), t+(u^3), u+(v^i), v+(w^7), w+(x^9), x+11
	}
	c.probeSum = s + t + u + v + w + x
	return float64(c.Now() - begun)
}

func (c *calls) end(context.Context, int) (Reply, error) {
	return Reply{Resident: known(host.PeakResident())}, nil
}

// known turns NaN, which JSON cannot say, into 0.
func known(bytes float64) float64 {
	if math.IsNaN(bytes) {
		return 0
	}
	return bytes
}
