package outside

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/jugbench/jugbench/internal/host"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// An Outcome is how one process did.
type Outcome struct {
	Status record.Status
	Detail string
	Time   time.Duration
	// Resident is the peak in bytes, or NaN if it is below our own, which the
	// operating system counts towards it.
	Resident float64
	Moves    []int64
	// Output and Errors are the start of what a process that failed printed.
	Output, Errors string
}

func (o *Outcome) fail(status record.Status, format string, args ...any) {
	if o.Status == record.OK {
		o.Status, o.Detail = status, fmt.Sprintf(format, args...)
	}
}

// Run gives the puzzles to one process and judges it. An error is a failure of
// ours, or the context's, and says nothing about the program.
func (p *Program) Run(ctx context.Context, puzzles []jug.Puzzle, fewest []int64) (Outcome, error) {
	s, err := p.newScratch(puzzles)
	if err != nil {
		return Outcome{}, err
	}
	defer s.remove()
	mostOutput := float64(16<<20 + 100*len(puzzles))
	for i := range puzzles {
		if !p.Format.AsksFewest() {
			mostOutput += 32 * float64(puzzles[i].Size())
		}
	}
	o, err := p.supervise(ctx, p.command(s), s, min(mostOutput, 1<<30))
	if err == nil && o.Status == record.OK {
		err = p.judge(s.answers(), puzzles, fewest, &o)
	}
	if o.Status != record.OK {
		o.Output, o.Errors = head(s.answers()), head(s.stderr.Name())
		if p.Format != judge.Comoara2 && s.unread() {
			o.Detail += "; it never read its standard input"
		}
	}
	return o, err
}

// supervise runs a process to its end, or to a limit.
func (p *Program) supervise(ctx context.Context, cmd *exec.Cmd, s *scratch, mostOutput float64) (Outcome, error) {
	runtime.LockOSThread() // The process dies with the thread that starts it.
	defer runtime.UnlockOSThread()
	o, begun := Outcome{Status: record.OK}, time.Now()
	if err := start(cmd); err != nil {
		return o, fmt.Errorf("cannot run %q: %w", p.Command[0], err)
	}
	limits := func(o *Outcome, elapsed time.Duration, resident float64) {
		switch {
		case float64(s.written()) > mostOutput:
			o.fail(record.Wrong, "it flooded its output with more than %s", units.Bytes(mostOutput))
		case resident > float64(p.MemoryLimit):
			o.fail(record.Memory, "%s", p.tooLarge())
		case elapsed > p.TimeLimit:
			o.fail(record.Timeout, "it timed out, with no end within %v", p.TimeLimit)
		}
	}
	ended, watched := make(chan struct{}), make(chan Outcome)
	go func(o Outcome) {
		tick := time.NewTicker(10 * time.Millisecond)
		defer func() { tick.Stop(); watched <- o }()
		for o.Status == record.OK && ctx.Err() == nil {
			select {
			case <-ended:
				return
			case <-tick.C:
				limits(&o, time.Since(begun), host.PeakResident(cmd.Process.Pid))
			}
		}
		kill(cmd.Process)
	}(o)
	err := cmd.Wait()
	elapsed := time.Since(begun)
	close(ended)
	o = <-watched
	o.Time, o.Resident = elapsed, residentAtExit(cmd.ProcessState)
	if limits(&o, o.Time, o.Resident); err != nil {
		o.fail(record.Crashed, "it crashed (%v)", err)
	}
	if sweep(cmd.Process) {
		o.fail(record.Crashed, "it left child processes running, which were stopped")
	}
	return o, ctx.Err()
}

func (p *Program) tooLarge() string {
	return "it took more than the memory limit of " + units.Bytes(float64(p.MemoryLimit))
}

func (p *Program) judge(path string, puzzles []jug.Puzzle, fewest []int64, o *Outcome) error {
	file, err := os.Open(path)
	if err != nil {
		o.fail(record.Wrong, "its output cannot be read: %v", err)
		return nil
	}
	defer func() { _ = file.Close() }() // It was only read.
	checker := judge.NewChecker(file, p.Format)
	checker.Shortest = p.Format == judge.JSONL
	for i := 0; i < len(puzzles) && err == nil; i++ {
		var moves int64
		if moves, err = checker.Check(puzzles[i], func() (int64, error) { return fewest[i], nil }); err == nil {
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
	return err
}
