package host

import (
	"math"
	"os"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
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

// CPU returns the name of the processor, or "".
func CPU() string { return field("/proc/cpuinfo", "model name") }

// arena is the step in which the runtime takes address space. To align one, it
// may ask for another.
const arena = 64 << 20

func memoryBounds() []bound {
	bounds := append(containerBounds(os.DirFS("/")), bound{name: "the machine", free: kilobytes("/proc/meminfo", "MemTotal")})
	for _, u := range []struct {
		name, mapped string
		resource     int
		slack        float64
	}{
		{"ulimit -v", "VmSize", unix.RLIMIT_AS, 2 * arena},
		{"ulimit -d", "VmData", unix.RLIMIT_DATA, 0},
	} {
		var limit unix.Rlimit
		if unix.Getrlimit(u.resource, &limit) == nil && limit.Cur != unix.RLIM_INFINITY {
			runtime.GC() // It starts the collector's threads, whose stacks count too.
			free := float64(limit.Cur) - kilobytes("/proc/self/status", u.mapped) - u.slack
			bounds = append(bounds, bound{name: u.name, free: free, mapped: true})
		}
	}
	return bounds
}

// PeakResident returns the peak resident bytes of this process, or NaN.
// It reads VmHWM, because ru_maxrss starts at the parent's peak.
func PeakResident() float64 { return kilobytes("/proc/self/status", "VmHWM") }
