//go:build linux || darwin

package program

import (
	"math"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// raiseStack lets the programs that we start grow their stacks to that size, or
// as near it as the system allows, and returns the size that they get. They
// inherit the limit from us, so starting one costs nothing more.
func raiseStack(bytes int64) (got int64, restore func()) {
	var old unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_STACK, &old) != nil || old.Cur >= uint64(bytes) {
		return bytes, func() {}
	}
	want := uint64(bytes)
	if limited(unix.RLIMIT_AS) || limited(unix.RLIMIT_DATA) {
		// The C library maps a whole stack for each thread, unless it has no limit.
		want = unix.RLIM_INFINITY
	}
	raised := unix.Rlimit{Cur: min(want, old.Max), Max: old.Max}
	if unix.Setrlimit(unix.RLIMIT_STACK, &raised) != nil {
		return int64(old.Cur), func() {}
	}
	return int64(min(raised.Cur, math.MaxInt64)), func() {
		_ = unix.Setrlimit(unix.RLIMIT_STACK, &old) // Lowering is always allowed.
	}
}

func limited(resource int) bool {
	var limit unix.Rlimit
	return unix.Getrlimit(resource, &limit) == nil && limit.Cur != unix.RLIM_INFINITY
}

// mayBeOverflow reports whether a process ended as one does whose stack is
// full. A shell reports its child's signal as 128 more.
func mayBeOverflow(state *os.ProcessState) bool {
	const shellOffset = 128
	status, ok := state.Sys().(syscall.WaitStatus)
	return ok && (status.Signal() == syscall.SIGSEGV || status.ExitStatus() == shellOffset+int(syscall.SIGSEGV))
}
