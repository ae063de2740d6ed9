package worker

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/screen"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/sys/host"
)

// A subject is what is timed: calls of a solver, or processes of a program.
// An error is a [*Failure] if the subject is at fault.
type subject interface {
	// turn gives rows to the puzzles from one up to another.
	turn(ctx context.Context, from, to int) (Reply, error)
}

// A Session answers the requests of one job at a time. All of its jobs are for one solver.
type Session struct {
	Solvers catalog.Solvers
	Clock   clock.Clock

	guard   guard
	warm    bool // The solver has been called.
	subject subject
	// done of the job's puzzles have had their turn, and left have not.
	done, left int
}

// Ask answers a request.
func (s *Session) Ask(ctx context.Context, r Request) Reply {
	reply, err := s.answer(ctx, r)
	s.guard.rest()
	if failure, ok := errors.AsType[*Failure](err); ok {
		return Reply{Failure: failure, Rows: reply.Rows}
	}
	if err != nil {
		return Reply{Error: err.Error()}
	}
	return reply
}

func (s *Session) answer(ctx context.Context, r Request) (Reply, error) {
	program := r.Job != nil && r.Job.Program != nil
	switch {
	case r.Step == Greet:
		return Reply{Hello: &Hello{
			Protocol: Protocol, Header: record.NewHeader(record.Settings{}),
			Solvers: s.Solvers.Names(), Described: s.Solvers.Descriptions(),
		}}, nil
	case r.Step == Screen && program:
		return screenProgram(ctx, r.Job)
	case r.Step == Screen && r.Job != nil && r.Check != nil:
		return s.screen(r.Job, *r.Check)
	case r.Step == Judge && program:
		return judge(ctx, r.Job)
	case r.Step == Begin && r.Job != nil:
		return s.begin(r.Job)
	case r.Step == Turn && r.Puzzles > 0 && r.Puzzles <= s.left:
		host.MoveToCore(r.Core)
		reply, err := s.subject.turn(ctx, s.done, s.done+r.Puzzles)
		s.done += r.Puzzles
		s.left -= r.Puzzles
		return reply, err
	}
	return Reply{}, fmt.Errorf("the step %q is unknown, or out of order", r.Step)
}

// newTrial returns a trial of the job's solver, as yet with no puzzles.
func (s *Session) newTrial(j *Job) (trial.Trial, error) {
	solver := s.Solvers.Find(j.Solver)
	if solver == nil {
		return trial.Trial{}, fmt.Errorf("this build has no solver named %s", j.Solver)
	}
	return trial.Trial{Solver: solver, Limits: algorithms.Limits{Memory: j.Memory}, Clock: s.Clock, Guard: s.guard.allow}, nil
}

func (s *Session) screen(j *Job, step screen.Step) (Reply, error) {
	t, err := s.newTrial(j)
	if err != nil {
		return Reply{}, err
	}
	if err := s.warmUp(j, t); err != nil {
		return Reply{}, err
	}
	ctx := s.guard.watch(watched{step.Puzzles, step.Limit, j.Memory})
	return Reply{Screened: step.Do(ctx, t)}, nil
}

func (s *Session) begin(j *Job) (r Reply, err error) {
	s.done, s.left = 0, len(j.Puzzles)
	if j.Program != nil {
		s.subject, err = newProcesses(j)
		return r, err
	}
	t, err := s.newTrial(j)
	if err != nil {
		return r, err
	}
	if r.Promise, err = s.promise(j, t); err != nil {
		return r, err
	}
	if err := s.warmUp(j, t); err != nil {
		return r, err
	}
	t.Puzzles, t.Answers, t.Output, t.TimeLimit = j.Puzzles, j.Answers, j.Output, j.TimeLimit
	t.Limits.Memory, t.PlanBytes = cmp.Or(j.SolverMemory, j.Memory), j.Memory
	ctx := s.guard.watch(watched{j.Puzzles, j.TimeLimit, j.Memory})
	s.subject = &calls{Timer: trial.NewTimer(&t, j.Share), job: j, ctx: ctx}
	return r, nil
}

// promise asks the solver about the job's puzzles. A solver may set itself up in Supports too.
func (s *Session) promise(j *Job, t trial.Trial) (record.Promise, error) {
	t.Puzzles, t.TimeLimit = j.Puzzles, cmp.Or(j.SetUpLimit, j.TimeLimit)
	s.guard.watch(watched{t.Puzzles, t.TimeLimit, j.Memory})
	promise, err := t.Promise()
	return promise, asFailure(err)
}

// warmUp gets a new process ready, so that no row pays for its start or for the solver's set-up.
func (s *Session) warmUp(j *Job, t trial.Trial) error {
	if s.warm {
		return nil
	}
	s.warm = true
	s.guard.rest()
	warmHeap()
	t.Puzzles, t.TimeLimit = j.WarmUp, j.SetUpLimit
	ctx := s.guard.watch(watched{t.Puzzles, t.TimeLimit, j.Memory})
	return asFailure(t.WarmUp(ctx))
}

// SmallHeap is about what a small heap grows by between collections.
const SmallHeap = 4 << 20

// warmHeap touches the pages that a small heap cycles through, and starts the
// collector. A long benchmark pays for those once, and a short sample would pay
// throughout.
var warmHeap = sync.OnceFunc(func() {
	const piece = 8 << 10
	percent := debug.SetGCPercent(-1)
	for range SmallHeap / piece {
		runtime.KeepAlive(bytes.Repeat([]byte{1}, piece))
	}
	debug.SetGCPercent(percent)
	runtime.GC()
})
