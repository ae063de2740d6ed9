package recommend

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// verifyWinner is the third step. It runs the leader over the log, and the next
// if that one turns out not to fit. If none fits, it does so for the nearest miss.
func (m *measurement) verifyWinner(ctx context.Context) error {
	for timeLeft(ctx) > lastMoment {
		a := m.soFar()
		c := a.subject()
		if c == nil {
			break
		}
		p := cmp.Or(m.passes[c.solver], m.newPass(c.solver))
		if m.passes[c.solver] = p; p.over() {
			break
		}
		if p.timed == 0 {
			p.slowFrom = slowFactor*c.worstNs + float64(slowLeast)
		}
		mayBeLate := m.total - analysis.NearestRank(m.share(), m.total)
		giveWay := func() bool { return a.Fits() && p.spent > quickPass && (p.late > mayBeLate || m.large(p.maxBytes)) }
		if err := p.run(ctx, m.log, m.total, giveWay); err != nil {
			return err
		}
		// A solver that takes far longer than this miss can neither fit nor come nearer.
		if limit := &m.driver.Settings.TimeLimit; p.whole && m.forAll() && p.late > 0 && !c.notShortest && !m.large(p.maxBytes) {
			*limit = min(*limit, max(leastTimeLimit, time.Duration(headroom*p.worstNs).Round(time.Millisecond)))
		}
	}
	return nil
}

const (
	// A leader that is seen not to fit gives way to the next, once it has had quickPass.
	quickPass = time.Second
	// leastTimeLimit is longer than a busy machine is likely to interrupt a call for.
	leastTimeLimit = 250 * time.Millisecond
	// A puzzle is slow if it takes slowFactor times as long as the worst of the
	// sample, and slowLeast more, which no cold start explains.
	slowFactor, slowLeast = 4, 20 * time.Microsecond
	// The slow puzzles that join the sample may take a fortieth of the time that is left.
	slowShare = 40
)

// addSlowPuzzles adds the winner's slowest puzzles to the sample, if that had none
// like them. A few such can outweigh all the rest, and another solver may be far
// better at them. They get the weight of all the slow puzzles' time.
func (m *measurement) addSlowPuzzles(ctx context.Context) error {
	winner := m.soFar().winner
	if winner == nil || !winner.verified || m.parts[0].Kind != workload.Cases {
		return nil
	}
	p := m.passes[winner.solver]
	var puzzles []jug.Puzzle
	var ns float64
	for _, e := range p.slowest {
		if e.ns > p.slowFrom && ns+e.ns < float64(timeLeft(ctx)/slowShare) {
			puzzles, ns = append(puzzles, e.Puzzle), ns+e.ns
		}
	}
	if puzzles == nil {
		return nil
	}
	slow := part{Task: m.parts[0].Task, weight: p.slowNs / ns * float64(len(puzzles)*m.total) / float64(p.timed)}
	slow.Group = "slowest"
	err := m.driver.Add(slow.Set, puzzles)
	if err == nil {
		err = m.driver.Round(ctx, 1, []measure.Group{{{Task: slow.Task, Solver: winner.solver}}})
	}
	if err == nil { // If the time ran out first, a part that no solver has would leave none that fits.
		m.parts = append(m.parts, slow)
	}
	return err
}

// findEnoughMemory looks for the nearest miss among the solvers that lack memory.
// What one needs shows only under a higher limit, so it tries each power of two in
// turn. The limit that it offers has then worked, and half of that has not.
func (m *measurement) findEnoughMemory(ctx context.Context, a *Advice) error {
	if c := a.subject(); m.MaxMemory == 0 || c != nil && !c.notShortest && !c.tooLarge {
		return nil
	}
	var short []candidate
	for _, c := range a.candidates {
		if !c.notShortest && (c.failure == record.Memory || c.failure == "" && c.tooLarge) {
			short = append(short, *c)
		}
	}
	slices.SortStableFunc(short, func(a, b candidate) int { return m.likelyPlace(a.solver) - m.likelyPlace(b.solver) })
	if a.nearest != nil && a.nearest.tooLarge {
		a.nearest = nil // No limit is offered that has not been tried.
	}
	for limit := int64(1) << bits.Len64(uint64(m.MaxMemory)); limit > 0 && limit <= m.driver.Settings.MemoryLimit; limit *= 2 {
		for i := range short {
			c := &short[i]
			p, err := m.tryMemory(ctx, c, limit)
			if p != nil {
				m.passes[c.solver], c.failure, c.tally, c.verified = p, "", p.tally, true
				c.holdTo(m.Needs)
				c.tooLarge, c.enoughMemory = true, float64(limit)
				a.nearest, a.memoryLimit = c, limit
				return nil
			}
			if err != nil || timeLeft(ctx) <= lastMoment {
				a.MoreTime = "A longer --duration would find the --max-memory that is enough."
				return err
			}
		}
	}
	return nil
}

// tryMemory returns a solver's pass under a memory limit, or nil if the limit is too
// low. It starts with the puzzle that last failed, which spares most passes.
func (m *measurement) tryMemory(ctx context.Context, c *candidate, limit int64) (p *pass, err error) {
	if c.maxBytes > float64(limit) || c.failure != "" && c.failure != record.Memory {
		return nil, nil
	}
	m.driver.SolverMemory = limit
	try := func(log Log, total int) bool {
		p = m.newPass(c.solver)
		tooLarge := func() bool { return p.maxBytes > float64(limit) }
		err = p.run(ctx, log, total, tooLarge)
		if c.maxBytes = max(c.maxBytes, p.maxBytes); p.failure != nil {
			c.failure, c.detail = p.failure.Status, p.failure.Detail
		}
		return p.whole && !tooLarge()
	}
	var last Entry
	if last.Puzzle.UnmarshalJSON([]byte(c.detail.Puzzle)) == nil && !try(logOf(last), 1) || !try(m.log, m.total) {
		return nil, err
	}
	return p, err
}
