package catalog_test

import (
	"context"
	"os/exec"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/jug"
)

func TestTracesMatchTheStatesCounted(t *testing.T) {
	for _, s := range catalog.All() {
		for _, jugs := range [][]int64{{5, 8}, {4, 6, 10}, {4, 7, 9}, {3, 5, 7, 11}} {
			for amount := range int64(9) {
				p, visits := jug.Must(jug.Spec{Jugs: jugs, Goal: jug.Amount(amount)}), int64(0)
				r, _ := s.Solve(algorithms.WithTrace(context.Background(), func(state jug.State) {
					spec := p.Spec()
					spec.Start = state[:len(jugs)]
					if _, err := jug.New(spec); err != nil {
						t.Errorf("%s on %v: %v", s.Name(), p, err)
					}
					visits++
				}), p, algorithms.Limits{})
				if visits != r.States {
					t.Errorf("%s on %v: got %d visits, and %d states counted", s.Name(), p, visits, r.States)
				}
			}
		}
	}
}

func TestSolversNeedOnlyTheStandardLibrary(t *testing.T) {
	const module = "github.com/jugbench/jugbench/"
	out, err := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", module+"jug", module+"algorithms/...").Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list gave %q, %v", out, err)
	}
	for path := range strings.FieldsSeq(string(out)) {
		if !strings.HasPrefix(path, module) {
			t.Errorf("they import %s", path)
		}
	}
}
