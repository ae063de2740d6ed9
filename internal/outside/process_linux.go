package outside

import (
	"context"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/jugbench/jugbench/internal/host"
)

// Failed signals are ignored throughout: they mean that the process is gone.

// inherited makes a program's orphans our children, however they detach. It
// returns the children that we had before, which are none of its doing.
var inherited = sync.OnceValue(func() map[int]bool {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // Without it, the group is still killed.
	return children()
})

func start(cmd *exec.Cmd) error {
	if inherited(); cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.Setpgid, cmd.SysProcAttr.Pdeathsig = true, syscall.SIGKILL
	return cmd.Start()
}

func kill(p *os.Process) { _, _ = syscall.Kill(-p.Pid, syscall.SIGKILL), p.Kill() }

// children says of each of our child processes whether it is still running.
func children() map[int]bool {
	if unix.Waitid(unix.P_ALL, 0, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil) != nil {
		return nil
	}
	running := map[int]bool{}
	entries, _ := os.ReadDir("/proc") // If it cannot be read, there are none to find.
	for _, e := range entries {
		pid, err := strconv.Atoi(e.Name())
		stat, _ := os.ReadFile("/proc/" + e.Name() + "/stat")
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if err == nil && len(fields) > 1 && fields[1] == strconv.Itoa(os.Getpid()) {
			running[pid] = fields[0] != "Z"
		}
	}
	return running
}

// sweep stops what an ended process left behind, and reports whether any of it
// was still running. Only one program may run at a time.
func sweep(p *os.Process) (left bool) {
	if len(children()) > len(inherited()) {
		time.Sleep(20 * time.Millisecond) // for a helper that is about to end
	}
	for again := true; again; {
		found := children()
		again = false
		_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
		for pid, running := range found {
			if _, ours := inherited()[pid]; !ours && syscall.Kill(pid, syscall.SIGKILL) == nil {
				_, _ = syscall.Wait4(pid, nil, 0, nil)
				left, again = left || running, true
			}
		}
	}
	return left
}

// residentAtExit trusts ru_maxrss only above our own peak, where it starts.
func residentAtExit(state *os.ProcessState) float64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		if peak := 1024 * float64(usage.Maxrss); peak > host.PeakResident(os.Getpid())+1<<20 {
			return peak
		}
	}
	return math.NaN()
}

// traceResident stops the process as it exits, to read its own peak. It
// returns NaN where tracing is not allowed.
func traceResident(ctx context.Context, cmd *exec.Cmd) float64 {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	peak := math.NaN()
	if cmd.SysProcAttr = (&syscall.SysProcAttr{Ptrace: true}); start(cmd) != nil {
		return peak
	}
	defer sweep(cmd.Process)
	defer context.AfterFunc(ctx, func() { kill(cmd.Process) })()
	for pid := cmd.Process.Pid; ; {
		var status syscall.WaitStatus
		if _, err := syscall.Wait4(pid, &status, 0, nil); err != nil || !status.Stopped() {
			return peak
		}
		signal := status.StopSignal()
		if status.TrapCause() == syscall.PTRACE_EVENT_EXIT {
			peak = host.PeakResident(pid)
		}
		if signal == syscall.SIGTRAP {
			_, signal = syscall.PtraceSetOptions(pid, syscall.PTRACE_O_TRACEEXIT), 0
		}
		_ = syscall.PtraceCont(pid, int(signal))
	}
}
