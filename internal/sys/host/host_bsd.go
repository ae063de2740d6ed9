//go:build !linux && !windows

package host

import (
	"os/exec"
	"strings"
)

// CPU returns the name of the processor, or "".
func CPU() string {
	out, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output() // empty if it fails
	return strings.TrimSpace(string(out))
}
