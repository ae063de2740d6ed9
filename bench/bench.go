// Package bench runs solvers under go test -bench, on the families of the compare
// command and with the same checks, names and units. Each set is the same in every
// repeat, so that benchstat compares like with like.
//
// To measure a solver of your own beside the project's:
//
//	func BenchmarkSolve(b *testing.B) {
//		bench.Run(b, "standard", append(bench.Solvers(), Mine{})...)
//	}
package bench

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// Solvers returns the project's solvers.
func Solvers() []algorithms.Solver { return catalog.All() }

// Run measures the solvers on a suite: "quick", "standard", "full" or "gate".
// The empty string means "standard", or "full" if the -bench pattern asks for what
// only that has. Call it from a function named BenchmarkSolve, and compare
// report can read the output. A wrong answer, in any repeat, fails the
// benchmark and gets no time in the report.
func Run(b *testing.B, suite string, solvers ...algorithms.Solver) {
	b.Helper()
	RunSeed(b, suite, workload.DefaultSeed, solvers...)
}

// RunSeed is [Run] on the puzzles of another seed.
func RunSeed(b *testing.B, suite string, seed uint64, solvers ...algorithms.Solver) {
	b.Helper()
	choice := workload.Selection{Suite: workload.Suite(suite)}
	if suite == "" {
		choice.Suite = suiteFor(testFlag("bench"), b.Name())
	}
	if !slices.Contains(workload.Suites, choice.Suite) {
		b.Fatalf("unknown suite %q: the choices are %q", suite, workload.Suites)
	}
	r := begin(b, record.Settings{Selection: choice, Seed: seed}, solvers)
	for _, set := range choice.Sets() {
		b.Run(set.Name(), func(b *testing.B) {
			puzzles, err := set.Puzzles(seed)
			if err != nil {
				b.Fatal(err)
			}
			r.runSet(b, set, puzzles)
		})
	}
}

// RunPuzzles is [Run] on your own puzzles, by the name of their family. As with
// "group" in compare run --cases, each family is measured at its true sizes,
// which are binned if there are many, and puzzles under the name "" go by the
// next power of ten. Every puzzle is timed.
func RunPuzzles(b *testing.B, families map[string][]jug.Puzzle, solvers ...algorithms.Solver) {
	b.Helper()
	samples, err := sortPuzzles(families)
	if err != nil {
		b.Fatal(err)
	}
	r := begin(b, record.Settings{
		Selection: workload.Selection{Suite: workload.Standard}, Seed: workload.DefaultSeed,
		Cases: true, Given: record.GivenOf(samples),
	}, solvers)
	for _, s := range samples {
		b.Run(s.Name(), func(b *testing.B) { r.runSet(b, s.Set, s.Puzzles) })
	}
}

func sortPuzzles(families map[string][]jug.Puzzle) ([]workload.PuzzleSet, error) {
	if len(families) == 0 {
		return nil, errors.New("there are no puzzles to measure")
	}
	sorter := workload.NewSorter(math.MaxInt, workload.DefaultSeed)
	for _, name := range slices.Sorted(maps.Keys(families)) {
		if len(families[name]) == 0 {
			return nil, fmt.Errorf("the family %q has no puzzles", name)
		}
		for i, p := range families[name] {
			if p.Jugs() == 0 {
				return nil, fmt.Errorf("the family %q has the zero Puzzle at index %d; make puzzles with jug.New", name, i)
			}
			if err := sorter.Add(&p, name); err != nil {
				return nil, err
			}
		}
	}
	return sorter.Sets(), nil
}

// A run prints one record, and keeps all of it but the samples.
type run struct {
	*record.Run
	solvers []algorithms.Solver
}

// begin prints the record's header.
func begin(b *testing.B, settings record.Settings, solvers []algorithms.Solver) *run {
	b.Helper()
	settings.Solvers = catalog.Solvers(solvers).Names()
	for i, name := range settings.Solvers {
		if err := workload.CheckName(name); err != nil {
			b.Fatalf("a solver: %v", err)
		}
		if slices.Index(settings.Solvers, name) < i {
			b.Fatalf("two solvers are named %q", name)
		}
	}
	settings.TimeLimit, settings.MemoryLimit = trial.DefaultTimeLimit, algorithms.DefaultMemory
	useFirstCPU()
	r := &run{record.NewRun(record.NewHeader(settings), record.Machine{}), solvers}
	fmt.Print(r.Lines())
	return r
}

// runSet finds the answers of a set, and measures each of its cells.
func (r *run) runSet(b *testing.B, set workload.Set, puzzles []jug.Puzzle) {
	limits := algorithms.Limits{Memory: r.Settings.MemoryLimit}
	answers, unanswered := oracle.New(r.Settings.TimeLimit, limits).Find(b.Context(), puzzles)
	if errors.Is(unanswered, oracle.ErrConflict) {
		b.Fatal(unanswered)
	}
	r.Workloads[set] = record.NewWorkload(set, puzzles, answers.Fewest)
	fmt.Print(r.Workloads[set].Line())
	for _, task := range r.Settings.Tasks(set) {
		for _, s := range r.solvers {
			if !r.Settings.Gives(set, catalog.Describe(s)) {
				continue
			}
			cell := record.CellResult{Cell: workload.Cell{Task: task, Solver: s.Name()}}
			if unanswered != nil {
				cell.Status, cell.Detail = record.Unchecked, record.DetailOf(unanswered)
				cell.Detail.Cause = "not measured, for want of an answer to check against: " + cell.Detail.Cause
			}
			r.runCell(b, cell, &trial.Trial{
				Clock:  clock.Now,
				Solver: s, Puzzles: puzzles, Answers: answers, Output: task.Output, Limits: limits, TimeLimit: r.Settings.TimeLimit,
			})
		}
	}
}
