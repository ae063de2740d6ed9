package recommend

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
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

// A pass is one solver's checked run over the log, a chunk at a time. It keeps no
// more of a long log than of a short one.
type pass struct {
	tally
	driver *measure.Driver
	idle   measure.Idle
	cell   workload.Cell
	needs  Needs
	spent  time.Duration
	// slowest has a few different puzzles, the slowest first.
	slowest []timedEntry
	// slowNs is the time of all the puzzles that took over slowFrom.
	slowFrom, slowNs float64
	// It is over if it is whole, or has a failure, or a puzzle has no answer to check against.
	whole      bool
	failure    *worker.Failure
	unanswered error
}

type timedEntry struct {
	Entry
	ns    float64
	again bool // it was timed a second time
}

const (
	// Chunks grow from the smallest to the largest, while they take under quickChunk.
	smallestChunk, largestChunk, quickChunk = 256, 8192, 200 * time.Millisecond
	// mostSuspects is how many of a chunk's slowest puzzles may be timed again.
	mostSuspects = 32
	slowestKept  = 4
	// standsOut is how many times as long as any other a puzzle must take to be named.
	standsOut = 1.5
)

func (m *measurement) newPass(solver string) *pass {
	return &pass{driver: m.driver, cell: workload.Cell{Task: m.parts[0].Task, Solver: solver}, needs: m.Needs}
}

func (p *pass) over() bool { return p.whole || p.failure != nil || p.unanswered != nil }

// run goes on from where the pass stopped, over a log of so many puzzles, until it
// is over, the time is up, or stop says so.
func (p *pass) run(ctx context.Context, log Log, total int, stop func() bool) error {
	p.idle = measure.Idle{}
	defer p.idle.Close()
	var chunk []Entry
	read, size := 0, smallestChunk
	for e, err := range log {
		if err != nil {
			return err
		}
		if read++; read <= p.timed {
			continue
		}
		chunk = append(chunk, e)
		// A chunk has one output, so an entry with another is left for the next.
		for len(chunk) == size || len(chunk) > 0 && (read == total || e.output != chunk[0].output) {
			begun, before := time.Now(), p.timed
			same := slices.IndexFunc(chunk, func(e Entry) bool { return e.output != chunk[0].output })
			if same < 0 {
				same = len(chunk)
			}
			err := p.timeChunk(ctx, chunk[:same])
			chunk, p.whole = slices.Delete(chunk, 0, p.timed-before), p.timed == total
			p.spent += time.Since(begun)
			if err != nil || p.over() || stop() || timeLeft(ctx) <= lastMoment {
				return err
			}
			if time.Since(begun) < quickChunk {
				size = min(largestChunk, 4*size)
			}
		}
	}
	return errors.New("the file of puzzles changed while it was measured")
}

// rows has the solver answer as many of some entries as there is time for.
func (p *pass) rows(ctx context.Context, entries []Entry, length time.Duration) ([]trial.Row, error) {
	puzzles := lists.Map(entries, func(e Entry) jug.Puzzle { return e.Puzzle })
	// Half of the time that is left is kept for timing those that get an answer.
	half, cancel := context.WithTimeout(ctx, timeLeft(ctx)/2)
	defer cancel()
	answers, err := p.driver.Oracle.Find(half, puzzles)
	if len(answers.Fewest) == 0 {
		if half.Err() == nil {
			p.unanswered = err
		}
		return nil, ctx.Err()
	}
	cell := p.cell
	cell.Output = cmp.Or(entries[0].output, cell.Output)
	rows, failure, err := p.driver.Rows(ctx, p.idle, cell, puzzles[:len(answers.Fewest)], answers, length)
	if ctx.Err() == nil {
		p.failure = cmp.Or(p.failure, failure)
	}
	return rows, err
}

// timeChunk gives each puzzle one checked call. One call can hold an interruption
// or a cold cache, so the suspects are timed again, and keep their lower figures.
func (p *pass) timeChunk(ctx context.Context, chunk []Entry) error {
	rows, err := p.rows(ctx, chunk, 0)
	suspects := p.suspects(rows)
	var again []trial.Row
	if err == nil && p.failure == nil && len(suspects) > 0 {
		again, err = p.rows(ctx, lists.Map(suspects, func(i int) Entry { return chunk[i] }), time.Millisecond)
	}
	for j, row := range again {
		first := &rows[suspects[j]]
		first.Ns, first.Bytes = min(first.Ns, row.Ns), min(first.Bytes, row.Bytes)
	}
	for i, row := range rows {
		p.add(timedEntry{chunk[i], row.Ns, slices.Contains(suspects[:len(again)], i)}, row.Bytes)
	}
	return err
}

// suspects returns the places of the rows that would change the pass's worst figures.
func (p *pass) suspects(rows []trial.Row) (places []int) {
	largest := -1
	for i, row := range rows {
		if row.Ns*standsOut > p.worstNs || p.needs.late(row.Ns) {
			places = append(places, i)
		}
		if row.Bytes > p.maxBytes && (largest < 0 || row.Bytes > rows[largest].Bytes) {
			largest = i
		}
	}
	slices.SortFunc(places, func(i, j int) int { return cmp.Compare(rows[j].Ns, rows[i].Ns) })
	if places = places[:min(len(places), mostSuspects)]; largest >= 0 && !slices.Contains(places, largest) {
		places = append(places, largest)
	}
	return places
}

func (p *pass) add(e timedEntry, bytes float64) {
	p.timed++
	p.count(roundUp(e.ns, p.needs), 1)
	p.worstNs, p.maxBytes = max(p.worstNs, e.ns), max(p.maxBytes, bytes)
	if p.needs.late(e.ns) {
		p.late++
	}
	if e.ns > p.slowFrom {
		p.slowNs += e.ns
	}
	if len(p.slowest) == slowestKept && e.ns <= p.slowest[slowestKept-1].ns ||
		slices.ContainsFunc(p.slowest, func(kept timedEntry) bool { return kept.Puzzle == e.Puzzle }) {
		return
	}
	p.slowest = append(p.slowest, e)
	slices.SortStableFunc(p.slowest, func(a, b timedEntry) int { return cmp.Compare(b.ns, a.ns) })
	p.slowest, p.standout = p.slowest[:min(len(p.slowest), slowestKept)], nil
	if first := p.slowest[0]; first.again && (len(p.slowest) == 1 || first.ns > standsOut*p.slowest[1].ns) {
		p.standout = &first.Entry
	}
}
