//go:build unix

package pause

import (
	"os"
	"os/signal"
	"syscall"
)

func notifyContinue(c chan<- os.Signal) { signal.Notify(c, syscall.SIGCONT) }
