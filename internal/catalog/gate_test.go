package catalog_test

import (
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

func TestTheGateTimesEverySolverInTwoCells(t *testing.T) {
	gate := workload.Selection{Suite: workload.Gate}
	sets, err := workload.DrawAll(gate.Sets(), workload.DefaultSeed)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range catalog.All() {
		cells := 0
		for _, set := range sets {
			refused := func(p jug.Puzzle) bool { return s.Supports(p) == algorithms.Unsupported }
			if !slices.ContainsFunc(set.Puzzles, refused) {
				cells += len(gate.Tasks(set.Set))
			}
		}
		if cells < 2 {
			t.Errorf("%s has %d cells", s.Name(), cells)
		}
	}
	for _, set := range (workload.Selection{Suite: workload.Full}).Sets() {
		if !slices.ContainsFunc(sets, func(s workload.PuzzleSet) bool { return s.Kind == set.Kind }) {
			t.Errorf("the gate lacks %s", set.Kind)
		}
	}
}

func TestTheGateTimesTheQuickSearchesAtTheLargestSearchedSize(t *testing.T) {
	gate := workload.Selection{Suite: workload.Gate}.Recorded()
	for _, kind := range workload.Problems() {
		set := workload.Set{Kind: kind, Shape: workload.Typical, Size: workload.LargestSearched}
		if !slices.Contains(gate.Sets(), set) {
			t.Errorf("the gate lacks %v", set)
		}
		for name, want := range map[string]bool{"bfs": true, "bidirectional": true, "cycle": true, "bfs-grid": false} {
			if got := gate.GivesTo(set, name, catalog.Describe(catalog.All().Find(name))); got != want {
				t.Errorf("%s on %v: got %v", name, set, got)
			}
		}
	}
}
