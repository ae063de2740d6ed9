package clock

import (
	"testing"
	"time"
)

func TestTickOfACoarseClock(t *testing.T) {
	var elapsed time.Duration
	coarse := Clock(func() time.Duration {
		elapsed += 30 * time.Microsecond
		return elapsed.Truncate(time.Millisecond)
	})
	if got := coarse.Tick(); got != time.Millisecond {
		t.Errorf("got %v", got)
	}
}
