package program

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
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
