package measure

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
)

// A phase is how far a sample has come. They follow in this order, and a failure
// leads from any of them to done.
type phase int

const (
	// checking solves each puzzle once, and checks the answer.
	checking phase = iota
	// warming warms the code, which also gives its pace.
	warming
	// timing times whole passes, in slices.
	timing
	// timed leaves the worst puzzle and the resident memory to be found.
	timed
	done
)

const (
	// checkTurn is the length of a turn of the checked pass.
	checkTurn = 2 * time.Millisecond
	// coldEnough is the length of a pass beside which warming up is negligible.
	coldEnough = 100 * time.Millisecond
	// touchMargin allows for lead-ins, and for a pace that was misjudged.
	touchMargin = 1.5
)

// A checkedPass is what solving each puzzle once has shown.
type checkedPass struct {
	solved []trial.Solved
	ns     float64
	facts  *trial.Facts // nil until the last puzzle is done
	long   bool         // it counted as a timed pass
}

// light reports whether later samples can do without a checked pass and a
// process of their own: the cell leaves a small heap as it finds it. A build that
// does not tell its counts cannot be given them to compare.
func (p *checkedPass) light() bool {
	return !p.long && p.facts.MaxBytes < worker.SmallHeap && p.facts.Counts != nil
}

// A sampler takes one sample of a target.
type sampler struct {
	target
	phase     phase
	worker    worker.Worker
	fresh     bool // the worker was started for this sample
	ready     worker.Ready
	failure   *worker.Failure
	err       error // the suite's own
	suspended bool

	pass   *checkedPass
	layout layout
	next   int // of the layout's slices
	// laidOutAt is the part of its length that the sample had when the layout was made.
	laidOutAt float64
	// ns is the time of the timed slices, and solves the puzzles in them.
	ns     float64
	solves int
	// used is what usedSolves puzzles allocated, lead-ins among them.
	used       trial.Cost
	usedSolves int
	probes     []float64
	worst      int
	worstNs    float64
	resident   float64
}

// ask reports false, and does nothing more, once the sample is done.
func (s *sampler) ask(ctx context.Context, r worker.Request) (reply worker.Reply, ok bool) {
	if s.phase == done {
		return reply, false
	}
	reply = s.worker.Ask(ctx, r)
	s.failure = reply.Failure
	s.suspended = s.suspended || reply.Suspended
	if reply.Error != "" {
		s.err = errors.New(reply.Error)
	}
	if reply.Probe > 0 {
		s.probes = append(s.probes, reply.Probe)
	}
	if s.failure != nil || s.err != nil {
		s.close() // It may hold a great deal of memory.
	}
	return reply, s.phase != done
}

func (s *sampler) close() {
	if s.worker != nil {
		s.worker.Close()
	}
	s.worker, s.phase = nil, done
}

func (s *sampler) borrowWorker() {
	s.worker = s.idle[s.workerKey()]
	delete(s.idle, s.workerKey())
}

func (s *sampler) returnWorker() {
	if s.worker != nil {
		s.idle[s.workerKey()] = s.worker
	}
}

func (s *sampler) begin(ctx context.Context) {
	s.pass, s.fresh = &checkedPass{}, s.worker == nil
	if s.earlier != nil {
		s.pass, s.job.Checked, s.phase = s.earlier, s.earlier.facts, warming
	}
	if s.fresh {
		if s.worker, s.err = s.start(ctx, s.side.Build); s.err != nil {
			s.phase = done
		}
	}
	if reply, ok := s.ask(ctx, worker.Request{Step: worker.Begin, Job: &s.job}); ok {
		s.ready = *reply.Ready
	}
}

// long reports whether the checked pass counts as a timed one.
func (s *sampler) long() bool {
	return s.job.Program != nil || s.pass.ns > float64(max(coldEnough, sliceLength(s.ready.Tick)))
}

// progress returns the part of its phase that the sampler has done.
func (s *sampler) progress() float64 {
	if s.phase == checking {
		return float64(len(s.pass.solved)) / float64(len(s.job.Puzzles))
	}
	part := float64(s.next) / float64(s.layout.slices)
	return s.laidOutAt + part*(1-s.laidOutAt)
}

func (s *sampler) turn(ctx context.Context) {
	if s.phase == timing {
		s.timeSome(ctx)
		return
	}
	heavy := s.checkSome(ctx)
	if heavy {
		s.finishAtOnce(ctx)
	}
}

// finishAtOnce takes all of a sampler's turns, so that no two hold much memory at a time.
func (s *sampler) finishAtOnce(ctx context.Context) {
	for s.phase == checking {
		s.checkSome(ctx)
	}
	s.warmCode(ctx)
	for s.phase == timing {
		s.timeSome(ctx)
	}
	s.findWorst(ctx)
	s.end(ctx)
}

func (s *sampler) checkSome(ctx context.Context) (heavy bool) {
	reply, ok := s.ask(ctx, worker.Request{Step: worker.Check, Length: checkTurn})
	p := s.pass
	p.solved, p.facts = append(p.solved, reply.Solved...), reply.Facts
	for _, puzzle := range reply.Solved {
		p.ns += puzzle.Ns
	}
	switch {
	case !ok || p.facts == nil:
	case s.long():
		p.long, s.ns, s.solves = true, p.ns, len(p.solved)
		s.layOut(p.ns)
	default:
		s.phase = warming
	}
	return reply.Heavy
}

// weights returns each puzzle's cost in the checked pass: its time or, if the
// clock was too coarse for that, its work.
func (s *sampler) weights() (weights []float64) {
	coarse := s.pass.ns < float64(len(s.pass.solved))*float64(aloneTicks*s.ready.Tick)
	for _, puzzle := range s.pass.solved {
		if coarse {
			puzzle.Ns = 1 + puzzle.States + puzzle.Moves
		}
		weights = append(weights, puzzle.Ns)
	}
	return weights
}

// layOut plans the slices that the sample still needs, at so much for a pass.
func (s *sampler) layOut(passNs float64) {
	s.layout = newLayout(s.weights(), passNs, s.ready, float64(s.length)-s.ns)
	s.phase, s.next, s.laidOutAt = timing, 0, s.ns/float64(s.length)
	if s.layout.slices == 0 {
		s.phase = timed
	}
}

func (s *sampler) warmCode(ctx context.Context) {
	if s.phase != warming {
		return
	}
	s.probes = nil // They are from before the sample.
	length := 2 * sliceLength(s.ready.Tick)
	if s.pass.ns > float64(max(s.length, length)) { // Such a pass warms the code as it goes.
		s.layOut(s.pass.ns)
	} else if reply, ok := s.ask(ctx, worker.Request{Step: worker.Warm, Length: length}); ok {
		s.layOut(reply.Warmed.PassNs)
	}
}

// isOlderBuild reports whether the worker is of a release that tells no counts.
func (s *sampler) isOlderBuild() bool {
	return s.job.Program == nil && s.pass.facts != nil && s.pass.facts.Counts == nil
}

// warmHeap touches the pages that the sample will allocate, unless its checked
// pass or an earlier sample has been all round the heap.
func (s *sampler) warmHeap(ctx context.Context, besideOlder bool) {
	if s.phase != timing || !s.fresh || s.pass.long {
		return
	}
	bytes := s.pass.facts.Bytes
	switch {
	case s.earlier != nil: // The worker goes on to other cells, which may allocate.
		s.ask(ctx, worker.Request{Step: worker.Touch, Bytes: worker.SmallHeap, Skew: s.skew})
	case bytes > 0 && besideOlder:
		// An older build has collected as it warmed its code, and a process's first
		// collections are its dearest. So both get past those.
		for range 2 {
			s.ask(ctx, worker.Request{Step: worker.Touch, Bytes: worker.SmallHeap})
		}
	case bytes > 0 && bytes*float64(len(s.job.Puzzles)) < worker.SmallHeap:
		s.ask(ctx, worker.Request{Step: worker.Touch, Bytes: touchMargin * bytes * float64(s.layout.solves)})
	}
}

func (s *sampler) timeSome(ctx context.Context) {
	var turn []worker.Slice
	if s.layout.leadIn {
		turn = append(turn, worker.Slice{To: len(s.job.Puzzles), Repeats: 1})
	}
	untimed := len(turn)
	for end := min(s.next+s.layout.perTurn, s.layout.slices); s.next < end; s.next++ {
		turn = append(turn, s.layout.slice(s.next))
	}
	reply, ok := s.ask(ctx, worker.Request{Step: worker.Time, Slices: turn})
	if !ok {
		return
	}
	s.used.Add(reply.Used)
	for i, slice := range turn {
		s.usedSolves += slice.Solves()
		if i >= untimed {
			s.ns += reply.Times[i]
			s.solves += slice.Solves()
		}
	}
	if s.next < s.layout.slices {
		return
	}
	// The pace was taken while the code was still cold, so the slices may have been
	// quicker than planned.
	s.layOut(s.ns / float64(s.solves) * float64(len(s.job.Puzzles)))
}

// end keeps only a worker that can serve another cell.
func (s *sampler) end(ctx context.Context) {
	reply, _ := s.ask(ctx, worker.Request{Step: worker.End, Puzzle: s.worst})
	s.phase = done
	if s.earlier == nil {
		s.resident = max(s.resident, reply.Resident)
		s.close()
	}
}

// result returns the cell with its one sample, or with its failure.
func (s *sampler) result() record.CellResult {
	c := record.CellResult{Cell: s.Cell, Process: s.job.Program != nil, Status: record.OK}
	if s.failure != nil {
		c.Status, c.Detail = s.failure.Status, s.failure.Detail
		return c
	}
	facts, sample := *s.pass.facts, record.Unmeasured()
	c.Check, c.Promise, c.Answers = facts.Check, facts.Promise, facts.Answers
	sample.Iterations, sample.Ns, sample.Moves = s.solves, s.ns/float64(s.solves), facts.Moves
	if s.worstNs > 0 {
		// No mean is above its largest term, so if the machine was quicker when
		// the worst puzzle was timed, the mean is nearer the truth.
		sample.MaxNs, c.Worst = max(s.worstNs, sample.Ns), s.job.Puzzles[s.worst].String()
	}
	if s.resident > 0 {
		sample.Resident = s.resident
	}
	if !c.Process {
		facts.Allocated(s.used, s.usedSolves)
		sample.Bytes, sample.Allocs, sample.States, sample.Probe = facts.Bytes, facts.Allocs, facts.States, s.probe()
		if s.earlier == nil {
			sample.MaxBytes = facts.MaxBytes
		}
	}
	c.Samples = []record.Sample{sample}
	return c
}

// probe returns the mean time of the fixed loop, but for its slowest, which may
// hold an interruption. With a clock too coarse to see it, that is NaN.
func (s *sampler) probe() float64 {
	if len(s.probes) == 0 || sliceLength(s.ready.Tick) > shortestSlice {
		return math.NaN()
	}
	slices.Sort(s.probes)
	return stat.Mean(s.probes[:max(1, len(s.probes)-1)], nil)
}
