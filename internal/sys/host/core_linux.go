package host

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Core returns the number of the processor core that the caller is running on.
func Core() int {
	var core uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0) // If it fails, any core will do.
	return int(core)
}

// MoveToCore moves the caller's thread to a core, if it may run there. The thread is
// not tied to it, so the system can still move it away from other work.
func MoveToCore(core int) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed, only unix.CPUSet
	only.Set(core)
	if Core() != core && unix.SchedGetaffinity(0, &allowed) == nil && unix.SchedSetaffinity(0, &only) == nil {
		_ = unix.SchedSetaffinity(0, &allowed) // These cores were allowed a moment ago.
	}
}
