package workload_test

import (
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

func screened(s workload.Screening) []jug.Puzzle {
	return slices.Concat(s.Edges, slices.Concat(s.Ladders...), slices.Concat(s.Dozens...))
}

func TestNoScreeningHasAPuzzleLargerThanWasAskedFor(t *testing.T) {
	for _, kind := range workload.Kinds() {
		for _, size := range []int64{6, 10, 37} {
			sets, err := workload.DrawAll([]workload.Set{{Kind: kind, Shape: workload.Typical, Size: size}}, 1)
			if err != nil {
				continue // The family has no puzzle that small.
			}
			given := workload.PuzzleSet{Set: workload.Set{Kind: workload.Cases, Shape: workload.Given, Size: 100}, Puzzles: sets[0].Puzzles}
			for _, s := range workload.Screenings(append(sets, given)) {
				puzzles := screened(s)
				if slices.ContainsFunc(puzzles, func(p jug.Puzzle) bool { return p.Size() > size }) {
					t.Errorf("%s at %d: got %v", kind, size, puzzles)
				}
				if size >= 10 && !slices.ContainsFunc(puzzles, algorithms.Impossible) {
					t.Errorf("%s at %d: every puzzle has a plan", kind, size)
				}
			}
		}
	}
}

func TestTheGateScreensEverySearchOnPlansOfThousandsOfMoves(t *testing.T) {
	sets, err := workload.DrawAll(workload.Selection{Suite: workload.Gate, Kinds: workload.Problems()}.Sets(), 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range workload.Screenings(sets) {
		withinReach := func(p jug.Puzzle) bool {
			fewest, ok := naive.Fewest(p, new(50_000))
			return ok && fewest > 2000
		}
		if !slices.ContainsFunc(slices.Concat(s.Ladders...), withinReach) {
			t.Errorf("got %v", s.Ladders)
		}
	}
}

func TestASinglePuzzleOfNoFamilyStillGetsTwoDozenToFindACacheOn(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{31, 47, 53}, Supply: jug.Tap, Goal: jug.Total(70)})
	given := workload.PuzzleSet{Set: workload.Set{Kind: workload.Cases, Shape: workload.Given, Size: 100}, Puzzles: []jug.Puzzle{p}}
	dozens := workload.Screenings([]workload.PuzzleSet{given})[0].Dozens
	if len(dozens) != 2 || len(lists.Distinct(slices.Concat(dozens...))) != 24 || dozens[0][0] != p {
		t.Errorf("got %v", dozens)
	}
}
