package recommend

import (
	"context"

	"github.com/jugbench/jugbench/internal/measure"
)

// hardPuzzles are the puzzles of a log that some solver has missed. The other solvers get
// them first. Otherwise a slow solver would spend the whole duration on the way to the
// request that ruled out a quick one, and then seem to fit.
type hardPuzzles struct {
	items  []item
	places map[int]bool
	// tried has each solver's tally of the first so many items.
	tried map[string]*tally
}

// noteMisses adds the misses among some outcomes, up to a bound on their memory.
func (m *measurement) noteMisses(outcomes []outcome) {
	h := &m.hard
	for _, o := range outcomes {
		missed := o.noAnswer != nil || m.late(o.ns)
		if missed && m.log != nil && !h.places[o.place] && len(h.items) < chunkSize {
			h.items, h.places[o.place] = append(h.items, *o.item), true
		}
	}
}

// tryHard gives a solver the hard puzzles, for as long as they could rule it out.
func (m *measurement) tryHard(ctx context.Context, solver string) error {
	if m.hard.tried[solver] == nil {
		m.hard.tried[solver] = &tally{}
	}
	t := m.hard.tried[solver]
	isSettled := func() bool {
		mostMisses := t.missed + len(m.hard.items) - t.timed
		return m.breaksNeeds(t) || mostMisses <= m.allowedMisses(m.source.total())
	}
	j := &job{solver: solver, set: m.parts[0].Set, limits: m.limits, each: passLength, idle: measure.Idle{}}
	defer j.idle.Close()
	return m.runChunk(ctx, j, t, m.hard.items[t.timed:], isSettled)
}

// failedHard reports whether the hard puzzles have ruled a solver out.
func (m *measurement) failedHard(solver string) bool {
	t := m.hard.tried[solver]
	return t != nil && m.breaksNeeds(t)
}
