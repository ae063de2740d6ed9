package recommend

// This file is step 4: when no solver fits, it finds the nearest miss, and limits
// under which that solver has been seen to fit.

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/record"
)

// longerWait is how many times its usual limit a call gets, to see what latency would do.
const longerWait = 10

// findOffer tries the solver with the smallest share of misses for as long as that
// takes. Any other that may come nearer gets a short try.
func (m *measurement) findOffer(ctx context.Context) error {
	near := slices.DeleteFunc(m.candidates(m.question), func(c *candidate) bool { return c.failure != "" })
	slices.SortStableFunc(near, func(a, b *candidate) int {
		return cmp.Or(
			trueFirst(!a.notShortest, !b.notShortest),
			cmp.Compare(a.missShare(), b.missShare()),
			m.likelyPlace(a.solver)-m.likelyPlace(b.solver),
		)
	})
	for _, c := range near {
		allowed := timeLeft(ctx)
		if best := nearestMiss(m.candidates(m.question), m.Needs); best != nil && best.whole && best.solver != c.solver {
			if !m.lacksMemory(&c.tally, m.limits) && c.distance(m.Needs) >= best.distance(m.Needs) {
				continue
			}
			allowed = m.patience()
		}
		if err := m.tryOffers(ctx, allowed, c); isFault(err) {
			return err
		}
	}
	return ctx.Err()
}

// tryOffers finishes a solver's pass, and then raises the limits that stop it: the memory to each
// power of two in turn, and the time once. A limit that is offered has then worked, and half of
// the memory has not.
func (m *measurement) tryOffers(ctx context.Context, allowed time.Duration, c *candidate) error {
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	latest := &pass{tally: c.tally, solver: c.solver, limits: m.limits}
	if !c.whole && !m.lacksMemory(&c.tally, m.limits) {
		latest = m.passOf(c.solver)
		if err := m.runPass(ctx, latest, func() bool { return m.lacksMemory(&latest.tally, m.limits) }); err != nil {
			return err
		}
	}
	for m.ruledOut[c.solver] == nil {
		raised, ok := m.raise(latest)
		if !ok {
			break
		}
		var err error
		if latest, err = m.tryLimits(ctx, latest, raised); err != nil {
			return err
		}
		if latest.whole && !m.isStopped(&latest.tally, raised) {
			m.passes[c.solver] = latest
		}
	}
	return nil
}

// raise returns the next limits to try after a pass, if its own stopped it and can be raised.
func (m *measurement) raise(p *pass) (raised limits, ok bool) {
	raised = p.limits
	switch {
	case !m.isStopped(&p.tally, p.limits):
		return raised, false
	case m.lacksMemory(&p.tally, p.limits):
		least := max(p.limits.memory, int64(math.Ceil(p.maxBytes))-1)
		raised.memory = 1 << bits.Len64(uint64(least)) // the first power of two above
		return raised, raised.memory > 0 && raised.memory <= m.request.MemoryLimit
	}
	raised.time = min(longerWait*m.limits.time, m.request.TimeLimit)
	return raised, m.MaxLatency > 0 && p.unanswered[record.Timeout] > 0 && raised.time > p.limits.time
}

// tryLimits runs a new pass under other limits, until they are seen to stop the solver.
// It first tries the misses of the pass before, which spares most passes.
func (m *measurement) tryLimits(ctx context.Context, before *pass, l limits) (*pass, error) {
	var misses []item
	for _, missed := range before.misses {
		misses = append(misses, missed.item)
	}
	p := &pass{solver: before.solver, limits: l}
	isStopped := func() bool { return m.isStopped(&p.tally, l) }
	j := &job{solver: p.solver, set: m.parts[0].Set, limits: l, each: passLength, idle: measure.Idle{}}
	err := m.runChunk(ctx, j, &p.tally, misses, isStopped)
	j.idle.Close()
	if err != nil || isStopped() {
		return p, err
	}
	p.tally = tally{}
	return p, m.runPass(ctx, p, isStopped)
}

// isStopped reports whether some limits leave too many puzzles with no answer, or are
// below what the solver allocated.
func (m *measurement) isStopped(t *tally, l limits) bool {
	return m.lacksMemory(t, l) || t.unansweredCount() > m.allowedMisses(m.source.total())
}

// lacksMemory reports whether it is the user's limit on memory, or one raised from it, that stops a solver.
func (m *measurement) lacksMemory(t *tally, l limits) bool {
	tooMany := t.unansweredCount() > m.allowedMisses(m.source.total())
	return m.MaxMemory > 0 && (t.maxBytes > float64(max(l.memory, m.MaxMemory)) || tooMany && t.unanswered[record.Memory] > 0)
}
