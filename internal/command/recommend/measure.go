package recommend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// A measurement finds the evidence for a question.
type measurement struct {
	question
	log    Log
	total  int  // the puzzles of the log that there was time to read
	unread bool // it has more
	// example is the puzzle that the printed program solves.
	example  jug.Puzzle
	driver   *measure.Driver
	record   *record.Run
	promises map[string]algorithms.Guarantee
	passes   map[string]*pass
	spent    map[string]time.Duration // on each solver's first round
	gaveUp   map[string]bool          // that round was stopped
}

const (
	sampleLength = 6 * time.Millisecond
	// Reading the log may take a third of the duration, and the searches that confirm answers a twentieth.
	readingShare, witnessShare = 3, 20
	// lastMoment is too short to start anything in.
	lastMoment = 50 * time.Millisecond
	// seededRounds is how many rounds' puzzles stand in for a log.
	seededRounds = 4
)

// Measure gives advice from measurements, within the request's duration. The log
// has the user's puzzles, or is nil for seeded ones.
func Measure(ctx context.Context, req Request, log Log) (*Advice, error) {
	if err := req.choose(req.Known.Names()); err != nil {
		return nil, err
	}
	begun := time.Now()
	m := newMeasurement(&req, log)
	if err := m.ask(ctx, &req); err != nil {
		return nil, err
	}
	// Reading counts towards the time, but a slow pipe must leave some to measure in.
	limited, cancel := context.WithTimeout(ctx, max(req.Duration/2, req.Duration-time.Since(begun)))
	defer cancel()
	// The steps are taken twice, since verifying can rule out the leaders or find slow
	// puzzles. If it does neither, nothing is left to do the second time.
	steps := []func(context.Context) error{m.timeOnce, m.rank, m.verifyWinner, m.addSlowPuzzles, m.timeOnce, m.rank, m.verifyWinner}
	for _, step := range steps {
		if err := step(limited); isFault(err) {
			return nil, err
		}
	}
	a := m.evidence(false).conclude(m.question)
	a.total, a.unread, a.memoryLimit = m.total, m.unread, m.driver.SolverMemory
	if err := m.findEnoughMemory(limited, a); isFault(err) {
		return nil, err
	}
	if a.Fits() {
		a.program = program(req.Known.Find(a.winner.solver), m.example, m.parts[0].Output, m.Needs)
	}
	m.explainGaps(a, req.Duration)
	a.notes = append(a.notes, fmt.Sprintf("Measured just now, on %v.", m.record.Machine))
	return a, ctx.Err()
}

// isFault reports whether a step failed, and did not just run out of time.
func isFault(err error) bool { return err != nil && !errors.Is(err, context.DeadlineExceeded) }

func timeLeft(ctx context.Context) time.Duration {
	deadline, _ := ctx.Deadline()
	return time.Until(deadline)
}

func newMeasurement(req *Request, log Log) *measurement {
	req.SampleTime, req.Rounds = sampleLength, firstLook
	m := &measurement{log: log, promises: map[string]algorithms.Guarantee{}, passes: map[string]*pass{}, spent: map[string]time.Duration{}, gaveUp: map[string]bool{}}
	m.record = record.NewRun(record.NewHeader(req.Settings), record.ThisMachine())
	m.record.Described = req.Known.Descriptions()
	m.driver = measure.NewDriver(req.Settings, req.Known, &measure.Side{Run: m.record, Record: io.Discard})
	m.driver.SolverMemory = min(cmp.Or(req.Needs.MaxMemory, req.MemoryLimit), req.MemoryLimit)
	return m
}

// ask reads the log or draws one, and sets the question and its sample.
func (m *measurement) ask(ctx context.Context, req *Request) error {
	ctx, cancel := context.WithTimeout(ctx, req.Duration/readingShare)
	defer cancel()
	seeded := m.log == nil
	if seeded {
		if err := m.drawLog(ctx, req); err != nil {
			return err
		}
	}
	sample, err := m.readLog(ctx, req)
	if err == nil && !seeded {
		for _, s := range sample {
			m.parts = append(m.parts, part{workload.Task{Set: s.Set, Output: req.outputOf(workload.Cases)}, float64(s.Total)})
			err = cmp.Or(err, m.driver.Add(s.Set, s.Puzzles))
		}
		m.question, m.example = req.question(m.parts), sample[0].Puzzles[0]
	}
	m.driver.Oracle.Economize(req.Duration/witnessShare, m.anyPlan())
	return err
}

func (m *measurement) drawLog(ctx context.Context, req *Request) (err error) {
	if m.question, err = req.askOfSeeded(); err != nil {
		return err
	}
	var entries []Entry
	for _, p := range m.parts {
		for round := 1; round == 1 || round <= seededRounds && ctx.Err() == nil; round++ {
			puzzles, err := p.Round(req.Seed, round)
			if err == nil && round == 1 {
				err = m.driver.Add(p.Set, puzzles)
			}
			if err != nil {
				return err
			}
			for _, puzzle := range puzzles {
				entries = append(entries, Entry{Puzzle: puzzle, output: p.Output})
			}
		}
	}
	m.log, m.example = logOf(entries...), m.parts[0].Kind.Example()
	return nil
}

func (m *measurement) evidence(hopeful bool) evidence {
	return evidence{Analysis: analysis.New(m.record), live: true, promises: m.promises, passes: m.passes, hopeful: hopeful}
}

// soFar returns the advice that guides the next step.
func (m *measurement) soFar() *Advice { return m.evidence(true).decide(m.question) }

// explainGaps says why the advice does not rest on every puzzle and solver, if it does not.
func (m *measurement) explainGaps(a *Advice, had time.Duration) {
	// The pace of a solver that never finished is not known, so the time to try is a guess.
	const guessFactor, leastGuess = 5, 20 * time.Second
	if slices.ContainsFunc(a.candidates, func(c *candidate) bool {
		return c.failure == unfinished && (!a.Fits() || m.spent[c.solver] < leastPatience)
	}) {
		a.MoreTime = fmt.Sprintf("Some solvers had too little time; try --duration %v.", max(leastGuess, guessFactor*had))
	}
	if a.subject() == nil {
		return
	}
	switch p := m.passes[a.subject().solver]; {
	case p != nil && p.unanswered != nil:
		a.notes = append(a.notes, fmt.Sprintf("No answer to check against was found for %v.", p.unanswered))
	case p == nil || p.timed == 0 || m.unread:
		a.MoreTime = "A longer --duration would cover more."
	case !p.whole:
		enough := had + headroom*p.spent/time.Duration(p.timed)*time.Duration(m.total) + time.Second
		a.MoreTime = fmt.Sprintf("At this pace, --duration %v would cover them all.", enough.Truncate(time.Second))
	}
}

// An Entry is a puzzle of a workload, and where it stands in a user's file.
type Entry struct {
	Puzzle jug.Puzzle
	File   string
	Line   int
	// ID is the puzzle's id as JSON, or "".
	ID string

	output workload.Output // if it is not that of the whole workload
}

func (e *Entry) name() string {
	switch {
	case e.ID != "":
		return fmt.Sprintf("id %s (%s, line %d)", e.ID, e.File, e.Line)
	case e.Line > 0:
		return fmt.Sprintf("line %d of %s", e.Line, e.File)
	}
	return e.Puzzle.String()
}

// A Log yields a workload's puzzles from the start, each time that it is ranged
// over. They need never all be in memory.
type Log = iter.Seq2[Entry, error]

func logOf(entries ...Entry) Log {
	return func(yield func(Entry, error) bool) {
		for i := 0; i < len(entries) && yield(entries[i], nil); i++ {
		}
	}
}

const (
	// sampled is how many puzzles of each power of ten the solvers are ranked on.
	sampled = 64
	// leastRead is how many puzzles are read however short the time is.
	leastRead = 4096
)

// readLog counts the log's puzzles until the context ends, notes what each solver
// promises for them, and returns a sample of them.
func (m *measurement) readLog(ctx context.Context, req *Request) ([]workload.PuzzleSet, error) {
	sorter := workload.NewSorter(sampled, req.Seed)
	promises := slices.Repeat([]algorithms.Guarantee{algorithms.Shortest}, len(req.Known))
	for e, err := range m.log {
		if err != nil {
			return nil, err
		}
		if m.unread = m.total >= leastRead && ctx.Err() != nil; m.unread {
			break
		}
		m.total++
		_ = sorter.Add(&e.Puzzle, "") // Only a group can be refused.
		for i, s := range req.Known {
			promises[i] = min(promises[i], s.Supports(e.Puzzle))
		}
	}
	for i, s := range req.Known {
		m.promises[s.Name()] = promises[i]
	}
	return sorter.Sets(), nil
}
