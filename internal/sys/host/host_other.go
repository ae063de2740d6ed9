//go:build !linux

package host

import (
	"math"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// CPU returns the name of the processor, or "".
func CPU() string {
	if runtime.GOOS == "darwin" {
		out, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output() // empty if it fails
		return strings.TrimSpace(string(out))
	}
	return os.Getenv("PROCESSOR_IDENTIFIER")
}

func memoryBounds() []bound { return nil }

// PeakResident returns NaN: resident memory is measured on Linux only.
func PeakResident() float64 { return math.NaN() }
