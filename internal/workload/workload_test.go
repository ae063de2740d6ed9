package workload_test

import (
	"context"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/algorithms/lattice"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

func TestSetsHaveTheirShapes(t *testing.T) {
	var all []jug.Puzzle
	for _, set := range (workload.Selection{Suite: workload.Full, Kinds: append(workload.Problems(), workload.Three, workload.Four)}).Sets() {
		puzzles, err := set.Puzzles(workload.DefaultSeed)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, puzzles...)
		for _, p := range puzzles {
			r, err := auto.Solver{}.Count(context.Background(), p, algorithms.Limits{})
			switch classic := (euclid.Solver{}).Supports(p) != algorithms.Unsupported; {
			case err != nil || r.Solvable == (set.Shape == workload.Unsolvable):
				t.Errorf("%v: %v gives %+v, %v", set, p, r, err)
			case p.Size() > set.Size || p.Size() < set.Size-set.Size/10:
				t.Errorf("%v: %v has the wrong size", set, p)
			case classic != slices.Contains(workload.Problems(), set.Kind):
				t.Errorf("%v: %v is of the wrong kind", set, p)
			case set.Shape == workload.Longest && set.Kind != workload.Four && set.Size >= 1000 && r.Moves < set.Size/10*map[bool]int64{true: 8, false: 3}[classic]:
				t.Errorf("%v: %v takes only %d moves", set, p, r.Moves)
			}
		}
	}
	// Stored runs can be compared with new ones only while this holds.
	if got := workload.Digest(all); got != "54dda8114620f475" {
		t.Errorf("the puzzles have changed: their digest is %s", got)
	}
}

func TestSetsOfManyJugsHaveTheirShapes(t *testing.T) {
	var all []jug.Puzzle
	kinds := []workload.Kind{workload.Five, workload.ThreeTap, workload.SixTap}
	for _, set := range (workload.Selection{Suite: workload.Full, Kinds: kinds}).Sets() {
		puzzles, err := set.Puzzles(workload.DefaultSeed)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, puzzles...)
		for _, p := range puzzles {
			r, err := auto.Solver{}.Count(context.Background(), p, algorithms.Limits{})
			switch {
			case err != nil || r.Solvable == (set.Shape == workload.Unsolvable):
				t.Errorf("%v: %v gives %+v, %v", set, p, r, err)
			case p.Size() > set.Size || p.Size() < set.Size-set.Size/10:
				t.Errorf("%v: %v has the wrong size", set, p)
			case p.Tap() == (set.Kind == workload.Five) || p.Goal().Kind() != jug.AmountGoal:
				t.Errorf("%v: %v is of the wrong kind", set, p)
			}
		}
	}
	if got := workload.Digest(all); got != "872f3962a7bef099" {
		t.Errorf("the puzzles have changed: their digest is %s", got)
	}
}

func TestFourTapHasOnePartlyFullJug(t *testing.T) {
	var all []jug.Puzzle
	selection := workload.Selection{Suite: workload.Full, Kinds: []workload.Kind{workload.FourTap}}
	tiny := workload.Set{Kind: workload.FourTap, Shape: workload.Typical, Size: 2}
	for _, set := range append(selection.Sets(), tiny) {
		puzzles, err := set.Puzzles(workload.DefaultSeed)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, puzzles...)
		for _, p := range puzzles {
			partlyFull := 0
			for i, v := range p.Goal().State() {
				if v > 0 && v < p.Capacities()[i] {
					partlyFull++
				}
			}
			r, err := lattice.Solver{}.Count(context.Background(), p, algorithms.Limits{})
			switch {
			case err != nil || r.Solvable == (set.Shape == workload.Unsolvable):
				t.Errorf("%v: %v gives %+v, %v", set, p, r, err)
			case p.Size() > set.Size || p.Size() < set.Size-set.Size/10:
				t.Errorf("%v: %v has the wrong size", set, p)
			case p.Jugs() != 4 || p.Water() != 0 || partlyFull != 1 || (lattice.Solver{}).Supports(p) != algorithms.Shortest:
				t.Errorf("%v: %v is of the wrong kind", set, p)
			}
		}
	}
	if got := workload.Digest(all); got != "8df3fa447a7d6227" {
		t.Errorf("the puzzles have changed: their digest is %s", got)
	}
}

func TestNamesSurviveTheBenchmarkFormat(t *testing.T) {
	for _, solver := range []string{"bfs-map", "a b/c=d%20", "ünï-2", "<b>"} {
		cell := workload.Cell{Task: workload.Task{Set: workload.Set{Kind: "four", Shape: "longest", Size: 1e18}, Output: "plan"}, Solver: solver}
		grouped := cell
		grouped.Kind, grouped.Shape, grouped.Group = workload.Cases, workload.Given, solver
		for _, cell := range []workload.Cell{cell, grouped} {
			if got, ok := workload.ParseName(cell.Name()); !ok || got != cell {
				t.Errorf("%s: got %v, %v", cell.Name(), got, ok)
			}
		}
	}
}
