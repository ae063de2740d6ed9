package recommend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// Measure gives advice from measurements, within the request's duration. Source
// has the user's puzzles, or is nil for seeded ones.
func Measure(ctx context.Context, req Request, source Source) (*Advice, error) {
	if err := req.choose(req.Known.Names()); err != nil {
		return nil, err
	}
	begun := time.Now()
	m, err := newMeasurement(ctx, &req, source)
	if err != nil {
		return nil, err
	}
	// Reading counts towards the time, but a slow pipe must leave some to measure in.
	limited, cancel := context.WithTimeout(ctx, max(req.Duration/2, req.Duration-time.Since(begun)))
	defer cancel()
	if err := m.run(limited, req.Needs.MaxMemory); err != nil {
		return nil, err
	}
	example := m.parts[0].Kind.Example()
	if source != nil {
		example = m.sets[m.parts[0].Set][0]
	}
	a := conclude(m.evidence(), m.question, req.Known, example)
	a.total, a.unread = m.log.len, m.log.unread
	if err := m.findEnoughMemory(limited, a); err != nil {
		return nil, err
	}
	m.explainCoverage(a, source, req.Duration)
	a.notes = append(a.notes, fmt.Sprintf("Measured just now, on %v.", record.ThisMachine()))
	return a, ctx.Err()
}

// A measurement finds the evidence for a question.
type measurement struct {
	question
	sets   sets
	log    *log
	driver *measure.Driver
	// anyFit is set if any solver that fits will do, so that none need be ranked.
	anyFit bool

	record  *record.Run
	surveys map[string]*survey
	stopped map[string]time.Duration
	spent   map[string]time.Duration // on each solver's first samples
	ranked  bool                     // the sample as it is now has had some rounds
}

const (
	sampleLength = 6 * time.Millisecond
	// These are shares of the duration: for reading the log, and for the searches
	// that confirm the answers.
	readingShare = 3
	witnessShare = 20
	// These are shares of the time that is left: for the rounds that come before a
	// survey, and for the slow puzzles that join the sample after one.
	rankingShare = 8
	slowShare    = 20
	// lastMoment is too short to start anything in.
	lastMoment = 50 * time.Millisecond
)

func newMeasurement(ctx context.Context, req *Request, source Source) (m *measurement, err error) {
	m = &measurement{}
	if source != nil {
		var sample []workload.PuzzleSet
		if m.log, sample, err = readLog(ctx, source.Entries(), req, time.Now().Add(req.Duration/readingShare)); err != nil {
			return nil, err
		}
		m.question, m.sets = req.askOfSample(sample)
	} else {
		if m.question, m.sets, err = req.askOfSeeded(); err != nil {
			return nil, err
		}
		if m.log, _, err = readLog(ctx, m.sets.entries(m.parts), req, time.Now().Add(req.Duration)); err != nil {
			return nil, err
		}
	}
	req.SampleTime, req.Rounds = sampleLength, leastRounds
	m.driver = measure.NewDriver(req.Settings, req.Known)
	m.driver.Oracle.Economize(req.Duration/witnessShare, m.anyPlan())
	return m, nil
}

func (m *measurement) evidence() evidence {
	return evidence{analysis.New(m.record), m.log.promises, m.surveys, m.stopped}
}

func timeLeft(ctx context.Context) time.Duration {
	deadline, _ := ctx.Deadline()
	return time.Until(deadline)
}

// run measures from the start, until the advice is settled or the context ends.
// Each solver is given that memory limit, unless it is 0.
func (m *measurement) run(ctx context.Context, memory int64) error {
	m.record = record.NewRun(record.Header{Settings: m.driver.Settings}, record.ThisMachine())
	for _, s := range m.driver.Solvers {
		m.record.Described[s.Name()] = catalog.Describe(s)
	}
	m.driver.Sides, m.driver.SolverMemory = []*measure.Side{{Run: m.record}}, min(memory, m.driver.Settings.MemoryLimit)
	m.surveys, m.stopped, m.spent = map[string]*survey{}, map[string]time.Duration{}, map[string]time.Duration{}

	var err error
	for _, p := range m.parts {
		err = cmp.Or(err, m.driver.Add(p.Set, m.sets[p.Set]))
	}
	for settled := false; err == nil && !settled && timeLeft(ctx) > lastMoment; {
		settled, err = m.step(ctx)
	}
	for _, s := range m.surveys {
		s.stop()
	}
	for _, solver := range m.untried(decide(m.evidence(), m.question)) {
		m.stopped[solver] = 0
	}
	return unlessOutOfTime(ctx, err)
}

// unlessOutOfTime drops the error of a step that met its deadline.
func unlessOutOfTime(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil
	}
	return err
}

// step does what is most worth doing, or reports that nothing is.
func (m *measurement) step(ctx context.Context) (settled bool, err error) {
	a, left := decide(m.evidence(), m.question), timeLeft(ctx)
	c, untried := a.subject(), m.untried(a)
	switch {
	case a.Fits() && len(m.surveys) == 0:
		// The first that fits is the likeliest to win, so it gets the log before
		// the others can use up the time.
		err = m.survey(ctx, c, left*2/3)
	case len(untried) > 0:
		err = m.sampleOnce(ctx, untried[0], m.allowance(a, len(untried), left))
	case !m.ranked:
		m.ranked = true
		err = m.takeRounds(ctx, leastRounds, left/rankingShare)
	case c != nil && (m.surveys[c.solver] == nil || !m.surveys[c.solver].over()):
		err = m.survey(ctx, c, left)
	case m.due(mostRounds) != nil:
		// Half of the time is kept for a survey, in case the winner changes.
		err = m.takeRounds(ctx, mostRounds, left/2)
	default:
		settled = true
	}
	return settled, err
}

// untried returns the solvers that have yet to be sampled on some part, the
// likeliest to win first: arithmetic, then those that delegate, then searches.
func (m *measurement) untried(a *Advice) (solvers []string) {
	for _, c := range a.candidates {
		if c.failure == unmeasured {
			solvers = append(solvers, c.solver)
		}
	}
	growths := []algorithms.Growth{algorithms.Constant, algorithms.Logarithmic, "", algorithms.Faces, algorithms.Box}
	place := func(solver string) int {
		d := m.record.Described[solver]
		if d.Delegates {
			return 2*slices.Index(growths, "") - 1
		}
		return 2 * slices.Index(growths, d.Time)
	}
	slices.SortStableFunc(solvers, func(a, b string) int { return place(a) - place(b) })
	return solvers
}

// Once a solver fits, the first samples of another may take patience times as
// long as its did, or leastAllowance.
const (
	patience       = 8
	leastAllowance = 700 * time.Millisecond
)

// allowance returns the time for the first samples of the next of so many solvers.
func (m *measurement) allowance(a *Advice, untried int, left time.Duration) time.Duration {
	if a.Fits() {
		return min(left/3, max(leastAllowance, patience*m.spent[a.winner.solver]))
	}
	return left / time.Duration(min(2, untried))
}

// sampleOnce gives a solver a sample of each part that it lacks, up to its first
// failure or until the rest cannot matter.
func (m *measurement) sampleOnce(ctx context.Context, solver string, allowance time.Duration) error {
	limited, cancel := context.WithTimeout(ctx, allowance)
	defer cancel()
	begun := time.Now()
	err := m.rounds(limited, func() []measure.Group {
		if decide(m.evidence(), m.question).candidate(solver).failure != unmeasured {
			return nil
		}
		for _, p := range m.parts {
			if cell := (workload.Cell{Task: p.Task, Solver: solver}); m.record.Cells[cell] == nil {
				return []measure.Group{{cell}}
			}
		}
		return nil
	})
	m.spent[solver] += time.Since(begun)
	if err != nil {
		m.stopped[solver] = allowance
	}
	return unlessOutOfTime(limited, err)
}

const (
	// A puzzle of a user's log is slow if it takes slowFactor times as long as the
	// worst of the sample, and slowLeast more, which no cold start explains.
	slowFactor = 4
	slowLeast  = 20 * time.Microsecond
	// Once slow puzzles have taken misleading, the ranking should know of them.
	misleading = time.Second
)

// survey runs a solver over the log, and starts no chunk after the allowance. The
// slow puzzles that it meets join the sample.
func (m *measurement) survey(ctx context.Context, c *candidate, allowance time.Duration) error {
	s := m.surveys[c.solver]
	if s == nil {
		s = newSurvey(m.log)
		m.surveys[c.solver] = s
	}
	s.slowFrom = math.Inf(1) // Seeded puzzles are all in the sample.
	if m.parts[0].Kind == workload.Cases {
		s.slowFrom = slowFactor*m.evidence().ofSamples().assess(m.question, c.solver).worst.ns + float64(slowLeast)
	}
	cell := workload.Cell{Task: m.parts[0].Task, Solver: c.solver}
	mayBeLate := m.log.len - m.onTime(m.log.len)
	for end := time.Now().Add(allowance); !s.over() && time.Now().Before(end) && s.slowNs < float64(misleading); {
		if err := s.timeChunk(ctx, m.driver, m.log, cell, m.Needs); err != nil {
			return err
		}
		if c.fits() && s.late > mayBeLate { // Another may fit.
			break
		}
	}
	puzzles, count := s.takeSlow(timeLeft(ctx) / slowShare)
	if puzzles == nil || s.failure != nil {
		return nil
	}
	set := workload.Set{Kind: workload.Cases, Shape: workload.Longest, Size: int64(len(m.parts))}
	weight := float64(count) * float64(m.log.len) / float64(s.timed)
	m.sets[set], m.ranked = puzzles, false
	m.parts = append(m.parts, part{workload.Task{Set: set, Output: cell.Output}, weight})
	return m.driver.Add(set, puzzles)
}

// A memory limit is raised by memoryStep at a time, to leastMemory at least.
const (
	memoryStep  = 4
	leastMemory = 1 << 10
)

// findEnoughMemory looks for the nearest miss among the solvers that stopped at
// the user's memory limit. How much they need shows only under a higher one.
func (m *measurement) findEnoughMemory(ctx context.Context, a *Advice) error {
	if c := a.subject(); a.MaxMemory == 0 || c != nil && !slices.Contains(c.misses, notShortest) {
		return nil
	}
	m.anyFit = true
	for last := a; m.MaxMemory < m.driver.Settings.MemoryLimit && timeLeft(ctx) > lastMoment; {
		m.candidates = nil
		for _, c := range last.candidates {
			if c.failure == failure(record.Memory) && !slices.Contains(c.misses, notShortest) {
				m.candidates = append(m.candidates, c.solver)
			}
		}
		if m.candidates == nil {
			break
		}
		m.MaxMemory = min(max(leastMemory, memoryStep*m.MaxMemory), m.driver.Settings.MemoryLimit)
		if err := m.run(ctx, m.MaxMemory); err != nil {
			return err
		}
		last = decide(m.evidence(), m.question)
		if c := last.subject(); c != nil {
			if !slices.Contains(c.misses, tooLarge) {
				c.misses, c.enoughMemory = append(c.misses, tooLarge), float64(m.MaxMemory)
			}
			a.nearest = c
			break
		}
	}
	return nil
}

// The pace of a solver that never finished is not known, so the duration to try
// is a guess: untriedFactor times the last, and leastOffered at least.
const (
	untriedFactor = 5
	leastOffered  = 20 * time.Second
)

// explainCoverage says why the advice does not rest on every puzzle and solver, if it does not.
func (m *measurement) explainCoverage(a *Advice, source Source, had time.Duration) {
	c := a.subject()
	for _, other := range a.candidates {
		if other.failure == unfinished && (!a.Fits() || m.stopped[other.solver] < leastAllowance) {
			a.MoreTime = fmt.Sprintf("Some solvers had too little time; try --duration %v.", max(leastOffered, untriedFactor*had))
		}
	}
	if c == nil {
		return
	}
	c.timed = min(c.timed, a.total) // A slow puzzle may be in the sample twice.
	s := m.surveys[c.solver]
	switch {
	case s != nil && s.unanswered != nil:
		a.notes = append(a.notes, fmt.Sprintf("No answer to check against was found for %v.", s.unanswered))
	case c.timed == a.total && !a.unread:
	case s == nil || s.timed == 0 || a.unread && source.Share() == 0:
		a.MoreTime = "A longer --duration would cover more."
	default:
		puzzles := float64(a.total)
		if a.unread {
			puzzles /= source.Share()
		}
		// The other steps took less than the time that there was.
		enough := had.Seconds() + headroom*s.spent.Seconds()*puzzles/float64(s.timed)
		a.MoreTime = fmt.Sprintf("At this pace, --duration %v would cover them all.", time.Duration(math.Ceil(enough))*time.Second)
	}
}
