package measure

import (
	"context"
	"errors"
	"time"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
)

// A player is an entrant during its round. Once it has failed or ended, asking
// it anything does nothing.
type player struct {
	Entrant
	worker    worker.Worker
	ended     bool
	failure   *worker.Failure
	err       error // the suite's own
	suspended bool

	ready    worker.Ready
	solved   []trial.Solved // the checked pass
	checkNs  float64
	facts    *trial.Facts
	warmed   *worker.Warmed // nil if the checked pass is the first lap
	layout   layout
	times    []float64 // of the slices so far
	used     trial.Cost
	solves   int // the puzzles that used is for
	probes   []float64
	alone    map[int][]float64 // the times of single puzzles
	resident float64
}

func (p *player) playing() bool { return !p.ended && p.failure == nil && p.err == nil }

func (p *player) ask(ctx context.Context, r worker.Request) (reply worker.Reply, ok bool) {
	if !p.playing() {
		return reply, false
	}
	reply = p.worker.Ask(ctx, r)
	p.failure = reply.Failure
	p.suspended = p.suspended || reply.Suspended
	if reply.Error != "" {
		p.err = errors.New(reply.Error)
	}
	if !p.playing() {
		p.close() // It may hold a great deal of memory.
	}
	if reply.Probe > 0 {
		p.probes = append(p.probes, reply.Probe)
	}
	return reply, p.playing()
}

func (p *player) close() {
	if p.worker != nil {
		p.worker.Close()
		p.worker = nil
	}
}

func (p *player) begin(ctx context.Context) {
	p.alone = map[int][]float64{}
	p.worker, p.err = p.Start(ctx)
	if reply, ok := p.ask(ctx, worker.Request{Step: worker.Begin, Job: &p.Job}); ok {
		p.ready = *reply.Ready
	}
}

const (
	// coldEnough is the length of a pass beside which warming up is negligible.
	coldEnough = 100 * time.Millisecond
	// checkTurn is the length of a turn of the checked pass.
	checkTurn = 2 * time.Millisecond
)

// IsBrief reports whether a cell that has been sampled can be entered as Brief.
func IsBrief(c *record.CellResult, puzzles int) bool {
	return c != nil && !c.Process && len(c.Samples) > 0 && c.Samples[0].Ns*float64(puzzles) < float64(checkTurn)
}

// long reports whether the checked pass counts as a timed one.
func (p *player) long() bool {
	return p.Job.Program != nil || p.checkNs > float64(max(coldEnough, sliceLength(p.ready.Tick)))
}

// check takes a turn of the checked pass. A heavy player takes all of its turns
// at once, and leaves.
func (p *player) check(ctx context.Context) {
	heavy := p.checkSome(ctx)
	if !heavy {
		return
	}
	for p.playing() && p.facts == nil {
		p.checkSome(ctx)
	}
	if p.playing() {
		p.prepare(ctx)
	}
	for p.playing() && p.progress() < 1 {
		p.timeSome(ctx)
	}
	p.timeSlowest(ctx)
	p.end(ctx)
	p.close()
}

func (p *player) checkSome(ctx context.Context) (heavy bool) {
	reply, _ := p.ask(ctx, worker.Request{Step: worker.Check, Length: checkTurn})
	for _, s := range reply.Solved {
		p.checkNs += s.Ns
	}
	p.solved = append(p.solved, reply.Solved...)
	p.facts = reply.Facts
	return reply.Heavy
}

// weights returns each puzzle's cost in the checked pass: its time or, if the
// clock was too coarse for that, its work.
func (p *player) weights() []float64 {
	timed := p.checkNs > float64(len(p.solved))*float64(aloneTicks*p.ready.Tick)
	weights := make([]float64, len(p.solved))
	for i, s := range p.solved {
		weights[i] = s.Ns
		if !timed {
			weights[i] = 1 + s.States + s.Moves
		}
	}
	return weights
}

// prepare lays out the timed passes, after the checked one.
func (p *player) prepare(ctx context.Context) {
	if p.long() {
		p.layout = newLayout(p.weights(), p.checkNs, p.ready, p.Length)
		for _, part := range p.layout.parts {
			var ns float64
			for _, s := range p.solved[part.From:part.To] {
				ns += s.Ns
			}
			p.times = append(p.times, ns*float64(part.Repeats))
		}
		for i, s := range p.solved {
			p.alone[i] = []float64{s.Ns}
		}
		return
	}
	request := worker.Request{Step: worker.Warm, Length: 2 * sliceLength(p.ready.Tick)}
	passNs := p.checkNs
	if passNs > float64(max(p.Length, request.Length)) {
		request.Length = 0 // The checked pass has warmed the code, and set the pace.
	}
	reply, ok := p.ask(ctx, request)
	if !ok {
		return
	}
	p.warmed = reply.Warmed
	if request.Length > 0 {
		passNs = p.warmed.PassNs
	}
	p.layout = newLayout(p.weights(), passNs, p.ready, p.Length)
	p.probes = nil // They are from before the sample.
}

// touchMargin allows for lead-ins, and for a pace that was misjudged.
const touchMargin = 1.5

// touch warms the heap, unless the checked pass has been all round it and no
// collection has been timed since.
func (p *player) touch(ctx context.Context) {
	if !p.playing() || p.warmed == nil || p.facts.Bytes == 0 {
		return
	}
	if p.warmed.CycleNs == 0 && p.facts.Bytes*float64(len(p.solved)) >= worker.SmallHeap {
		return
	}
	p.ask(ctx, worker.Request{Step: worker.Touch, Bytes: touchMargin * p.facts.Bytes * float64(p.layout.laps*p.lapSolves())})
}

// progress returns the part of its share that the player has done.
func (p *player) progress() float64 {
	if p.facts == nil {
		return float64(len(p.solved)) / float64(len(p.Job.Puzzles))
	}
	return float64(len(p.times)) / float64(p.layout.slices())
}

func (p *player) turn(ctx context.Context) {
	if p.facts != nil {
		p.timeSome(ctx)
		return
	}
	p.check(ctx)
	if p.playing() && p.facts != nil {
		p.prepare(ctx)
	}
}

func (p *player) timeSome(ctx context.Context) {
	l := &p.layout
	var slices []worker.Slice
	if l.leadIn {
		slices = append(slices, worker.Slice{To: len(p.Job.Puzzles), Repeats: 1})
	}
	untimed := len(slices)
	for i := len(p.times); i < min(len(p.times)+l.perTurn, l.slices()); i++ {
		slices = append(slices, l.slice(i))
	}
	reply, ok := p.ask(ctx, worker.Request{Step: worker.Time, Slices: slices})
	if !ok {
		return
	}
	p.times = append(p.times, reply.Times[untimed:]...)
	p.used.Add(reply.Used)
	for i, s := range slices {
		p.solves += s.Solves()
		if i >= untimed && s.Solves() == 1 {
			p.alone[s.From] = append(p.alone[s.From], reply.Times[i])
		}
	}
}

func (p *player) end(ctx context.Context) {
	slowest, _ := p.slowest()
	if reply, ok := p.ask(ctx, worker.Request{Step: worker.End, Puzzle: slowest}); ok {
		p.resident, p.ended = reply.Resident, true
	}
}
