package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/child"
)

// A Worker answers requests. It is a [Process], or in tests a [Session].
type Worker interface {
	Ask(context.Context, Request) Reply
	Close()
}

// Close does nothing: a session holds no process.
func (s *Session) Close() {}

// A Process is the parent's end of a worker.
type Process struct {
	child *child.Process
	in    *json.Decoder
}

// Start starts a worker of a build of the command, or of this one if that is "".
func Start(ctx context.Context, build string) (Worker, error) {
	c, err := child.Start(ctx, build, Command)
	if err != nil {
		return nil, err
	}
	return &Process{c, json.NewDecoder(c)}, nil
}

// Ask sends a request and waits for the reply. A worker that ends without one
// has crashed.
func (p *Process) Ask(ctx context.Context, r Request) Reply {
	_ = json.NewEncoder(p.child).Encode(r) // If the worker is gone, its last words or its exit say why.
	var reply Reply
	if p.in.Decode(&reply) == nil {
		return reply
	}
	err := p.child.Close()
	if ctx.Err() != nil {
		return Reply{Error: ctx.Err().Error()}
	}
	if err == nil {
		err = errors.New("the process ended with no answer (exit status 0)")
	}
	f := &Failure{Status: record.Crashed, Detail: record.Detail{Cause: fmt.Sprintf("%.200s", err)}}
	if outOfMemory(err) {
		f.Status = record.Memory
	}
	return Reply{Failure: f}
}

// outOfMemory knows the last words of the Go runtime, and the kernel's killer.
func outOfMemory(err error) bool {
	words := err.Error()
	return strings.Contains(words, "out of memory") || strings.Contains(words, "stack overflow") || strings.HasSuffix(words, "(signal: killed)")
}

// Close stops the worker. How it ends no longer matters.
func (p *Process) Close() { _ = p.child.Close() }

// greetingLimit is the time that a build gets to say hello.
const greetingLimit = 10 * time.Second

// Handshake returns what a build says of itself, or why it cannot take turns.
func Handshake(ctx context.Context, build string) (*Hello, error) {
	limited, cancel := context.WithTimeout(ctx, greetingLimit)
	defer cancel()
	p, err := Start(limited, build)
	if err != nil {
		return nil, fmt.Errorf("it cannot be run: %w", err)
	}
	defer p.Close()
	switch reply := p.Ask(limited, Request{Step: Greet}); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, fmt.Errorf("it gave no answer within %v, so it is no build of this command", greetingLimit)
	case reply.Failure != nil:
		return nil, fmt.Errorf("it is no build of this command, or one from before diff --live: %w", reply.Failure)
	case reply.Hello == nil:
		return nil, errors.New("it does not say what it is, so it is no build of this command")
	case reply.Hello.Protocol != Protocol:
		return nil, fmt.Errorf("it measures by version %d of the method, and this build by version %d; measure again with two builds of the same version", reply.Hello.Protocol, Protocol)
	default:
		return reply.Hello, nil
	}
}
