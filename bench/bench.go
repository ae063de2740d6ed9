// Package bench runs solvers under go test -bench, on the puzzles that the
// compare command uses and with the same checks, names and units.
//
// To measure a solver of your own beside the project's:
//
//	func BenchmarkSolve(b *testing.B) {
//		bench.Run(b, "standard", append(bench.Solvers(), Mine{})...)
//	}
package bench

import (
	"context"
	"flag"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/host"
	"github.com/jugbench/jugbench/internal/oracle"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/trial"
	"github.com/jugbench/jugbench/internal/workload"
)

// Solvers returns the project's solvers.
func Solvers() []algorithms.Solver { return catalog.All() }

// Run measures the solvers on a suite: "quick", "standard" or "full". The
// empty string means "standard", or "full" if the -bench pattern names nothing
// in that. Call it from a function named BenchmarkSolve, and compare report
// can read the output. A wrong answer fails the benchmark and gets no time.
func Run(b *testing.B, suite string, solvers ...algorithms.Solver) {
	choice := workload.Selection{Suite: workload.Suite(suite)}
	if suite == "" {
		if choice.Suite = workload.Standard; !slices.ContainsFunc(choice.Sets(), wanted) {
			choice.Suite = workload.Full
		}
	} else if !slices.Contains(workload.Suites, choice.Suite) {
		b.Fatalf("unknown suite %q: the choices are %q", suite, workload.Suites)
	}
	fmt.Print(host.Header(record.Settings{
		Selection: choice, Solvers: catalog.Solvers(solvers).Names(), Seed: workload.DefaultSeed,
		TimeLimit: trial.DefaultTimeLimit, MemoryLimit: algorithms.DefaultMemory,
	}).Lines())

	limited := map[workload.Cell]record.Cell{} // by cell without its size
	for _, set := range choice.Sets() {
		b.Run(set.Name(), func(b *testing.B) {
			puzzles, err := set.Puzzles(workload.DefaultSeed)
			if err != nil {
				b.Fatal(err)
			}
			answers, err := oracle.Find(b.Context(), puzzles, trial.DefaultTimeLimit, algorithms.Limits{})
			if err != nil {
				b.Fatal(err)
			}
			fmt.Print(record.NewWorkload(set, puzzles, answers.Fewest).Line())
			for _, task := range choice.Tasks(set) {
				for _, s := range solvers {
					runCell(b, workload.Cell{Task: task, Solver: s.Name()}, limited, &trial.Trial{
						Solver: s, Puzzles: puzzles, Answers: answers, Output: task.Output, TimeLimit: trial.DefaultTimeLimit,
					})
				}
			}
		})
	}
}

// wanted reports whether the -bench pattern lets a set through.
func wanted(set workload.Set) bool {
	f := flag.Lookup("test.bench")
	if f == nil {
		return true
	}
	patterns := strings.Split(f.Value.String(), "/")[1:]
	for i, part := range strings.Split(set.Name(), "/")[:min(3, len(patterns))] {
		if ok, err := regexp.MatchString(patterns[i], part); err == nil && !ok {
			return false
		}
	}
	return true
}

func runCell(b *testing.B, key workload.Cell, limited map[workload.Cell]record.Cell, t *trial.Trial) {
	family, cell := key, record.Cell{Cell: key}
	family.Size = 0
	b.Run(strings.TrimPrefix(key.Name(), key.Set.Name()+"/"), func(b *testing.B) {
		if smaller, ok := limited[family]; ok {
			cell = smaller.Skip(key)
			b.Skip(cell.Detail)
		}
		facts, err := measure(b, t)
		if err == nil {
			cell.Status, cell.Check, cell.Answers = record.OK, facts.Check, facts.Answers
			return
		}
		if cell.Status, cell.Detail = trial.Status(err), err.Error(); cell.Status.AtLimit() {
			limited[family] = cell
		} else if cell.Status != record.Unsupported {
			b.Fatal(err)
		}
		b.Skip(err)
	})
	if cell.Status != "" {
		fmt.Print(cell.Line())
	}
}

// measure times whole passes over the set, and reports means per puzzle.
func measure(b *testing.B, t *trial.Trial) (trial.Facts, error) {
	ctx := context.Background()
	facts, err := t.Check(ctx)
	if err != nil {
		return facts, err
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	b.ReportAllocs()
	for b.Loop() {
		if err := t.Pass(ctx); err != nil {
			return facts, err
		}
	}
	runtime.ReadMemStats(&after)
	solved := float64(b.N * len(t.Puzzles))
	facts.Allocated(float64(after.TotalAlloc-before.TotalAlloc)/solved, float64(after.Mallocs-before.Mallocs)/solved)
	b.ReportMetric(float64(b.Elapsed())/solved, "ns/op")
	b.ReportMetric(facts.Sample.Bytes, "B/op")
	b.ReportMetric(facts.Sample.Allocs, "allocs/op")
	b.ReportMetric(facts.Sample.Moves, "moves/op")
	b.ReportMetric(facts.Sample.States, "states/op")
	return facts, nil
}
