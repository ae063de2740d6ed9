// Package tuning is the switch for the benchmarks that tune the project's code or
// give a figure of its docs. Together they take far longer than the suite, so
// go test -bench leaves them out unless it is asked for them:
//
//	JUGBENCH_TUNING=1 go test ./algorithms/bfs -run '^$' -bench Classic
//
// The switch is no flag, because go test ./... fails on a flag that some package lacks.
package tuning

import (
	"os"
	"testing"
)

// Variable is the environment variable that asks for the benchmarks.
const Variable = "JUGBENCH_TUNING"

// Only skips a benchmark unless [Variable] is 1.
func Only(b *testing.B) {
	b.Helper()
	if os.Getenv(Variable) != "1" {
		b.Skipf("this benchmark is for tuning; set %s=1 to run it", Variable)
	}
}
