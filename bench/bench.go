// Package bench runs solvers under go test -bench, on the families of the compare
// command and with the same checks, names and units. Each set is the same in every
// repeat, so that benchstat compares like with like.
//
// To measure a solver of your own beside the project's:
//
//	func TestMain(m *testing.M) { bench.Main(m) }
//
//	func BenchmarkSolve(b *testing.B) {
//		bench.Run(b, "standard", append(bench.Solvers(), Mine{})...)
//	}
//
// A benchmark's name has a level for the family, the shape, the size, the output and
// the solver. So this pattern chooses one solver, and leaves the other levels open:
//
//	go test -run '^$' -bench 'Solve/////solver=bfs$'
package bench

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// Solvers returns the project's solvers.
func Solvers() []algorithms.Solver { return catalog.All() }

// defaultBenchtime holds thousands of a quick solver's calls. With the second that go test
// would give each cell, the standard suite would take over five minutes.
const defaultBenchtime = "50ms"

// Main runs a package's tests and benchmarks. It is optional, and is called from TestMain.
// It makes 50 ms the default of -benchtime, since a suite has hundreds of cells. And it
// lets BenchmarkSolve show a pattern that works, if that of -bench does not match its name.
func Main(m *testing.M) {
	mustSetFlag("benchtime", defaultBenchtime) // The command line is parsed next, and overrides this.
	flag.Parse()
	if pattern := testFlag("bench"); pattern != "" && !tuning.Asked() {
		mustSetFlag("bench", pattern+onlyEnter)
	}
	m.Run()
}

// Run measures the solvers on a suite: "quick", "standard", "full" or "gate".
// The empty string means "standard", or "full" if the -bench pattern asks for what
// only that has. Call it from a function named BenchmarkSolve, and compare
// report can read the output.
//
// Each solver first passes the check that compare run makes before timing. A wrong
// answer, a panic or a cache, there or in any repeat, fails the benchmark and gets no
// time in the report. The other solvers are still measured.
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
	newRun(b, record.Settings{Selection: choice, Seed: seed}, solvers).measureSeeded(choice.Sets())
}

// RunFamilies is [Run] on the typical puzzles of some families, such as "boj14867" or
// "five-tap". Each has the sizes of the full suite, up to the largest that is given.
func RunFamilies(b *testing.B, families []string, largest int64, solvers ...algorithms.Solver) {
	b.Helper()
	choice, sets, err := typicalSets(families, largest)
	if err != nil {
		b.Fatal(err)
	}
	newRun(b, record.Settings{Selection: choice, Seed: workload.DefaultSeed}, solvers).measureSeeded(sets)
}

func typicalSets(families []string, largest int64) (choice workload.Selection, sets []workload.Set, err error) {
	choice = workload.Selection{Suite: workload.Full, Shapes: []workload.Shape{workload.Typical}}
	for _, name := range families {
		kind := workload.Kind(name)
		switch {
		case !slices.Contains(workload.Kinds(), kind):
			return choice, nil, fmt.Errorf("unknown family %q: the choices are %q", name, workload.Kinds())
		case slices.Contains(choice.Kinds, kind):
			return choice, nil, fmt.Errorf("the family %q is named twice", name)
		}
		choice.Kinds = append(choice.Kinds, kind)
	}
	sets = slices.DeleteFunc(choice.Sets(), func(set workload.Set) bool { return set.Size > largest })
	if len(families) == 0 || len(sets) == 0 {
		return choice, nil, fmt.Errorf("the families %q have no puzzles up to size %d", families, largest)
	}
	return choice, sets, nil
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
	var sets []workload.Set
	puzzles := map[workload.Set][]jug.Puzzle{}
	for _, s := range samples {
		sets = append(sets, s.Set)
		puzzles[s.Set] = s.Puzzles
	}
	r := newRun(b, record.Settings{
		Selection: workload.Selection{Suite: workload.Standard}, Seed: workload.DefaultSeed,
		Cases: true, Given: record.GivenOf(samples),
	}, solvers)
	r.measure(sets, func(set workload.Set) ([]jug.Puzzle, error) { return puzzles[set], nil })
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
