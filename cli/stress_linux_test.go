package cli

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func waitUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	for end := time.Now().Add(20 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// startStress starts stress, in a group of its own, on a script whose child
// waits. It returns once that child runs, with the folder for scratch folders.
func startStress(t *testing.T, prefix ...string) (stress *exec.Cmd, child int, scratch string) {
	t.Helper()
	dir, scratch := t.TempDir(), t.TempDir()
	args := append(prefix, "compare", "stress", "--format", "boj14867", "--time-limit", "1m", "--",
		"sh", "-c", "read p; [ ! -e child ] || exit 1; sleep 0.1; sleep 60 & echo $! > child; wait")
	stress = exec.Command(args[0], args[1:]...)
	stress.Dir, stress.Env = dir, append(os.Environ(), "TMPDIR="+scratch)
	stress.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := stress.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = stress.Process.Kill(), stress.Wait() })
	waitUntil(t, "the script's child runs", func() bool {
		text, _ := os.ReadFile(filepath.Join(dir, "child"))
		child, _ = strconv.Atoi(strings.TrimSpace(string(text)))
		return child > 0
	})
	return stress, child, scratch
}

func TestStressCleansUpHoweverItEnds(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGHUP, syscall.SIGKILL, syscall.SIGINT, syscall.SIGTERM} {
		t.Run(sig.String(), func(t *testing.T) {
			if signal.Ignored(sig) {
				t.Skip("the signal is ignored here")
			}
			stress, child, scratch := startStress(t)
			if err := syscall.Kill(-stress.Process.Pid, sig); err != nil {
				t.Fatal(err)
			}
			waitUntil(t, "the child and the folder are gone", func() bool {
				left, err := os.ReadDir(scratch)
				return err == nil && len(left) == 0 && syscall.Kill(child, 0) != nil
			})
		})
	}
}

func TestStressOutlivesAHangUpUnderNohup(t *testing.T) {
	stress, child, _ := startStress(t, "nohup")
	group, err := syscall.Getpgid(child)
	if err != nil {
		t.Fatal(err)
	}
	if err := syscall.Kill(-stress.Process.Pid, syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Kill(-group, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}

	// It lives to give its verdict on the killed program.
	if err := stress.Wait(); stress.ProcessState.ExitCode() != int(exitNo) {
		t.Errorf("got %v", err)
	}
}
