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
		if c.Status != record.OK || len(c.Samples) != 3 || slices.ContainsFunc(c.Samples, func(s record.Sample) bool {
			return slices.ContainsFunc(s.Each.Ns, func(ns float64) bool { return ns > 1e9 })
		}) {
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

func TestASuspendedSampleIsTakenAgain(t *testing.T) {
	t.Parallel()
	cmd, dir := startRun(t, "faulty run --puzzle boj14867 --size 10000 --output count --solver nap --time-limit 1s --rounds 3")
	time.Sleep(100 * time.Millisecond) // The next worker is then within its pass of 320 ms.
	all := append(childrenOf(cmd.Process.Pid), cmd.Process.Pid)
	for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGCONT} {
		for _, pid := range all {
			_ = syscall.Kill(pid, signal) // It may have ended.
		}
		if signal == syscall.SIGSTOP {
			time.Sleep(2 * time.Second)
		}
	}
	wantAllOK(t, cmd, dir)
}

func TestARunOutlivesAHangUpUnderNohup(t *testing.T) {
	t.Parallel()
	script := filepath.Join(t.TempDir(), "solution")
	must(0, os.WriteFile(script, []byte("#!/bin/sh\nsleep 0.05\nexec contestant hdu1495 none\n"), 0o700))
	cmd, dir := startRun(t, "nohup compare run --puzzle hdu1495 --size 10 --output count --solver euclid --rounds 3 --exec mine="+script)
	for range 5 {
		for _, pid := range append(childrenOf(cmd.Process.Pid), -cmd.Process.Pid) {
			_ = syscall.Kill(pid, syscall.SIGHUP) // It may have ended.
		}
		time.Sleep(50 * time.Millisecond)
	}
	wantAllOK(t, cmd, dir)
}
