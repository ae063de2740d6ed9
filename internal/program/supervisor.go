package program

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"

	"github.com/jugbench/jugbench/internal/sys/child"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// SupervisorCommand is the argument with which the running program must call [Supervise].
const SupervisorCommand = "supervisor"

// A Supervisor runs programs from a process of its own, which stops them and
// removes their folders even if this one is killed.
type Supervisor struct {
	process  *child.Process
	requests *gob.Encoder
	replies  *gob.Decoder
}

// A request with no puzzles asks only whether the program can be started.
type request struct {
	Program Program
	Puzzles []byte // the text of a workload.List
	Fewest  []int64
}

type reply struct {
	Outcome Outcome
	Failure string
}

// StartSupervisor starts a supervisor, which works until Close or the context's end.
func StartSupervisor(ctx context.Context) (*Supervisor, error) {
	process, err := child.Start(ctx, "", SupervisorCommand)
	if err != nil {
		return nil, err
	}
	return &Supervisor{process, gob.NewEncoder(process), gob.NewDecoder(process)}, nil
}

// Close returns once nothing of the supervisor or its programs is left. If the
// supervisor failed, the call that it failed has said so.
func (s *Supervisor) Close() { _ = s.process.Close() }

// Validate is [Program.Validate] in the supervisor.
func (s *Supervisor) Validate(ctx context.Context, p *Program) error {
	_, err := s.ask(ctx, request{Program: *p})
	return err
}

// Run is [Program.Run] in the supervisor. The context is that of [StartSupervisor].
func (s *Supervisor) Run(ctx context.Context, p *Program, puzzles []jug.Puzzle, fewest []int64) (Outcome, error) {
	text, err := workload.List(puzzles).MarshalText()
	if err != nil {
		return Outcome{}, err
	}
	return s.ask(ctx, request{*p, text, fewest})
}

func (s *Supervisor) ask(ctx context.Context, q request) (Outcome, error) {
	var r reply
	err := s.requests.Encode(q)
	if err == nil {
		err = s.replies.Decode(&r)
	}
	switch {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case err != nil:
		// The cause is only quoted: a broken pipe here is not one on our output.
		cause := cmp.Or(s.process.Close(), err).Error()
		return Outcome{}, fmt.Errorf("the process that runs the program was lost: %s", cause)
	case r.Failure != "":
		return Outcome{}, errors.New(r.Failure)
	}
	return r.Outcome, nil
}

// Supervise is the supervisor's process. It serves requests until its parent is gone.
func Supervise() error {
	ctx, parent, err := child.Attach()
	if err != nil {
		return err
	}
	requests, replies := gob.NewDecoder(parent), gob.NewEncoder(parent)
	for {
		var q request
		if err := requests.Decode(&q); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		outcome, err := q.serve(ctx)
		r := reply{Outcome: outcome}
		if err != nil {
			r.Failure = err.Error()
		}
		if err := replies.Encode(r); err != nil {
			return err
		}
	}
}

func (q *request) serve(ctx context.Context) (Outcome, error) {
	if len(q.Fewest) == 0 {
		return Outcome{}, q.Program.Validate()
	}
	var puzzles workload.List
	if err := puzzles.UnmarshalText(q.Puzzles); err != nil {
		return Outcome{}, err
	}
	return q.Program.Run(ctx, puzzles, q.Fewest)
}
