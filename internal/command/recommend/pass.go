package recommend

// This file is steps 2 and 3: it runs a solver on the whole log, and puts the
// figures of that pass in place of the sample's.

import (
	"context"
	"errors"
	"time"

	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/notation/units"
)

const (
	// chunkSize is how many puzzles of the log are in memory at a time.
	chunkSize = 4096
	// passLength is how long a quick puzzle of the log is repeated for, since one
	// call can take less than reading the clock does.
	passLength = 500 * time.Nanosecond
)

// A pass is one solver's checked run over the log.
type pass struct {
	tally
	solver string
	limits limits
	spent  time.Duration
	whole  bool
	// outpaced, if it is not "", says why the pass was given up as too slow to win.
	outpaced string
}

// passOf returns a solver's pass under the user's limits, which may not have begun.
func (m *measurement) passOf(solver string) *pass {
	if m.passes[solver] == nil {
		m.passes[solver] = &pass{solver: solver, limits: m.limits}
	}
	return m.passes[solver]
}

// runLeader runs a solver over the log, until it breaks a need, or until it is far
// behind a solver that has met the whole log and fits.
func (m *measurement) runLeader(ctx context.Context, solver string) error {
	if err := m.tryHard(ctx, solver); err != nil || m.failedHard(solver) {
		return err
	}
	var best *candidate
	for _, c := range m.candidates(m.question) {
		if c.whole && c.fits() && (best == nil || c.timeNs < best.timeNs) {
			best = c
		}
	}
	p := m.passOf(solver)
	isOutpaced := func() bool { return best != nil && p.sumNs > farBehind*best.sumNs }
	err := m.runPass(ctx, p, func() bool { return m.breaksNeeds(&p.tally) || isOutpaced() })
	if !p.whole && !m.breaksNeeds(&p.tally) && isOutpaced() {
		p.outpaced = "the first " + units.Count(p.timed, "puzzle") + " took it " + units.Factor(p.sumNs/best.sumNs) + " as long as all took " + best.solver
	}
	return err
}

// runPass goes on from where a pass stopped, until the pass is whole, the solver is
// ruled out, or stop says so.
func (m *measurement) runPass(ctx context.Context, p *pass, stop func() bool) error {
	begun := time.Now()
	defer func() { p.spent += time.Since(begun) }()
	j := &job{solver: p.solver, set: m.parts[0].Set, limits: p.limits, each: passLength, idle: measure.Idle{}}
	defer j.idle.Close()
	var chunk []item
	read, total := 0, m.source.total()
	for it, err := range m.source.all {
		if err != nil {
			return err
		}
		read++
		if read > p.timed {
			chunk = append(chunk, it)
		}
		if len(chunk) < chunkSize && read < total {
			continue
		}
		err := m.runChunk(ctx, j, &p.tally, chunk, stop)
		p.whole = p.timed == total
		if err != nil || p.whole || p.timed < read {
			return err
		}
		chunk = chunk[:0]
	}
	return errors.New("the file of puzzles changed while it was measured")
}

// runChunk adds the outcomes of some items to a tally, until the solver is ruled
// out or stop says so.
func (m *measurement) runChunk(ctx context.Context, j *job, t *tally, items []item, stop func() bool) error {
	for len(items) > 0 && m.ruledOut[j.solver] == nil && !stop() {
		outcomes, err := m.next(ctx, j, items)
		if err != nil {
			return err
		}
		m.noteMisses(outcomes)
		for _, o := range outcomes {
			t.add(o, m.Needs)
		}
		items = items[len(outcomes):]
	}
	return nil
}

// addPass gives a candidate the figures of its pass, unless the sample still says more.
func (m *measurement) addPass(c *candidate, p *pass) {
	sampleSaysMore := !m.breaksNeeds(&p.tally) && (p.timed < c.timed || m.breaksNeeds(&c.tally))
	switch {
	case p.outpaced != "":
		c.failure, c.detail.Cause, c.hasTime = outpaced, p.outpaced, false
		return
	case p.whole:
		c.failure = ""
	case sampleSaysMore:
		return
	}
	maxBytes := p.maxBytes
	if p.limits.memory == m.limits.memory {
		maxBytes = max(maxBytes, c.maxBytes)
	} else {
		c.enoughMemory = float64(p.limits.memory)
	}
	c.tally, c.passed, c.whole = p.tally, true, p.whole
	c.maxBytes, c.timeNs, c.hasTime = maxBytes, p.meanNs(), p.weight > 0
}
