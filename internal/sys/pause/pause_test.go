package pause

import (
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/tuning"
)

func TestAGapInTheBeatsIsAPause(t *testing.T) {
	now := time.Now()
	w := detector{lastBeat: now}
	for i, step := range []struct {
		gap  time.Duration
		want int
	}{{beat, 0}, {longestGap, 0}, {3 * time.Second, 1}, {0, 1}, {beat, 1}, {time.Hour, 2}} {
		now = now.Add(step.gap)
		if got := w.count(now); got != step.want {
			t.Errorf("beat %d: got %d pauses, want %d", i, got, step.want)
		}
	}
}

func BenchmarkSpan(b *testing.B) {
	tuning.Only(b)
	for b.Loop() {
		Begin().Suspended()
	}
}
