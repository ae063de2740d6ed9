package worker

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/sys/pause"
)

// A subject is what is timed: calls of a solver, or processes of a program.
// An error is a [*Failure] if the subject is at fault.
type subject interface {
	check(ctx context.Context, length time.Duration) (Reply, error)
	touch(bytes, skew float64)
	warm(ctx context.Context, length time.Duration) (Reply, error)
	time(ctx context.Context, slices []Slice) (Reply, error)
	end(ctx context.Context, slowest int) (Reply, error)
}

// A Session answers the requests of one job at a time.
type Session struct {
	Solvers catalog.Solvers
	Clock   clock.Clock

	guard   *guard // nil unless the session has a process to itself
	subject subject
	span    pause.Span
}

// Ask answers a request.
func (s *Session) Ask(ctx context.Context, r Request) Reply {
	reply, err := s.answer(ctx, r)
	s.guard.rest()
	if failure, ok := errors.AsType[*Failure](err); ok {
		failed := s.fail(failure)
		failed.Solved = reply.Solved
		return failed
	}
	if err != nil {
		return Reply{Error: err.Error()}
	}
	return reply
}

func (s *Session) fail(f *Failure) Reply {
	return Reply{Failure: f, Suspended: f.Status == record.Timeout && s.span.Suspended()}
}

func (s *Session) answer(ctx context.Context, r Request) (Reply, error) {
	switch {
	case r.Step == Greet:
		return Reply{Hello: &Hello{Protocol, s.Solvers.Names()}}, nil
	case r.Step == Screen && r.Job != nil && r.Job.Program != nil:
		return screen(ctx, r.Job)
	case r.Step == Judge && r.Job != nil && r.Job.Program != nil:
		return judge(ctx, r.Job)
	case r.Step == Begin && r.Job != nil:
		return s.begin(ctx, r.Job)
	case s.subject == nil:
		return Reply{}, fmt.Errorf("the step %q came before any job", r.Step)
	case r.Step == Check:
		return s.subject.check(ctx, r.Length)
	case r.Step == Touch:
		s.subject.touch(r.Bytes, r.Skew)
		return Reply{}, nil
	case r.Step == Warm:
		return s.subject.warm(ctx, r.Length)
	case r.Step == Time:
		return s.subject.time(ctx, r.Slices)
	case r.Step == End:
		reply, err := s.subject.end(ctx, r.Puzzle)
		reply.Suspended = s.span.Suspended()
		return reply, err
	}
	return Reply{}, fmt.Errorf("the step %q is unknown", r.Step)
}

func (s *Session) begin(ctx context.Context, j *Job) (Reply, error) {
	s.span = pause.Begin()
	ready := Reply{Ready: &Ready{Tick: s.Clock.Tick(), Batch: 1}}
	if j.Program != nil {
		p, err := newProcesses(ctx, j)
		s.subject, ready.Ready.Batch = p, p.batch
		return ready, err
	}
	solver := s.Solvers.Find(j.Solver)
	if solver == nil {
		return Reply{}, fmt.Errorf("this build has no solver named %s", j.Solver)
	}
	var err error
	s.subject, err = newCalls(j, solver, s.Clock, s.guard)
	return ready, err
}
