package worker

import (
	"context"
	"errors"
	"fmt"

	"github.com/jugbench/jugbench/internal/catalog"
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

// A Session answers the requests of one job at a time.
type Session struct {
	Solvers catalog.Solvers
	Clock   clock.Clock

	guard   guard // zero unless the session has a process to itself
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
	switch {
	case r.Step == Greet:
		return Reply{Hello: &Hello{Protocol, s.Solvers.Names(), s.Solvers.Descriptions()}}, nil
	case r.Step == Screen && r.Job != nil && r.Job.Program != nil:
		return screen(ctx, r.Job)
	case r.Step == Judge && r.Job != nil && r.Job.Program != nil:
		return judge(ctx, r.Job)
	case r.Step == Begin && r.Job != nil:
		return s.begin(r.Job)
	case r.Step == Turn && r.Puzzles > 0 && r.Puzzles <= s.left:
		host.MoveToCore(r.Core)
		reply, err := s.subject.turn(ctx, s.done, s.done+r.Puzzles)
		s.done, s.left = s.done+r.Puzzles, s.left-r.Puzzles
		return reply, err
	}
	return Reply{}, fmt.Errorf("the step %q is unknown, or out of order", r.Step)
}

func (s *Session) begin(j *Job) (r Reply, err error) {
	s.done, s.left = 0, len(j.Puzzles)
	if j.Program != nil {
		s.subject, err = newProcesses(j)
		return r, err
	}
	solver := s.Solvers.Find(j.Solver)
	if solver == nil {
		return r, fmt.Errorf("this build has no solver named %s", j.Solver)
	}
	s.subject, err = newCalls(j, solver, s.Clock, &s.guard)
	return Reply{Promise: record.PromiseOf(solver, j.Puzzles)}, err
}
