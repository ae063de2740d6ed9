//go:build !linux && !darwin

package program

import "os"

// raiseStack changes nothing, and returns 0 for a size that is not known. On
// Windows a program's stack is fixed when it is linked.
func raiseStack(int64) (got int64, restore func()) { return 0, func() {} }

// mayBeOverflow reports whether a process ended with Windows' code for a full stack.
func mayBeOverflow(state *os.ProcessState) bool {
	const statusStackOverflow = 0xC00000FD
	return uint32(state.ExitCode()) == statusStackOverflow
}
