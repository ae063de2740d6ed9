package recommend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// A measurement answers a question by running the solvers.
type measurement struct {
	question
	*runner
	request *Request
	source  source
	log     *userLog // the source, or nil if that is seeded
	// limits are those that the user's needs set.
	limits  limits
	samples map[workload.Cell]*sample
	spent   map[attempt]time.Duration
	passes  map[string]*pass
	hard    hardPuzzles
	random  *rand.Rand
}

const (
	// Reading the log may take a third of the duration, and the searches that confirm answers a twentieth.
	readingShare, witnessShare = 3, 20
	// leastStop is the soonest that a call is stopped. To stop one costs its process, and a
	// late answer shows what limit would do.
	leastStop = 100 * time.Millisecond
)

// Measure gives advice from measurements, within the request's duration. The log
// has the user's puzzles, or is nil for seeded ones.
func Measure(ctx context.Context, req Request, log Log) (*Advice, error) {
	begun := time.Now()
	if err := req.choose(req.Known.Names()); err != nil {
		return nil, err
	}
	run := record.NewRun(record.NewHeader(req.Settings), record.ThisMachine())
	driver := measure.NewDriver(req.Settings, &measure.Side{Run: run, Record: io.Discard})
	m, err := newMeasurement(ctx, &req, log, workers{driver})
	if err != nil {
		return nil, err
	}
	if err := m.listSets(driver); err != nil {
		return nil, err
	}
	// Reading counts towards the time, but a slow pipe must leave some to measure in.
	limited, cancel := context.WithTimeout(ctx, max(req.Duration/2, req.Duration-time.Since(begun)))
	defer cancel()
	if err := m.takeSteps(limited); isFault(err) {
		return nil, err
	}
	a := m.advice()
	a.notes = append(a.notes, fmt.Sprintf("Measured just now, on %v.", run.Machine))
	return a, ctx.Err()
}

// takeSteps is the whole method, as docs/choosing.md numbers it.
func (m *measurement) takeSteps(ctx context.Context) error {
	for ctx.Err() == nil {
		// 1. Time each solver on a sample.
		if err := m.timeSample(ctx); err != nil {
			return err
		}
		leader := m.leader(m.question)
		switch {
		case leader == nil && m.anyUnfinished():
			continue
		case leader == nil:
			// 4. No solver fits, so find what would do.
			return m.findOffer(ctx)
		case leader.whole || m.log == nil:
			return nil
		}
		// 2. Run the fastest on the whole log, and check its answers.
		if err := m.runLeader(ctx, leader.solver); err != nil {
			return err
		}
		// 3. Its figures are now those of the log, so another solver may lead.
	}
	return ctx.Err()
}

// isFault reports whether a step failed, and did not just run out of time.
func isFault(err error) bool { return err != nil && !errors.Is(err, context.DeadlineExceeded) }

func timeLeft(ctx context.Context) time.Duration {
	deadline, _ := ctx.Deadline()
	return time.Until(deadline)
}

// newMeasurement reads the log if there is one, and sets the question.
func newMeasurement(ctx context.Context, req *Request, log Log, b bench) (*measurement, error) {
	m := &measurement{
		request: req, limits: limits{req.TimeLimit, min(cmp.Or(req.Needs.MaxMemory, req.MemoryLimit), req.MemoryLimit)},
		samples: map[workload.Cell]*sample{}, spent: map[attempt]time.Duration{}, passes: map[string]*pass{},
		random: rand.New(rand.NewPCG(req.Seed, 0)),
		hard:   hardPuzzles{places: map[int]bool{}, tried: map[string]*tally{}},
	}
	if req.Needs.MaxLatency > 0 {
		m.limits.time = max(req.Needs.MaxLatency, leastStop)
	}
	reference := oracle.New(max(m.limits.time, oracle.LeastTime), algorithms.Limits{Memory: req.MemoryLimit})
	m.runner = newRunner(b, reference, req.Needs)
	var err error
	if log == nil {
		err = m.draw()
	} else {
		err = m.read(ctx, log)
	}
	reference.Economize(req.Duration/witnessShare, m.anyPlan())
	return m, err
}

// draw takes the question from the request's families and sizes.
func (m *measurement) draw() (err error) {
	if m.question, err = m.request.askOfSeeded(); err != nil {
		return err
	}
	m.source, err = newSeeded(m.parts, m.request.Seed)
	return err
}

// read takes the question from a log. Only the project's own solvers are asked here
// what they handle, since anyone else's may panic or hang. Those are asked in their workers.
func (m *measurement) read(ctx context.Context, log Log) (err error) {
	req := m.request
	var ours []algorithms.Solver
	for _, name := range req.Solvers {
		if s := req.Known.Find(name); isOurs(s) {
			ours = append(ours, s)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, req.Duration/readingShare)
	defer cancel()
	if m.log, err = readLog(ctx, log, req.outputOf(workload.Cases), req.Seed, ours); err != nil {
		return err
	}
	m.source, m.question = m.log, req.question(m.log.parts())
	for solver, unsupported := range m.log.unsupported {
		if unsupported {
			m.ruledOut[solver] = &worker.Failure{Status: record.Unsupported}
		}
	}
	return nil
}

// listSets tells the driver which puzzles are asked about, for its check before timing.
func (m *measurement) listSets(driver *measure.Driver) error {
	for _, p := range m.parts {
		items, err := m.source.sample(p, 1)
		if err != nil {
			return err
		}
		var puzzles []jug.Puzzle
		for _, it := range items {
			puzzles = append(puzzles, it.Puzzle)
		}
		if err := driver.Add(p.Set, puzzles); err != nil {
			return err
		}
	}
	return nil
}

// assess holds a solver to a question, by what has been measured so far.
func (m *measurement) assess(q question, solver string) *candidate {
	c := m.assessSample(q, solver)
	if m.failedHard(solver) && !m.breaksNeeds(&c.tally) {
		c.tally, c.hasTime, c.whole = *m.hard.tried[solver], false, false
	}
	if p := m.passes[solver]; p != nil && len(q.parts) == len(m.parts) {
		m.addPass(c, p)
	}
	if m.log != nil && m.log.onlyValid[solver] {
		c.onlyValid = true
	}
	c.hasTime = c.hasTime && c.firstAnswered != nil
	c.holdTo(q.Needs)
	if c.raisedMemory() {
		c.tooLarge = true
	}
	c.disproved = c.notShortest || c.tooLarge || m.breaksNeeds(&c.tally)
	switch failure := m.ruledOut[solver]; {
	case failure != nil:
		c.failure, c.detail = failure.Status, failure.Detail
	case c.failure == unfinished && c.disproved:
		c.failure = ""
	}
	c.open = c.failure == unfinished || c.failure == "" && !c.fits() && (!c.disproved || m.metOurLimit(c))
	return c
}

// breaksNeeds reports whether a tally rules its solver out, whatever the other puzzles bring.
func (m *measurement) breaksNeeds(t *tally) bool {
	return t.missed > m.allowedMisses(max(t.timed, m.source.total())) || m.large(t.maxBytes)
}

// metOurLimit reports whether a candidate fails only for a limit that is none of the needs.
func (m *measurement) metOurLimit(c *candidate) bool {
	if c.notShortest || c.tooLarge || m.MaxLatency > 0 {
		return false
	}
	ourMemory := m.MaxMemory == 0 || m.MaxMemory > m.limits.memory
	return c.unanswered[record.Timeout] > 0 || c.unanswered[record.Memory] > 0 && ourMemory
}

func (m *measurement) candidates(q question) (all []*candidate) {
	for _, solver := range q.solvers {
		all = append(all, m.assess(q, solver))
	}
	return all
}

// soFar ranks the solvers that have a time, and are not known to break a need.
func (m *measurement) soFar(q question) ranking {
	running := slices.DeleteFunc(m.candidates(q), func(c *candidate) bool { return c.failure != "" || c.disproved })
	return rank(running, running)
}

// leader returns the solver that would win on what is known so far, or nil.
func (m *measurement) leader(q question) *candidate { return m.soFar(q).winner }

func (m *measurement) anyUnfinished() bool {
	return slices.ContainsFunc(m.candidates(m.question), func(c *candidate) bool { return c.failure == unfinished })
}

// advice concludes from what has been measured.
func (m *measurement) advice() *Advice {
	a := conclude(m.question, m.candidates)
	a.total, a.memoryLimit = m.source.total(), m.limits.memory
	a.unread = m.log != nil && m.log.unread
	a.MoreTime = m.moreTime(a)
	c := a.subject()
	if c == nil {
		return a
	}
	if c.raisedMemory() {
		a.memoryLimit = int64(c.enoughMemory)
	}
	if c.unchecked > 0 {
		a.notes = append(a.notes, fmt.Sprintf("Warning: the suite found no reference answer to check %d of the answers of %s against. The first is to %s.",
			c.unchecked, c.solver, c.firstUnchecked.name()))
	}
	if a.Fits() {
		example := m.parts[0].Kind.Example()
		if m.log != nil {
			example = c.firstAnswered.Puzzle
		}
		a.program = program(m.request.Known.Find(c.solver), example, m.parts[0].Output, m.Needs)
	}
	return a
}

// moreTime says what duration would do, if the advice does not rest on every puzzle and solver.
func (m *measurement) moreTime(a *Advice) string {
	// The pace of a solver that never finished is not known, so the time to try is a guess.
	const guessFactor, leastGuess = 5, 20 * time.Second
	had := m.request.Duration
	if c := a.subject(); c != nil {
		p := m.passes[c.solver]
		switch {
		case a.unread, c.timed < a.total && (p == nil || p.timed == 0):
			return "A longer --duration would cover more."
		case c.timed < a.total:
			enough := had + headroom*p.spent/time.Duration(p.timed)*time.Duration(a.total) + time.Second
			return fmt.Sprintf("At this pace, --duration %v would cover them all.", enough.Truncate(time.Second))
		}
	}
	for _, c := range a.candidates {
		if c.failure == unfinished && (!a.Fits() || m.spentOn(m.question, c.solver) < m.patience()) {
			return fmt.Sprintf("Some solvers had too little time; try --duration %v.", max(leastGuess, guessFactor*had))
		}
	}
	return ""
}
