package cli

import (
	"context"
	"sync/atomic"
	"time"
)

// epoch lets a stopwatch read the monotonic clock alone, which takes half the
// time of time.Now.
var epoch = time.Now()

// A stopwatch is the context of one puzzle. It acts as context.WithTimeout
// does, but a timer costs more than most puzzles do, so it has none until a
// solver asks for Done or the time is up.
type stopwatch struct {
	limit *timeLimit
	begun time.Duration // since epoch
	timer atomic.Pointer[timer]
}

// A timeLimit is the command's context, and the time for each puzzle.
type timeLimit struct {
	context.Context
	limit time.Duration
	// spare are stopwatches not yet used. None is used twice, since a solver may
	// keep its context, but they are allocated many at a time.
	spare []stopwatch
}

type timer struct {
	context.Context
	cancel context.CancelFunc
}

// stopped is the timer of a stopwatch that was stopped before it needed one.
var stopped = func() *timer {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return &timer{ctx, cancel}
}()

func (l *timeLimit) start() *stopwatch {
	const atOnce = 256
	if len(l.spare) == 0 {
		l.spare = make([]stopwatch, atOnce)
	}
	s := &l.spare[0]
	l.spare = l.spare[1:]
	s.limit, s.begun = l, time.Since(epoch)
	return s
}

// stop cancels the context, which ends whatever the solver left waiting on it.
func (s *stopwatch) stop() {
	if !s.timer.CompareAndSwap(nil, stopped) {
		s.timer.Load().cancel()
	}
}

// timed returns the real context. Once it is set it never changes, so Done and
// Err agree.
func (s *stopwatch) timed() context.Context {
	if s.timer.Load() == nil {
		deadline, _ := s.Deadline()
		ctx, cancel := context.WithDeadline(s.limit.Context, deadline)
		if !s.timer.CompareAndSwap(nil, &timer{ctx, cancel}) {
			cancel()
		}
	}
	return s.timer.Load().Context
}

func (s *stopwatch) Deadline() (time.Time, bool) {
	own := epoch.Add(s.begun).Add(s.limit.limit)
	if outer, ok := s.limit.Deadline(); ok && outer.Before(own) {
		return outer, true
	}
	return own, true
}

func (s *stopwatch) Done() <-chan struct{} { return s.timed().Done() }

func (s *stopwatch) Err() error {
	if s.timer.Load() == nil && s.limit.Err() == nil && time.Since(epoch)-s.begun < s.limit.limit {
		return nil
	}
	return s.timed().Err()
}

func (s *stopwatch) Value(key any) any {
	if t := s.timer.Load(); t != nil && t != stopped {
		return t.Value(key)
	}
	return s.limit.Value(key)
}
