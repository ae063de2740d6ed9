//go:build unix

package pause

import (
	"os/exec"
	"testing"
	"time"
)

func TestATimerThatFiresOnWakingSeesTheStop(t *testing.T) {
	span, seen := Begin(), make(chan bool)
	if span.Suspended() {
		t.Fatal("suspended from the start")
	}

	// The stop is too short for the heartbeat, and ends after the timer is due.
	stopper := exec.Command("sh", "-c", "read go; kill -STOP $PPID; sleep 0.4; kill -CONT $PPID")
	goAhead, err := stopper.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := stopper.Start(); err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(380*time.Millisecond, func() { seen <- span.Suspended() })
	if err := goAhead.Close(); err != nil {
		t.Fatal(err)
	}
	if !<-seen {
		t.Error("the stop was missed")
	}
	if err := stopper.Wait(); err != nil {
		t.Fatal(err)
	}
	if Begin().Suspended() {
		t.Error("the stop counts against a later span")
	}
}
