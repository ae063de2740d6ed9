package host

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestTheContainerBoundsTheBudget(t *testing.T) {
	const gib = "1073741824\n"
	for name, c := range map[string]struct {
		files map[string]string
		want  MemoryBudget
	}{
		"version 2, limited above, with half held": {map[string]string{
			"proc/self/cgroup":             "0::/a/b\n",
			"sys/fs/cgroup/a/b/memory.max": "max\n",
			"sys/fs/cgroup/a/memory.max":   gib,
			"sys/fs/cgroup/a/memory.stat":  "anon_thp 1\nanon 536870912\nfile 400000000\n",
		}, MemoryBudget{Bytes: 448 << 20, Bound: "the container"}},
		"version 1, seen from inside": {map[string]string{
			"proc/self/cgroup":                           "5:cpu:/x\n4:blkio,memory:/docker/1f\n0::/\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": gib,
		}, MemoryBudget{Bytes: 928 << 20, Bound: "the container"}},
		"version 1, with no limit": {map[string]string{
			"proc/self/cgroup":                           "4:memory:/\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "9223372036854771712\n",
		}, MemoryBudget{Bytes: math.MaxInt64}},
		"too small for any solver": {map[string]string{
			"proc/self/cgroup":         "0::/\n",
			"sys/fs/cgroup/memory.max": "20000000\n",
		}, MemoryBudget{Bytes: leastBudget, Bound: "the container"}},
		"no control groups": {nil, MemoryBudget{Bytes: math.MaxInt64}},
	} {
		root := fstest.MapFS{}
		for path, text := range c.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := budgetWithin(append(containerBounds(root), bound{name: "unreadable", free: math.NaN()})); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
