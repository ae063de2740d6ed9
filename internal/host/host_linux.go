package host

import (
	"math"
	"os"
	"strconv"
	"strings"
)

// field returns the value of the first "key: value" line of a file in /proc.
func field(path, key string) string {
	text, _ := os.ReadFile(path) // A file that cannot be read has no fields.
	for line := range strings.Lines(string(text)) {
		if k, v, ok := strings.Cut(line, ":"); ok && strings.TrimSpace(k) == key {
			return strings.TrimSpace(v)
		}
	}
	return ""
}

func kilobytes(path, key string) float64 {
	n, err := strconv.ParseFloat(strings.TrimSuffix(field(path, key), " kB"), 64)
	if err != nil {
		return math.NaN()
	}
	return 1024 * n
}

func cpuName() string { return field("/proc/cpuinfo", "model name") }

// Memory returns the machine's memory in bytes, or NaN.
func Memory() float64 { return kilobytes("/proc/meminfo", "MemTotal") }

// PeakResident returns the peak resident bytes of a running process, or NaN.
// It reads VmHWM, because ru_maxrss starts at the parent's peak.
func PeakResident(pid int) float64 { return kilobytes("/proc/"+strconv.Itoa(pid)+"/status", "VmHWM") }
