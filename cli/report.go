package cli

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/report"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report PATH... --out DIR",
		Short: "Make the tables, plots and reports from stored results",
		Example: `  compare report results/reference --out /tmp/reference
  go test ./bench -bench Solve -count 6 | compare report --out mine`,
	}
	out := cmd.Flags().String("out", "", "write to `DIR`, over any report that is there")
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if *out == "" {
			return errors.New("--out DIR is missing")
		}
		if len(paths) == 0 {
			paths = []string{"-"}
		}
		all := record.NewRun(record.Header{}, record.Machine{})
		for _, path := range paths {
			run, err := openRun(path)
			if err != nil {
				return err
			}
			known := len(all.Warnings) + len(run.Warnings)
			all.Merge(run, path)
			warn(all.Warnings[known:])
		}
		return publish(all, *out)
	}
	return cmd
}

func warn(warnings []string) {
	for _, w := range warnings {
		say("warning: %s", w)
	}
}

// openRun reads a stored run and prints its warnings.
func openRun(path string) (*record.Run, error) {
	run, err := record.Open(path)
	if run != nil {
		warn(run.Warnings)
	}
	return run, err
}

// publish writes a run's files and prints its summary.
func publish(run *record.Run, dir string) error {
	a := analysis.New(run)
	if err := report.Write(dir, a); err != nil {
		return err
	}
	defer say("the report is %s", filepath.Join(dir, "report.html"))
	return emit(report.Terminal(a))
}
