package catalog_test

import (
	"slices"
	"testing"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/workload"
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
			if trial.Supported(s, set.Puzzles) == nil {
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
