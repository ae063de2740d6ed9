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

// KeeperCommand is the argument with which the running program must call [Keep].
const KeeperCommand = "keeper"

// A Keeper runs programs from a process of its own, which stops them and
// removes their folders even if this one is killed.
type Keeper struct {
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

// StartKeeper starts a keeper, which works until Close or the context's end.
func StartKeeper(ctx context.Context) (*Keeper, error) {
	process, err := child.Start(ctx, "", KeeperCommand)
	if err != nil {
		return nil, err
	}
	return &Keeper{process, gob.NewEncoder(process), gob.NewDecoder(process)}, nil
}

// Close returns once nothing of the keeper or its programs is left. If the
// keeper failed, the call that it failed has said so.
func (k *Keeper) Close() { _ = k.process.Close() }

// Validate is [Program.Validate] in the keeper.
func (k *Keeper) Validate(ctx context.Context, p *Program) error {
	_, err := k.ask(ctx, request{Program: *p})
	return err
}

// Run is [Program.Run] in the keeper. The context is that of [StartKeeper].
func (k *Keeper) Run(ctx context.Context, p *Program, puzzles []jug.Puzzle, fewest []int64) (Outcome, error) {
	text, err := workload.List(puzzles).MarshalText()
	if err != nil {
		return Outcome{}, err
	}
	return k.ask(ctx, request{*p, text, fewest})
}

func (k *Keeper) ask(ctx context.Context, q request) (Outcome, error) {
	var r reply
	err := k.requests.Encode(q)
	if err == nil {
		err = k.replies.Decode(&r)
	}
	switch {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case err != nil:
		// The cause is only quoted: a broken pipe here is not one on our output.
		cause := cmp.Or(k.process.Close(), err).Error()
		return Outcome{}, fmt.Errorf("the process that runs the program was lost: %s", cause)
	case r.Failure != "":
		return Outcome{}, errors.New(r.Failure)
	}
	return r.Outcome, nil
}

// Keep is the keeper's process. It serves requests until its parent is gone.
func Keep() error {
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
