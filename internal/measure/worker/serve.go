package worker

import (
	"encoding/json"
	"errors"
	"io"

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
	in, out := json.NewDecoder(requests), json.NewEncoder(replies)

	// The solver runs aside, since it may never return.
	done, program := make(chan error, 1), make(chan struct{}, 1)
	go func() {
		for {
			var r Request
			err := in.Decode(&r)
			if r.Job != nil && r.Job.Program != nil && len(program) == 0 {
				program <- struct{}{}
			}
			if err == nil {
				err = out.Encode(s.Ask(ctx, r))
			}
			if err != nil {
				done <- err
				return
			}
		}
	}()
	select {
	case f := <-s.guard.broken:
		return json.NewEncoder(replies).Encode(Reply{Failure: f})
	case err := <-done:
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	case <-ctx.Done():
		if len(program) > 0 {
			return <-done // by when the program is stopped, and its folder removed
		}
		return nil
	}
}
