package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/pause"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// An Outcome is how one process did.
type Outcome struct {
	Status record.Status
	Detail string
	// Puzzle is the one to blame for a failure, as JSON, where that is known.
	Puzzle string
	// Note is set if the answers are right, but some judges would refuse them.
	Note string
	Time time.Duration
	// Resident is the peak in bytes of the process and its descendants, or NaN
	// if it is below our own. Then [Program.Resident] can measure it.
	Resident float64
	// Moves has the answers that were accepted, up to the first that was not.
	// It is nil if the program failed in another way than by its answers.
	Moves []int64
	// Output is the start of what a process that failed printed. Errors are the
	// start and the end of what any process wrote to standard error.
	Output, Errors string
}

// fail keeps the first failure.
func (o *Outcome) fail(status record.Status, format string, args ...any) {
	if o.Status == record.OK {
		o.Status, o.Detail = status, fmt.Sprintf(format, args...)
	}
}

// Run gives the puzzles to one process and judges it, again if we were
// suspended meanwhile. An error is a failure of ours, or the context's, and
// says nothing about the program. Only one program may run at a time.
func (p *Program) Run(ctx context.Context, puzzles []jug.Puzzle, fewest []int64) (o Outcome, err error) {
	err = p.inScratch(puzzles, func(s *scratch, stack int64) error {
		o, err = p.runOnce(ctx, s, stack, puzzles, fewest)
		return err
	})
	return o, err
}

// inScratch makes a scratch folder with the puzzles, raises the stack limit, and
// calls run. It does all that again if this process was suspended meanwhile.
func (p *Program) inScratch(puzzles []jug.Puzzle, run func(s *scratch, stack int64) error) error {
	return pause.Retake(func() (bool, error) {
		span := pause.Begin()
		s, err := p.newScratch(puzzles)
		if err != nil {
			return false, err
		}
		defer s.remove()
		stack, restore := raiseStack(p.MemoryLimit)
		defer restore()
		err = run(s, stack)
		return span.Suspended(), err
	})
}

func (p *Program) runOnce(ctx context.Context, s *scratch, stack int64, puzzles []jug.Puzzle, fewest []int64) (Outcome, error) {
	o, end, err := p.watch(ctx, s, p.mostOutput(puzzles))
	if err != nil {
		return o, err
	}
	if o.Status == record.OK {
		answers := o
		err = p.judge(s.answers(), puzzles, fewest, &answers)
		switch {
		case !end.state.Success():
			o.fail(record.Crashed, "%s", p.crash(end.state, answers.Status == record.OK, stack))
		case end.left:
			o.fail(record.Crashed, "it left child processes running, which were stopped")
		default:
			o = answers
		}
	}
	o.Errors = s.errors()
	if o.Status == record.Timeout && len(puzzles) > 1 {
		o.Detail += fmt.Sprintf(" for %d puzzles", len(puzzles))
	}
	if o.Status == record.Timeout {
		o.Detail += timeSpent(end.processorTime, o.Time)
	}
	if o.Status != record.OK {
		o.Output = head(s.answers())
		if p.problem().InFile == "" && neverRead(s.stdin) {
			o.Detail += "; it never read its standard input"
		}
	}
	return o, err
}

// timeSpent says how much of its time a program spent computing. By that a user tells a
// slow program from one that waits, and from one that a busy machine holds back.
func timeSpent(processor, passed time.Duration) string {
	text := fmt.Sprintf("; it had %s of processor time in the %s that passed", units.Time(float64(processor)), units.Time(float64(passed)))
	if processor < passed/2 {
		text += ", so it was waiting, or the machine was busy"
	}
	return text
}

// mostOutput returns the bytes past which a program floods its output.
func (p *Program) mostOutput(puzzles []jug.Puzzle) float64 {
	const (
		always    = 16 << 20
		perPuzzle = 100
		perSize   = 32 // for a plan, whose moves grow as the size
		never     = 1 << 30
	)
	most := float64(always + perPuzzle*len(puzzles))
	if !p.Format.AsksFewest() {
		for i := range puzzles {
			most += perSize * float64(puzzles[i].Size())
		}
	}
	return min(most, never)
}

// crash is the verdict on a process that did not exit with 0.
func (p *Program) crash(state *os.ProcessState, right bool, stack int64) string {
	verdict := fmt.Sprintf("it crashed (%v)", state)
	if right {
		verdict = fmt.Sprintf("its answers were right, but it ended with %v, which a judge counts as a crash", state)
	}
	switch {
	case !mayBeOverflow(state) || stack >= p.MemoryLimit:
		return verdict
	case stack == 0:
		return verdict + "; its stack was full, and a judge may give a larger one"
	}
	return fmt.Sprintf("%s; this system allows it a stack of only %s, where a judge may give the whole memory limit",
		verdict, units.Bytes(float64(stack)))
}

func (p *Program) judge(path string, puzzles []jug.Puzzle, fewest []int64, o *Outcome) error {
	file, err := os.Open(path)
	if err != nil {
		o.fail(record.Wrong, "its output cannot be read: %v", err)
		return nil
	}
	defer func() { _ = file.Close() }() // It was only read.
	checker := judge.NewChecker(file, p.Format)
	// Where no judge says otherwise, a program must find the fewest moves.
	checker.Shortest = workload.Judged(p.Format) == nil
	for i := 0; i < len(puzzles) && err == nil; i++ {
		var moves int64
		moves, err = checker.Check(puzzles[i], func() (int64, error) { return fewest[i], nil })
		if err == nil {
			o.Moves = append(o.Moves, moves)
		}
	}
	if err == nil {
		err = checker.Done()
	}
	if errors.Is(err, judge.ErrWrong) {
		o.fail(record.Wrong, "%v", err)
		return nil
	}
	o.Note = checker.Note()
	return err
}

// Resident measures, in a run that is not timed, a program that takes less
// memory than we do. It returns the peak in bytes of all its processes
// together, or NaN if that cannot be had.
func (p *Program) Resident(ctx context.Context, puzzles []jug.Puzzle) (peak float64, err error) {
	err = p.inScratch(puzzles, func(s *scratch, _ int64) error {
		limited, cancel := context.WithTimeout(ctx, p.TimeLimit)
		defer cancel()
		peak = traceResident(limited, p.command(s))
		return ctx.Err()
	})
	return peak, err
}

// TooLarge is the verdict on a program that passed its memory limit.
func (p *Program) TooLarge() string {
	verdict := "it took more than the memory limit of " + units.Bytes(float64(p.MemoryLimit))
	if runsOnJava.MatchString(strings.Join(p.Command, " ")) {
		verdict += "; Java keeps its garbage until its heap is full, so set -Xmx well below the limit"
	}
	return verdict
}

var runsOnJava = regexp.MustCompile(`\b(java|kotlin|scala)\b`)
