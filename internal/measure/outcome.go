package measure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/record"
)

func (p *player) outcome() Outcome {
	o := Outcome{CellResult: record.CellResult{Cell: p.Key, Process: p.Job.Program != nil, Status: record.OK}}
	if p.failure != nil {
		o.Status, o.Detail = p.failure.Status, p.failure.Detail
		return o
	}
	o.Check, o.Promise, o.Answers = p.facts.Check, p.facts.Promise, p.facts.Answers
	s := record.Unmeasured()
	s.Iterations = p.layout.laps * p.lapSolves()
	s.Ns, s.BestNs, s.Moves = p.meanNs(), p.bestNs(), p.facts.Moves
	if p.ready.Batch == 1 {
		// No mean is above its largest term, so if the machine was quicker when
		// the slowest puzzle was timed, the mean is nearer the truth.
		slowest, ns := p.slowest()
		s.MaxNs, o.Worst = max(ns, s.Ns), p.Job.Puzzles[slowest].String()
	}
	if p.resident > 0 {
		s.Resident = p.resident
	}
	if !o.Process {
		p.addCounts(&s)
	}
	o.Samples = []record.Sample{s}
	for lap := range slices.Chunk(p.times, len(p.layout.parts)) {
		o.Passes = append(o.Passes, floats.Sum(lap)/float64(p.lapSolves()))
	}
	return o
}

// addCounts adds what is known of calls alone.
func (p *player) addCounts(s *record.Sample) {
	facts := *p.facts
	if p.solves > 0 {
		facts.Allocated(p.used.Bytes/float64(p.solves), p.used.Allocs/float64(p.solves))
	} else {
		facts.Allocated(facts.Bytes, facts.Allocs)
	}
	s.Bytes, s.Allocs, s.States, s.MaxBytes = facts.Bytes, facts.Allocs, facts.States, facts.MaxBytes

	// The slowest probe may include an interruption. A coarse clock sees none.
	if probes := slices.Sorted(slices.Values(p.probes)); len(probes) > 0 && sliceLength(p.ready.Tick) == shortestSlice {
		s.Probe, s.BestProbe = stat.Mean(probes[:max(1, len(probes)-1)], nil), probes[0]
	}
}

func (p *player) lapSolves() int { return len(p.Job.Puzzles) * p.layout.parts[0].Repeats }

// meanNs is the time of all slices over the puzzles solved in them: ns/op as go
// test has it.
func (p *player) meanNs() float64 { return floats.Sum(p.times) / float64(p.layout.laps*p.lapSolves()) }

// bestNs is the time for one puzzle if every part is as fast as it was at its
// best. A slice that allocates less than the collector waits for can dodge it, so
// it is charged its share of a collection.
func (p *player) bestNs() float64 {
	parts := len(p.layout.parts)
	best := slices.Repeat([]float64{math.Inf(1)}, parts)
	for i, ns := range p.times {
		best[i%parts] = min(best[i%parts], ns)
	}
	ns := floats.Sum(best) / float64(p.lapSolves())
	if w := p.warmed; w != nil && w.CycleBytes > 0 && p.layout.laps > 1 {
		sliceBytes := p.facts.Bytes * float64(p.lapSolves()) / float64(parts)
		if sliceBytes < w.CycleBytes {
			ns += p.facts.Bytes / w.CycleBytes * w.CycleNs
		}
	}
	return ns
}
