// Package verdicts holds every way of measuring to one table of what each kind of solver is told.
package verdicts

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/bench"
	"github.com/jugbench/jugbench/cli"
	"github.com/jugbench/jugbench/internal/record"
)

// askedSize is that of the typical boj14867 puzzles that are timed, as counts.
const askedSize = 1000

// A kind is a solver, and what it must be told.
type kind struct {
	solver algorithms.Solver
	status record.Status
	// cause is a part of the detail of a status other than OK, which must also name a puzzle
	// unless the solver is cached.
	cause string
	// The rest is of a solver that is timed. Those that are 0 are not tested.
	leastBytes  float64
	mostTime    time.Duration
	unconfirmed bool // Its counts are marked †.
}

// kinds is the table. A new kind of solver is one more row.
var kinds = map[string]kind{
	"well behaved":              {solver: odd{}, status: record.OK},
	"wrong on an edge case":     {solver: wrongWhenStartIsGoal, status: record.Wrong, cause: "the answer is 0 moves"},
	"never says no plan":        {solver: neverSaysNoPlan, status: record.Wrong, cause: "the answer is no plan"},
	"wrong on a long plan":      {solver: countsInOneByte, status: record.Wrong, cause: "in the check before timing"},
	"All differs from AppendTo": {solver: readsInTwoWays, status: record.Wrong, cause: "from Plan.All"},
	"logs and then panics":      {solver: logsAndPanics, status: record.Crashed, cause: "panic: boom"},
	"panics in Supports":        {solver: panicsInSupports, status: record.Crashed, cause: "Supports: panic: boom"},
	"hangs in Supports":         {solver: hangsInSupports, status: record.Timeout, cause: "Supports: no answer within"},
	"keeps its answers":         {solver: keepsAnswers(), status: record.Cached, cause: "keeps its past answers"},
	"keeps them in a lazy plan": {solver: keepsAnswersInItsPlan(), status: record.Cached, cause: "keeps its past answers"},
	"slow on larger puzzles":    {solver: madeForTheAskedSize, status: record.OK},
	"slow with no plan":         {solver: endlessWithNoPlan, status: record.OK},
	"reaches a limit":           {solver: shortOfMemory, status: record.Memory, cause: "memory limit"},
	"sets itself up":            {solver: setsItselfUp(), status: record.OK, leastBytes: tableBytes * 0.9, mostTime: setUpTime / 50},
	"recurses deeply":           {solver: recursesDeeply, status: record.OK, leastBytes: frameBytes * depth / 2},
	"visits at random":          {solver: visitsAtRandom, status: record.OK},
	"varies only when heavy":    {solver: variesWhenHeavy, status: record.OK},
	"plans of random lengths":   {solver: wandersAtRandom, status: record.OK, unconfirmed: true},
}

// The test's executable is also the command, with the solver of the kind that this variable names.
const kindVariable = "VERDICTS_KIND"

func TestMain(m *testing.M) {
	if k, ok := kinds[os.Getenv(kindVariable)]; ok && !strings.HasPrefix(os.Args[1], "-test.") {
		cli.Main(k.solver)
	}
	os.Exit(m.Run())
}

// BenchmarkSolve is run by the test alone.
func BenchmarkSolve(b *testing.B) {
	k, ok := kinds[os.Getenv(kindVariable)]
	if !ok {
		b.SkipNow()
	}
	bench.Run(b, "quick", k.solver, bfs.Solver{})
}

func TestEachKindOfSolverIsToldTheSameInEveryWay(t *testing.T) {
	ways := map[string]func(subject){"run": byRun, "recommend": byRecommend, "diff": byDiff, "bench": byBench}
	for name, k := range kinds {
		for way, measure := range ways {
			t.Run(name+"/"+way, func(t *testing.T) {
				t.Parallel()
				measure(subject{t, name, k})
			})
		}
	}
}
