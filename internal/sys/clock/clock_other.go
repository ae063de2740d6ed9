//go:build !windows

package clock

import "time"

var origin = time.Now()

// Now is the system's precise [Clock].
func Now() time.Duration { return time.Since(origin) }
