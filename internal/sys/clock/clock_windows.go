package clock

import (
	"math/bits"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// The clock of package time can tick as slowly as every 15.6 ms here.
var (
	kernel  = windows.NewLazySystemDLL("kernel32.dll")
	counter = kernel.NewProc("QueryPerformanceCounter")
	rate    = sync.OnceValue(func() uint64 { return query(kernel.NewProc("QueryPerformanceFrequency")) })
)

func query(proc *windows.LazyProc) (value uint64) {
	// SyscallN, unlike proc.Call, allocates nothing.
	_, _, _ = syscall.SyscallN(proc.Addr(), uintptr(unsafe.Pointer(&value))) // Neither call can fail since Windows XP.
	return value
}

// Now is the system's precise [Clock].
func Now() time.Duration {
	high, low := bits.Mul64(query(counter), uint64(time.Second))
	ns, _ := bits.Div64(high, low, rate())
	return time.Duration(ns)
}
