package worker

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync/atomic"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/sys/child"
	"github.com/jugbench/jugbench/internal/sys/clock"
)

// Serve answers the parent's requests until the parent is done or gone.
func Serve(solvers catalog.Solvers) error {
	ctx, requests, replies, err := child.Attach()
	if err != nil {
		return err
	}
	s := &Session{Solvers: solvers, Clock: clock.Now, guard: guard{broken: make(chan *Failure, 1)}}

	// The solver runs aside, since it may never return.
	var hasProgram atomic.Bool
	done := make(chan error, 1)
	go func() { done <- s.serve(ctx, requests, replies, &hasProgram) }()
	select {
	case f := <-s.guard.broken:
		return json.NewEncoder(replies).Encode(Reply{Failure: f})
	case err := <-done:
		return err
	case <-ctx.Done():
		if hasProgram.Load() {
			return <-done // by when the program is stopped, and its folder removed
		}
		return nil
	}
}

// serve answers requests until they end. It sets hasProgram before it starts a program.
func (s *Session) serve(ctx context.Context, requests io.Reader, replies io.Writer, hasProgram *atomic.Bool) error {
	in, out := bufio.NewReader(requests), json.NewEncoder(replies)
	for {
		// This takes all that the parent has sent, as child.Attach asks.
		line, err := in.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		var r Request
		if err := json.Unmarshal(line, &r); err != nil {
			return err
		}
		if r.Job != nil && r.Job.Program != nil {
			hasProgram.Store(true)
		}
		if err := out.Encode(s.Ask(ctx, r)); err != nil {
			return err
		}
	}
}
