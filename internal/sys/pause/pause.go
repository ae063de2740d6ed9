// Package pause tells whether this process was suspended during a span of
// time, which makes the span's length say nothing about the work done in it.
//
// It looks for two signs. The signal SIGCONT follows a stop of any length, where there is
// such a signal. A gap in a slow heartbeat shows a container or a virtual
// machine that was frozen, of which no signal tells.
package pause

import (
	"os"
	"os/signal"
	"sync"
	"time"
)

// Retakes is how often a measurement that was suspended is taken again. There
// must be a bound, since a machine that is starved looks frozen every time.
const Retakes = 3

// Retake takes a measurement, and takes it again if it reports that it was
// suspended, at most [Retakes] times.
func Retake(measure func() (suspended bool, err error)) error {
	for retakes := 0; ; retakes++ {
		if suspended, err := measure(); err != nil || !suspended || retakes == Retakes {
			return err
		}
	}
}

const (
	// beat is rare enough not to disturb timed code.
	beat = 100 * time.Millisecond
	// longestGap is the most between two beats of a process that is only busy.
	longestGap = 600 * time.Millisecond

	// A span of settleFrom or more waits for a SIGCONT that is on its way, for a
	// part of its own length, and at most for longestSettle.
	settleFrom    = 50 * time.Millisecond
	settleParts   = 50
	longestSettle = 20 * time.Millisecond
)

// A detector counts the pauses that it has seen.
type detector struct {
	mu        sync.Mutex
	continued chan os.Signal
	lastBeat  time.Time
	pauses    int
}

var watch = sync.OnceValue(func() *detector {
	w := &detector{continued: make(chan os.Signal, 1), lastBeat: time.Now()}
	notifyContinue(w.continued)
	go func() {
		for range time.Tick(beat) {
			w.count(time.Now())
		}
	}()
	return w
})

// count records a heartbeat, and returns the pauses so far. The first goroutine to
// call it after a pause counts the gap, so it does not matter which one wakes first.
func (w *detector) count(now time.Time) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	select {
	case <-w.continued:
		w.pauses++
	default:
	}
	if now.Sub(w.lastBeat) > longestGap {
		w.pauses++
	}
	if now.After(w.lastBeat) {
		w.lastBeat = now
	}
	return w.pauses
}

// A Span is a stretch of time that has begun.
type Span struct {
	begun  time.Time
	pauses int
}

// Begin begins a span. Call it before starting the clock.
func Begin() Span {
	now := time.Now()
	return Span{now, watch().count(now)}
}

// Suspended reports whether the process has been suspended since the span
// began. Call it after stopping the clock, from any goroutine: a timer that
// fires on waking gets the right answer too.
func (s Span) Suspended() bool {
	w := watch()
	if elapsed := time.Since(s.begun); elapsed >= settleFrom {
		time.Sleep(min(elapsed/settleParts, longestSettle))
	}

	// Stop returns only once the signals that the runtime holds are delivered.
	flush := make(chan os.Signal, 1)
	notifyContinue(flush)
	signal.Stop(flush)
	return w.count(time.Now()) != s.pauses
}
