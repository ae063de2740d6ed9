//go:build unix

package child

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// takeStdout moves standard output to another descriptor, and puts the null
// device in its place. A write to a dead parent is then an error, where on
// descriptor 1 it would end the process before it had cleaned up.
func takeStdout() (*os.File, error) {
	fd, err := unix.FcntlInt(uintptr(unix.Stdout), unix.F_DUPFD_CLOEXEC, unix.Stderr+1)
	if err != nil {
		return nil, err
	}
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = null.Close() }() // Its copy stays open.
	return os.NewFile(uintptr(fd), "parent"), unix.Dup2(int(null.Fd()), unix.Stdout)
}
