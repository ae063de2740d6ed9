// Package tuning is the switch for the benchmarks that tune the project's code or
// give a figure of its docs. Together they take far longer than the suite, so
// go test -bench leaves them out unless it is asked for them:
//
//	JUGBENCH_TUNING=1 go test ./algorithms/bfs -run '^$' -bench Classic
//
// The switch is no flag, because go test ./... fails on a flag that some package lacks.
package tuning

import (
	"fmt"
	"os"
	"sync"
	"testing"
)

// Variable is the environment variable that asks for the benchmarks.
const Variable = "JUGBENCH_TUNING"

// Asked reports whether [Variable] is 1.
func Asked() bool { return os.Getenv(Variable) == "1" }

// Only skips a benchmark unless it was [Asked] for.
func Only(b *testing.B) {
	if !Asked() {
		explain()
		b.SkipNow()
	}
}

// explain prints one line for the package. The reason for a skip would show only under -v.
var explain = sync.OnceFunc(func() {
	fmt.Printf("# Benchmarks for tuning are left out. To run them, set %s=1.\n", Variable)
})
