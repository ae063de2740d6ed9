package recommend

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

func TestEachGoalIsWrittenAsItself(t *testing.T) {
	for want, goal := range map[string]jug.Goal{
		"Amount(2)": jug.Amount(2), "AmountIn(2, 1)": jug.AmountIn(2, 1), "Exactly(0, 2)": jug.Exactly(0, 2), "Total(7)": jug.Total(7),
	} {
		if got := goalSource(jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: goal})); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(want, " ", "") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestProgramsRun(t *testing.T) {
	kinds := append(workload.Kinds(), workload.Cases)
	for i, kind := range kinds {
		// Each kind goes to the first solver from the i-th on that handles it.
		solvers := slices.Concat(catalog.All(), catalog.All())[i%len(catalog.All()):]
		solver := solvers[slices.IndexFunc(solvers, func(s algorithms.Solver) bool { return s.Supports(kind.Example()) != algorithms.Unsupported })]
		needs := []Needs{{}, {MaxLatency: time.Minute}, {MaxLatency: 30500 * time.Millisecond, MaxMemory: 1e8 + 1}}[i%3]
		text := program(solver, kind.Example(), workload.Outputs[i%2], needs)
		path := filepath.Join(t.TempDir(), "main.go")
		if err := os.WriteFile(path, []byte(text[strings.Index(text, "package main"):]), 0o600); err != nil {
			t.Fatal(err)
		}
		out, err := exec.Command("go", "run", path).CombinedOutput()
		if want := []string{"true ", "["}[i%2]; err != nil || !strings.HasPrefix(string(out), want) {
			t.Errorf("%s: %v\n%s\n%s", solver.Name(), err, out, text)
		}
	}
}
