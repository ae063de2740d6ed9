//go:build !unix

package pause

import "os"

// notifyContinue does nothing: there is no such signal here.
func notifyContinue(chan<- os.Signal) {}
