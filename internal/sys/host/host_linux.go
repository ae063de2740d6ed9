package host

import (
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// A ProcFile is the text of a file in /proc, whose lines are "key: value".
type ProcFile string

// ReadProc reads a file such as "self/status". One that cannot be read, as
// when its process is gone, has no fields.
func ReadProc(name string) ProcFile {
	text, _ := os.ReadFile("/proc/" + name)
	return ProcFile(text)
}

// Field returns the value of the first line with a key, or "".
func (f ProcFile) Field(key string) string {
	for line := range strings.Lines(string(f)) {
		if k, v, ok := strings.Cut(line, ":"); ok && strings.TrimSpace(k) == key {
			return strings.TrimSpace(v)
		}
	}
	return ""
}

// Bytes returns a field that is in kB, or absent if the file does not have it.
func (f ProcFile) Bytes(key string, absent float64) float64 {
	n, err := strconv.ParseFloat(strings.TrimSuffix(f.Field(key), " kB"), 64)
	if err != nil {
		return absent
	}
	return 1024 * n
}

// CPU returns the name of the processor, or "".
func CPU() string { return processorName(ReadProc("cpuinfo")) }

// processorName reads /proc/cpuinfo, which has a paragraph for each core. An ARM core
// has no name there, or one that all of them share, so it is known by the numbers
// of its maker and its design. One processor may have cores of several designs.
func processorName(cpuinfo ProcFile) string {
	var designs []string
	for paragraph := range strings.SplitSeq(string(cpuinfo), "\n\n") {
		core := ProcFile(paragraph)
		if part := core.Field("CPU part"); part != "" {
			designs = append(designs, "implementer "+core.Field("CPU implementer")+" part "+part)
		}
	}
	if designs == nil {
		return cpuinfo.Field("model name")
	}
	slices.Sort(designs)
	return "ARM " + strings.Join(slices.Compact(designs), " and ")
}

// arena is the step in which the runtime takes address space. To align one, it
// may ask for another.
const arena = 64 << 20

func memoryBounds() []bound {
	bounds := append(containerBounds(os.DirFS("/")), bound{name: "the machine", free: ReadProc("meminfo").Bytes("MemTotal", math.NaN())})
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
			free := float64(limit.Cur) - ReadProc("self/status").Bytes(u.mapped, math.NaN()) - u.slack
			bounds = append(bounds, bound{name: u.name, free: free, mapped: true})
		}
	}
	return bounds
}

// PeakResident returns the peak resident bytes of this process, or NaN.
// It reads VmHWM, because ru_maxrss starts at the parent's peak.
func PeakResident() float64 { return ReadProc("self/status").Bytes("VmHWM", math.NaN()) }
