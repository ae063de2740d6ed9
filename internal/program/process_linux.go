package program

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

	"github.com/jugbench/jugbench/internal/sys/host"
)

// Failed signals are ignored throughout: they mean that the process is gone.

// inherited makes a program's orphans our children, however they detach. It
// returns the children that we had before, which are none of its doing.
var inherited = sync.OnceValue(func() map[int]bool {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // Without it, the group is still killed.
	return children()
})

func start(cmd *exec.Cmd) error {
	inherited()
	if cmd.SysProcAttr == nil {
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
	for _, pid := range processes() {
		if s := readStatus(pid); s.parent == os.Getpid() {
			running[pid] = s.state != zombie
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

// countProcessorTime starts to count for the next program. The function that it returns
// is called after [sweep], and so includes the processes that a script had started: the
// system adds a process's time to ours when that process, or its parent, is waited for.
func countProcessorTime() func(*os.ProcessState) time.Duration {
	ofChildren := func() time.Duration {
		var usage unix.Rusage
		_ = unix.Getrusage(unix.RUSAGE_CHILDREN, &usage) // It fails only for a bad argument.
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := ofChildren()
	return func(*os.ProcessState) time.Duration { return ofChildren() - before }
}

// neverRead reports whether a program is known not to have read its input. The
// file's offset cannot tell, since a program may open /dev/stdin anew or map it.
// The access time can, unless the file system keeps none, which a read of ours shows.
func neverRead(input *os.File) bool {
	untouched := func() bool {
		var stat unix.Stat_t
		return unix.Fstat(int(input.Fd()), &stat) == nil && notAccessed.Equal(time.Unix(stat.Atim.Unix()))
	}
	before := untouched()
	_, err := input.ReadAt(make([]byte, 1), 0)
	return before && err == nil && !untouched()
}

// processes lists every process. If /proc cannot be read, there are none.
func processes() (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// A status is what /proc says of a process. It is zero if that is gone.
type status struct {
	parent                 int
	state                  string
	mapped, resident, peak float64 // bytes
}

// The states that matter here.
const (
	zombie  = "Z"
	blocked = "D"
)

func readStatus(pid int) status {
	file := host.ReadProc(strconv.Itoa(pid) + "/status")
	s := status{mapped: file.Bytes("VmSize", 0), resident: file.Bytes("VmRSS", 0), peak: file.Bytes("VmHWM", 0)}
	s.parent, _ = strconv.Atoi(file.Field("PPid"))
	s.state, _, _ = strings.Cut(file.Field("State"), " ")
	return s
}

// share returns a process's resident bytes, with each page divided among the
// processes that have it. It is dear, since the kernel visits every page.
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
