package program

import (
	"os"
	"os/exec"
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

// A status is what /proc says of a process. The status of a process that is gone is zero.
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
