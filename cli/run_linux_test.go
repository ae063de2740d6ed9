package cli

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/record"
)

// startRun starts a run in a group of its own, and waits for its first sample.
func startRun(t *testing.T, line string) (cmd *exec.Cmd, dir string) {
	dir = filepath.Join(t.TempDir(), "run")
	words := append(strings.Fields(line), "--out", dir)
	cmd = exec.Command(words[0], words[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	must(0, cmd.Start())
	waitUntil(t, "the first sample", func() bool {
		text, _ := os.ReadFile(filepath.Join(dir, record.FileName))
		return bytes.Contains(text, []byte("BenchmarkSolve"))
	})
	return cmd, dir
}

func wantAllOK(t *testing.T, cmd *exec.Cmd, dir string) {
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	for _, c := range must(record.Open(dir)).Cells {
		if c.Status != record.OK || len(c.Samples) != 3 || slices.ContainsFunc(c.Samples, func(s record.Sample) bool { return s.MaxNs > 1e9 }) {
			t.Errorf("got %+v", c)
		}
	}
}

// childrenOf returns the processes that a process has started.
func childrenOf(pid int) (children []int) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))) {
		text, _ := os.ReadFile(path) // The thread may have ended.
		for word := range strings.FieldsSeq(string(text)) {
			children = append(children, must(strconv.Atoi(word)))
		}
	}
	return children
}

// slowSolution writes a right hdu1495 solution that first sleeps so many seconds.
func slowSolution(t *testing.T, seconds float64) (path string) {
	path = filepath.Join(t.TempDir(), "solution")
	must(0, os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\nsleep %v\nexec contestant hdu1495 none\n", seconds), 0o700))
	return path
}

// suspend stops a run and its workers for a while, as Ctrl-Z and fg do.
func suspend(run *exec.Cmd, length time.Duration) {
	all := append(childrenOf(run.Process.Pid), run.Process.Pid)
	send := func(signal syscall.Signal) {
		for _, pid := range all {
			_ = syscall.Kill(pid, signal) // It may have ended.
		}
	}
	send(syscall.SIGSTOP)
	time.Sleep(length)
	send(syscall.SIGCONT)
}

func TestASuspendedSampleIsTakenAgain(t *testing.T) {
	t.Parallel()
	for name, line := range map[string]string{
		"a solver":  "faulty run --puzzle boj14867 --size 10000 --solver nap",
		"a program": "compare run --puzzle hdu1495 --size 10 --solver euclid --exec mine=" + slowSolution(t, 0.3),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd, dir := startRun(t, line+" --output count --time-limit 1s --rounds 3")
			time.Sleep(100 * time.Millisecond) // The next worker is then within a pass of 300 ms or more.
			suspend(cmd, 2*time.Second)
			wantAllOK(t, cmd, dir)
		})
	}
}

func TestARunOutlivesAHangUpUnderNohup(t *testing.T) {
	t.Parallel()
	cmd, dir := startRun(t, "nohup compare run --puzzle hdu1495 --size 10 --output count --solver euclid --rounds 3 --exec mine="+slowSolution(t, 0.05))
	for range 5 {
		for _, pid := range append(childrenOf(cmd.Process.Pid), -cmd.Process.Pid) {
			_ = syscall.Kill(pid, syscall.SIGHUP) // It may have ended.
		}
		time.Sleep(50 * time.Millisecond)
	}
	wantAllOK(t, cmd, dir)
}
