// Package clock reads the most precise clock that the system has, and finds how
// coarse it is.
package clock

import "time"

// A Clock returns the time since some fixed moment.
type Clock func() time.Duration

// tickTrials is how many steps of a clock Tick looks at. A step can seem longer
// than it is, if the process is interrupted, and never shorter.
const tickTrials = 5

// Tick returns the least step that the clock is seen to take. For a fine clock
// that is the time that reading it takes.
func (now Clock) Tick() time.Duration {
	var least time.Duration
	for range tickTrials {
		begun := now()
		next := now()
		for next == begun {
			next = now()
		}
		if step := next - begun; least == 0 || step < least {
			least = step
		}
	}
	return least
}
