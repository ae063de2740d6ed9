package host

import (
	"io/fs"
	"math"
	"path"
	"runtime"
	"runtime/metrics"
	"strconv"
	"strings"
	"sync"
)

// A MemoryBudget is the most memory that a solver can be promised.
type MemoryBudget struct {
	Bytes int64
	// Bound names what allows no more, such as "ulimit -v". It is "" if nothing
	// is known, and then Bytes is the largest int64.
	Bound string
	// mapped is set if the bound counts address space, used or not.
	mapped bool
}

// LimitThreads keeps the process to two processors under ulimit. The C library maps
// about 72 MiB for each thread, which would come out of the budget.
func (b MemoryBudget) LimitThreads() {
	const fewThreads = 2
	if b.mapped && runtime.GOMAXPROCS(0) > fewThreads {
		runtime.GOMAXPROCS(fewThreads)
	}
}

// Next returns the budget for the next of many puzzles. Address space is never
// given back, so under ulimit a solver must fit either into what the heap has
// not yet taken, or into what earlier solvers left of it, which may be in two
// pieces.
func (b MemoryBudget) Next() int64 {
	if !b.mapped {
		return b.Bytes
	}
	heap := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(heap)
	objects := int64(heap[0].Value.Uint64())
	taken := objects + int64(heap[1].Value.Uint64()+heap[2].Value.Uint64())
	if taken <= budgetStep {
		return b.Bytes
	}
	if objects > budgetStep {
		runtime.GC()
	}
	return min(b.Bytes, max(b.Bytes-taken, taken/2))
}

// Memory returns the least budget that the machine, the container and ulimit
// leave, as it was at the first call. It is known on Linux only.
//
// No budget helps under a very low ulimit -v. The Go runtime and the C library
// reserve address space that they never use, and may abort at random with less
// than 2 200 000 KiB on two processors, or about 2 500 000 KiB on sixteen.
// ulimit -d has no such floor.
var Memory = sync.OnceValue(func() MemoryBudget { return budgetWithin(memoryBounds()) })

// A bound is the bytes that something still allows this process.
type bound struct {
	name   string
	free   float64
	mapped bool
}

const (
	// The runtime needs a share of the heap for its own tables and for garbage,
	// and a reserve for threads and for the program itself.
	runtimeShare   = 1.0 / 16
	runtimeReserve = 32 << 20
	// budgetStep keeps the budget the same from one start to the next.
	budgetStep  = 16 << 20
	leastBudget = 8 << 20
)

func budgetWithin(bounds []bound) MemoryBudget {
	least := bound{free: math.MaxInt64}
	for _, b := range bounds {
		if b.free < least.free {
			least = b
		}
	}
	if least.name == "" {
		return MemoryBudget{Bytes: math.MaxInt64}
	}
	usable := int64(least.free*(1-runtimeShare)) - runtimeReserve
	return MemoryBudget{Bytes: max(leastBudget, usable/budgetStep*budgetStep), Bound: least.name, mapped: least.mapped}
}

// A hierarchy is where one version of control groups keeps its figures.
type hierarchy struct {
	mount, limitFile string
	// heldKey is the line of memory.stat with what cannot be dropped as a cache can.
	heldKey string
}

var (
	cgroup1 = hierarchy{"sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"}
	cgroup2 = hierarchy{"sys/fs/cgroup", "memory.max", "anon"}
)

// noLimit is less than the huge number by which version 1 says "none".
const noLimit = 1 << 60

// containerBounds returns what is free in this process's control group, and in
// each group above it. Inside a container the group's own path may not exist,
// and then the top folder is that group.
func containerBounds(root fs.FS) (bounds []bound) {
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // Without it there are none.
	for line := range strings.Lines(string(groups)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		h := cgroup2
		if strings.Contains(","+controllers+",", ",memory,") {
			h = cgroup1
		} else if controllers != "" {
			continue
		}
		for group = path.Join("/", group); ; group = path.Dir(group) {
			if free, ok := h.free(root, group); ok {
				bounds = append(bounds, bound{name: "the container", free: free})
			}
			if group == "/" {
				break
			}
		}
	}
	return bounds
}

// free reports false if the group sets no limit.
func (h hierarchy) free(root fs.FS, group string) (float64, bool) {
	text, _ := fs.ReadFile(root, path.Join(h.mount, group, h.limitFile)) // A missing file gives no number, and so no limit.
	limit, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	if err != nil || limit >= noLimit {
		return 0, false
	}
	stat, _ := fs.ReadFile(root, path.Join(h.mount, group, "memory.stat"))
	for line := range strings.Lines(string(stat)) {
		if value, ok := strings.CutPrefix(line, h.heldKey+" "); ok {
			held, _ := strconv.ParseFloat(strings.TrimSpace(value), 64) // 0 if it is no number
			return limit - held, true
		}
	}
	return limit, true
}
