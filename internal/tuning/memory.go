package tuning

import (
	"runtime"
	"testing"
)

// ReportMemory makes one more pass over so many puzzles, and reports what that allocates for
// one puzzle. Package testing would give the figures of a whole pass as those of an op.
// Call it after the loop.
func ReportMemory(b *testing.B, puzzles int, pass func()) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	pass()
	runtime.ReadMemStats(&after)
	b.ReportAllocs()
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(puzzles), "B/op")
	b.ReportMetric(float64(after.Mallocs-before.Mallocs)/float64(puzzles), "allocs/op")
}
