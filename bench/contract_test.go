package bench

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// An odd solver is euclid, with something done in Supports or after each count.
type odd struct {
	euclid.Solver
	inSupports func()
	afterCount func(jug.Puzzle, *algorithms.Result)
}

func (odd) Name() string { return "odd" }

func (o odd) Supports(p jug.Puzzle) algorithms.Guarantee {
	if o.inSupports != nil {
		o.inSupports()
	}
	return o.Solver.Supports(p)
}

func (o odd) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r, err := o.Solver.Count(ctx, p, l)
	if o.afterCount != nil {
		o.afterCount(p, &r)
	}
	return r, err
}

func hang() { time.Sleep(time.Hour) }

// descend takes about a KiB of stack for each level.
func descend(levels int) byte {
	var frame [1024]byte
	if levels > 0 {
		frame[levels%1024] = descend(levels - 1)
	}
	return frame[levels%1000]
}

// hangsAfter returns a function that hangs once it has been called so often.
func hangsAfter(calls int) func(jug.Puzzle, *algorithms.Result) {
	return func(jug.Puzzle, *algorithms.Result) {
		if calls--; calls < 0 {
			hang()
		}
	}
}

var table = sync.OnceValue(func() []byte { return make([]byte, 4<<20) })

// oddities are solvers, with what their count of boj14867 at size 10 must get.
var oddities = map[string]struct {
	solver     odd
	status     record.Status
	cause      string
	leastBytes float64
	varies     bool
}{
	"panic in Supports": {solver: odd{inSupports: func() { panic("boom") }}, status: record.Crashed, cause: "Supports: panic: boom"},
	"hang in Supports":  {solver: odd{inSupports: hang}, status: record.Timeout, cause: "Supports: no answer"},
	"hang in the check": {solver: odd{afterCount: hangsAfter(0)}, status: record.Timeout, cause: "before timing"},
	"hang while timed":  {solver: odd{afterCount: hangsAfter(1000)}, status: record.Timeout, cause: "has not returned"},
	"never no plan": {
		solver: odd{afterCount: func(_ jug.Puzzle, r *algorithms.Result) { r.Solvable = true }},
		status: record.Wrong, cause: "the answer is no plan",
	},
	"wrong only beyond the chosen size": {
		solver: odd{afterCount: func(p jug.Puzzle, r *algorithms.Result) { r.Moves += p.Size() / 11 }}, status: record.OK,
	},
	"set-up": {solver: odd{afterCount: func(jug.Puzzle, *algorithms.Result) { table() }}, status: record.OK, leastBytes: 3 << 20},
	"deep":   {solver: odd{afterCount: func(jug.Puzzle, *algorithms.Result) { descend(1000) }}, status: record.OK, leastBytes: 512 << 10},
	"random": {
		solver: odd{afterCount: func(_ jug.Puzzle, r *algorithms.Result) { r.States = rand.Int64N(1000) }},
		status: record.OK, varies: true,
	},
}

// oddScenario measures an odd solver and then euclid, under a shorter time limit.
func oddScenario(s odd) func(*testing.B) {
	return func(b *testing.B) {
		choice := workload.Selection{Suite: workload.Quick}
		r := newRun(b, record.Settings{Selection: choice, Seed: workload.DefaultSeed}, []algorithms.Solver{s, euclid.Solver{}})
		r.Settings.TimeLimit = 2 * time.Second
		r.measureSeeded(choice.Sets())
	}
}

func TestAnOddSolverGetsItsDueAndSparesTheOthers(t *testing.T) {
	for name, want := range oddities {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run, output, passed := play(t, name, "-test.bench=Solve/boj14867//size=10$")
			cells := run.Sorted(strings.Compare)
			if len(cells) != 4 || passed == want.status.Bars() || run.Damage() != nil {
				t.Fatalf("passed is %v, with the warnings %q:\n%s", passed, run.Warnings, output)
			}
			if slices.ContainsFunc(cells, func(c *record.CellResult) bool { return c.Solver == "euclid" && len(c.Samples) != 1 }) {
				t.Errorf("euclid was not measured:\n%s", output)
			}
			count, plan := cells[1], cells[3]
			if count.Status != want.status || plan.Status != want.status || count.Varies != want.varies || !strings.Contains(count.Detail.Cause, want.cause) {
				t.Fatalf("got %+v from:\n%s", count, output)
			}
			if count.Status == record.OK && count.Samples[0].Bytes < want.leastBytes {
				t.Errorf("it has %v bytes, want at least %v", count.Samples[0].Bytes, want.leastBytes)
			}
		})
	}
}
