package cli

import (
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/command/report"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// openChosen reads stored runs, and analyses the cells that the options choose.
func openChosen(paths []string, o *report.Options) (*record.Run, *analysis.Analysis, error) {
	run, err := openRuns(paths)
	if err != nil {
		return nil, nil, err
	}
	o.Filter.Puzzles = splitNames(o.Filter.Puzzles, run, workload.Cell.Label)
	o.Filter.Solvers = splitNames(o.Filter.Solvers, run, func(c workload.Cell) string { return c.Solver })
	a, err := o.Filter.Analyse(run, o.Baseline)
	if err == nil {
		warn(a.Warnings[len(run.Warnings):])
	}
	return run, a, err
}

// splitNames splits lists at their commas, but for a name in the run that has some.
func splitNames(values []string, run *record.Run, nameOf func(workload.Cell) string) (names []string) {
	known := map[string]bool{}
	for c := range run.Cells {
		known[nameOf(c)] = true
	}
	for _, list := range values {
		if known[list] {
			names = append(names, list)
		} else {
			names = append(names, lists.Map(strings.Split(list, ","), strings.TrimSpace)...)
		}
	}
	return names
}

func warn(warnings []string) {
	for _, w := range warnings {
		say("warning: %s", w)
	}
}

// openRuns reads and merges stored runs, or with no path standard input, and
// prints their warnings.
func openRuns(paths []string) (*record.Run, error) {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	all := record.NewRun(record.Header{}, record.Machine{})
	for _, path := range paths {
		run, err := record.Open(path)
		if err != nil {
			if run != nil {
				warn(run.Warnings)
			}
			return nil, err
		}
		said := len(all.Warnings)
		all.Merge(run, path)
		warn(all.Warnings[said:])
		if run.Unfinished {
			say("warning: %s: the run is unfinished; run --resume goes on with it", path)
		}
	}
	return all, nil
}
