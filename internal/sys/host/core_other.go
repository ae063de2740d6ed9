//go:build !linux

package host

// Core returns 0, since only Linux says which core the caller is running on.
func Core() int { return 0 }

// MoveToCore does nothing here.
func MoveToCore(int) {}
