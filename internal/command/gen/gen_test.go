package gen

import (
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

func choose(t *testing.T, o Options) []jug.Puzzle {
	t.Helper()
	tests, err := Choose(o)
	if err != nil || len(tests) != o.Number {
		t.Fatalf("%s: got %d tests of %d, %v", o.Family.Kind, len(tests), o.Number, err)
	}
	return slices.Concat(tests...)
}

func fewest(t *testing.T, p jug.Puzzle) int64 {
	t.Helper()
	r, err := auto.Solver{}.Count(t.Context(), p, algorithms.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return naive.Moves(r)
}

var mistakes = map[judge.Format][]map[string]solution{
	judge.Comoara2: {anywhere, amountClosed},
	judge.HDU1495:  {anywhere, counting, halves},
	judge.BOJ14867: {anywhere, counting, withTap, state},
	judge.Pour1:    {anywhere, counting, withTap, amountWithTap, amountPastTheJugs},
	judge.POJ3414:  {anywhere, counting, withTap, amountWithTap},
	judge.UVa571:   {anywhere, amountInOne},
}

func TestTheDefaultTestsFailWrongSolutions(t *testing.T) {
	for _, format := range workload.Formats() {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			puzzles := choose(t, Options{Family: workload.Judged(format), Number: 10, Seed: workload.DefaultSeed})
			passes := func(solve solution) bool {
				return !slices.ContainsFunc(puzzles, func(p jug.Puzzle) bool {
					a := solve(&p)
					if format.NeedsShortest() {
						return a.moves != fewest(t, p)
					}
					return a.moves < 0 || !slices.Contains(a.end[:p.Jugs()], amount(&p))
				})
			}
			if !passes(right) {
				t.Fatal("the right solution fails")
			}
			wrong := map[string]solution{}
			for _, some := range mistakes[format] {
				maps.Copy(wrong, some)
			}
			if len(wrong) < 12 {
				t.Errorf("there are only %d wrong solutions", len(wrong))
			}
			for name, solve := range wrong {
				if passes(solve) {
					t.Errorf("a solution that %s passes", name)
				}
			}
		})
	}
}

// The classes are no plan, and 0, 1, 2 or more moves.
func TestTheDefaultTestsHaveEveryClassOfAnswer(t *testing.T) {
	for _, format := range workload.Formats() {
		f, got := workload.Judged(format), map[int64]bool{}
		for _, p := range choose(t, Options{Family: f, Number: 10, Seed: workload.DefaultSeed}) {
			got[min(fewest(t, p), 3)] = true
		}
		for in := range f.Problem.InOrder(9) {
			p, _ := f.Problem.Puzzle(in)
			if class := min(fewest(t, p), 3); !got[class] {
				t.Errorf("%s: no answer is like that of %v, which is %d", format, p, class)
				got[class] = true
			}
		}
	}
}

func TestTestsGoFromTheEdgeCasesToTheLongest(t *testing.T) {
	for _, format := range workload.Formats() {
		f := workload.Judged(format)
		puzzles, edges := choose(t, Options{Family: f, Number: 100}), workload.Edges(f.Problem.Format, nil)
		if !slices.Equal(puzzles[:len(edges)], edges) {
			t.Errorf("%s: the tests start with %v", format, puzzles[:len(edges)])
		}
		limit, last := puzzles[len(puzzles)-2], puzzles[len(puzzles)-1]
		if limit.Size() != f.Problem.Size || last.Size() < f.Problem.Size*9/10 || fewest(t, limit) < f.Problem.Size*9/10 {
			t.Errorf("%s: the tests end with %v and %v", format, limit, last)
		}
	}
}

func TestEverySizeAndNumberIsKeptTo(t *testing.T) {
	for _, format := range workload.Formats() {
		f := workload.Judged(format)
		for _, size := range []int64{3, 4, 12} {
			allowed := map[jug.Puzzle]bool{}
			for in := range f.Problem.InOrder(size) {
				p, _ := f.Problem.Puzzle(in)
				allowed[p] = true
			}
			for _, number := range []int{1, 2, 3, 10, 31} {
				puzzles := choose(t, Options{Family: f, Number: number, Sizes: []int64{size, 3}})
				if len(puzzles) != number*f.Problem.PerTest || slices.ContainsFunc(puzzles, func(p jug.Puzzle) bool { return !allowed[p] }) {
					t.Errorf("%s, %d tests of size %d: got %v", format, number, size, puzzles)
				}
			}
		}
	}
}

func TestTheTestsOfGivenShapesNeverChange(t *testing.T) {
	for format, want := range map[judge.Format]string{judge.Comoara2: "689b88d8c38ebedc", judge.HDU1495: "2afc5cf15cbfbe12", judge.BOJ14867: "139fc08e7424b082"} {
		shapes := []workload.Shape{workload.Longest, workload.Typical}
		puzzles := choose(t, Options{Family: workload.Judged(format), Shapes: shapes, Sizes: []int64{100, 30}, Number: 7, Seed: 5})
		if got := workload.Digest(puzzles); got != want {
			t.Errorf("%s: got the digest %s, want %s", format, got, want)
		}
	}
}

func TestFileNamesSortAsTheirNumbers(t *testing.T) {
	p, _ := judge.BOJ14867.Puzzle(1, 2, 0, 1)
	dir := t.TempDir()
	if err := Write(t.Context(), dir, judge.BOJ14867, slices.Repeat([]Test{{p}}, 100)); err != nil {
		t.Fatal(err)
	}
	if files, err := os.ReadDir(dir); len(files) != 200 || files[0].Name() != "001.in" || files[199].Name() != "100.out" {
		t.Errorf("got %v, %v", files, err)
	}
}
