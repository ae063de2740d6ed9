package run

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// lock reports false if another process holds the file. A lock here bars readers
// too, so it is on a byte that the file will never reach.
func lock(f *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(f.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: math.MaxInt32})
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
