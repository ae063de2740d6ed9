//go:build !unix

package program

import (
	"os"
	"os/exec"
)

func start(cmd *exec.Cmd) error { return cmd.Start() }

// kill ignores a failure, which means that the process is gone.
func kill(p *os.Process) { _ = p.Kill() }

// sweep finds nothing: there are no process groups here.
func sweep(*os.Process) bool { return false }
