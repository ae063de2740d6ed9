package program

import (
	"context"
	"math"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/jugbench/jugbench/internal/sys/host"
)

// residentAtExit returns the peak of a program that has ended, given the most
// that its tree was seen to hold. The system's own figure, ru_maxrss, starts at
// our peak, so below that the true peak may have been missed, and it is NaN.
func residentAtExit(state *os.ProcessState, seen float64) float64 {
	ours := host.PeakResident() + 1<<20
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		if peak := max(seen, 1024*float64(usage.Maxrss)); peak > ours {
			return peak
		}
	}
	return math.NaN()
}

// traceResident stops each of a program's processes as it exits, to read the
// tree's memory then. It returns NaN where tracing is not allowed.
func traceResident(ctx context.Context, cmd *exec.Cmd) float64 {
	peak := make(chan float64)
	onLastUseOfThread(func() { peak <- trace(ctx, cmd) })
	bytes := <-peak
	if cmd.Process != nil {
		sweep(cmd.Process)
		_ = cmd.Process.Release() // trace has waited for it.
	}
	return bytes
}

// onLastUseOfThread starts f on a thread that ends with it, which kills
// whatever f still traces.
func onLastUseOfThread(f func()) {
	locked := make(chan struct{})
	go func() {
		runtime.LockOSThread()
		if unix.Gettid() == os.Getpid() { // The main thread never ends. While we hold it, f gets another.
			onLastUseOfThread(f)
			runtime.UnlockOSThread()
			close(locked)
			return
		}
		close(locked)
		f()
	}()
	<-locked
}

const traceOptions = unix.PTRACE_O_TRACEEXIT | unix.PTRACE_O_EXITKILL |
	unix.PTRACE_O_TRACEFORK | unix.PTRACE_O_TRACEVFORK | unix.PTRACE_O_TRACECLONE

// trace returns when the program's first process has ended. A request that
// fails means that its process is gone.
func trace(ctx context.Context, cmd *exec.Cmd) float64 {
	cmd.SysProcAttr = &syscall.SysProcAttr{Ptrace: true}
	if start(cmd) != nil {
		return math.NaN()
	}
	defer context.AfterFunc(ctx, func() { kill(cmd.Process) })()
	var peak float64
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, unix.WALL|unix.WNOTHREAD, nil)
		switch {
		case err != nil || pid == cmd.Process.Pid && !status.Stopped():
			if peak == 0 || ctx.Err() != nil {
				return math.NaN()
			}
			return peak
		case !status.Stopped():
			continue
		case status.TrapCause() == unix.PTRACE_EVENT_EXIT:
			// The thread's own entry has the peak even if its process's first thread is gone.
			peak = max(peak, treeResident(), readStatus(pid).peak)
		}
		signal := status.StopSignal()
		if signal == syscall.SIGTRAP || signal == syscall.SIGSTOP { // These come of tracing.
			_ = syscall.PtraceSetOptions(pid, traceOptions)
			signal = 0
		}
		_ = syscall.PtraceCont(pid, int(signal))
	}
}
