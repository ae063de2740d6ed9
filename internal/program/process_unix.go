//go:build unix && !linux

package program

import (
	"os"
	"os/exec"
	"syscall"
)

func start(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd.Start()
}

// kill ignores a failure, which means that the group is gone.
func kill(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }

// sweep stops what is left of the process's group, and reports whether
// anything was.
func sweep(p *os.Process) bool { return syscall.Kill(-p.Pid, syscall.SIGKILL) == nil }
