package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/command/report"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// openChosen reads stored runs, and analyses the cells that the options choose.
func openChosen(paths []string, o *report.Options) (*record.Run, *analysis.Analysis, error) {
	run, resume, err := openWithAdvice(paths)
	if err != nil {
		return nil, nil, err
	}
	o.Resume = resume
	o.Filter.Puzzles = splitNames(o.Filter.Puzzles, run, workload.Cell.Label)
	o.Filter.Solvers = splitNames(o.Filter.Solvers, run, func(c workload.Cell) string { return c.Solver })
	a, err := o.Filter.Analyse(run, o.Baseline)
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
			names = append(names, splitAtCommas(list)...)
		}
	}
	return names
}

// splitAtCommas returns the names in some lists.
func splitAtCommas(values ...string) (names []string) {
	for _, list := range values {
		for name := range strings.SplitSeq(list, ",") {
			names = append(names, strings.TrimSpace(name))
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
	run, _, err := openWithAdvice(paths)
	return run, err
}

// openWithAdvice is [openRuns], and also returns how to go on with each unfinished run.
func openWithAdvice(paths []string) (all *record.Run, resume []string, err error) {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	all = record.NewRun(record.Header{}, record.Machine{})
	for _, path := range paths {
		run, err := record.Open(path)
		if err != nil {
			if run != nil {
				warn(run.Warnings)
			}
			return nil, nil, err
		}
		said := len(all.Warnings)
		all.Merge(run, path)
		warn(all.Warnings[said:])
		if run.Unfinished {
			how := howToResume(path)
			resume = append(resume, how)
			say("warning: %s: the run is unfinished; to go on with it: %s", path, how)
		}
	}
	return all, resume, nil
}

// howToResume returns the command that goes on with the run that was read from a path.
func howToResume(path string) string {
	if filepath.Base(path) == record.FileName {
		return resumeCommand(filepath.Dir(path))
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return resumeCommand(path)
	}
	return resumeCommand("DIR") + ", where DIR is the folder that has the record as " + record.FileName
}
