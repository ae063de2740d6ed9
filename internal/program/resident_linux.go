package program

import (
	"context"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/jugbench/jugbench/internal/sys/host"
)

// share returns a process's resident bytes, with each page divided among the
// processes that have it. Asking is slow, since the kernel visits every page.
func share(pid int, s status) float64 {
	return host.ReadProc(strconv.Itoa(pid)+"/smaps_rollup").Bytes("Pss", s.resident)
}

// A census remembers which processes belong to a program, so that a look at
// the tree reads only those and the new ones. It serves one program at a time.
type census struct {
	taken  time.Time
	member map[int]bool
}

var lastCensus census

// censusLife is too short for the system to go round its process IDs.
const censusLife = time.Second

// members returns the processes of the running program. They are our
// descendants, since its orphans become our children.
func (c *census) members() (pids []int) {
	known := c.member
	if time.Since(c.taken) > censusLife || known == nil {
		known = map[int]bool{}
	}
	var belongs func(pid int) bool
	belongs = func(pid int) bool {
		if member, ok := known[pid]; ok {
			return member
		}
		known[pid] = false // ends the climb if the IDs form a ring
		parent := readStatus(pid).parent
		if parent == os.Getpid() {
			_, before := inherited()[pid]
			known[pid] = !before
		} else if parent > 0 {
			known[pid] = belongs(parent)
		}
		return known[pid]
	}
	c.taken, c.member = time.Now(), map[int]bool{}
	for _, pid := range processes() {
		c.member[pid] = belongs(pid)
		if c.member[pid] {
			pids = append(pids, pid)
		}
	}
	return pids
}

// sharedWorthFinding is the most memory, beside that of the largest process,
// that is added up without asking how much of it is counted twice.
const sharedWorthFinding = 16 << 20

// treeResident returns the bytes that the running program is known to have
// held at once: what its processes hold now, or the peak of one of them.
func treeResident() float64 {
	tree := map[int]status{}
	for _, pid := range lastCensus.members() {
		tree[pid] = readStatus(pid)
	}
	var sum, largest, peak float64
	for pid, s := range tree {
		// Between vfork and exec, a child shows the memory of its blocked parent.
		if parent := tree[s.parent]; parent.state == blocked && parent.mapped == s.mapped {
			delete(tree, pid)
			continue
		}
		sum += s.resident
		largest, peak = max(largest, s.resident), max(peak, s.peak)
	}
	if sum-largest > sharedWorthFinding {
		sum = 0
		for pid, s := range tree {
			sum += share(pid, s)
		}
	}
	return max(sum, peak)
}

// residentAtExit returns the peak of a program that has ended, given the most
// that its tree was seen to hold. The system's own figure, ru_maxrss, starts at
// our peak, so a lower peak may have been missed, and the result is then NaN.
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
