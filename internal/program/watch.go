package program

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
)

// watchEvery is how often a running program is held to its limits. One that
// ends sooner is never looked at while it is timed.
const watchEvery = 10 * time.Millisecond

// An ending is how a program's first process ended.
type ending struct {
	state *os.ProcessState
	// left is set if other processes of the program were still running.
	left bool
	// processorTime is that of all the program's processes, as far as the system tells.
	processorTime time.Duration
}

// watch runs a process to its end, or to a limit. The outcome is a failure
// only if it passed a limit.
func (p *Program) watch(ctx context.Context, s *scratch, mostOutput float64) (Outcome, ending, error) {
	runtime.LockOSThread() // The process dies with the thread that starts it.
	defer runtime.UnlockOSThread()
	cmd, o := p.command(s), Outcome{Status: record.OK}
	holdToLimits := func(elapsed time.Duration, resident float64) {
		switch {
		case float64(s.written()) > mostOutput:
			o.fail(record.Wrong, "it flooded its output with more than %s", units.Bytes(mostOutput))
		case resident > float64(p.MemoryLimit):
			o.fail(record.Memory, "%s", p.TooLarge())
		case elapsed > p.TimeLimit:
			o.fail(record.Timeout, "it timed out, with no end within %v", p.TimeLimit)
		}
	}
	processorTime := countProcessorTime()
	begun := clock.Now()
	if err := start(cmd); err != nil {
		return o, ending{}, fmt.Errorf("cannot run %q: %w", p.Command[0], err)
	}

	// The watcher owns o and seen until it closes watched.
	var seen float64
	ended, watched := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(watched)
		tick := time.NewTicker(watchEvery)
		defer tick.Stop()
		for o.Status == record.OK && ctx.Err() == nil {
			select {
			case <-ended:
				return
			case <-tick.C:
				elapsed := clock.Now() - begun
				seen = max(seen, treeResident())
				holdToLimits(elapsed, seen)
			}
		}
		kill(cmd.Process)
	}()
	err := cmd.Wait()
	elapsed := clock.Now() - begun
	close(ended)
	<-watched
	end := ending{state: cmd.ProcessState, left: sweep(cmd.Process)}
	if end.state == nil {
		return o, end, err
	}
	end.processorTime = processorTime(end.state)
	o.Time, o.Resident = elapsed, residentAtExit(end.state, seen)
	holdToLimits(o.Time, o.Resident)
	return o, end, ctx.Err()
}
