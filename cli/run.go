package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/command/report"
	"github.com/jugbench/jugbench/internal/command/run"
	"github.com/jugbench/jugbench/internal/record"
)

type runOptions struct {
	cellOptions
	all    catalog.Solvers
	out    string
	exec   []string
	resume bool
}

func runCommand(solvers catalog.Solvers) *cobra.Command {
	o := runOptions{all: solvers}
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Measure the solvers, check their answers, and write a report",
		Example: `  compare run --suite quick
  compare run --puzzle boj14867 --shape longest --solver bfs,euclid
  compare run --cases mine.jsonl --format jsonl --out mine
  compare run --puzzle boj14867 --exec mine=./a.out`,
		Args: cobra.NoArgs,
	}
	o.define(cmd, oneOf(solvers.Names()...))
	define(cmd, &o.Baseline, printable, "baseline NAME", "divide times by this solver's (default: the one to deploy)")
	cmd.Flags().StringArrayVar(&o.exec, "exec", nil, "also time a program, given as `NAME=COMMAND`")
	cmd.Flags().BoolVar(&o.Batch, "batch", false, "give each program all of a set's puzzles at once")
	cmd.Flags().StringVar(&o.out, "out", "", "write to `DIR` (default: a new one in results)")
	cmd.Flags().BoolVar(&o.resume, "resume", false, "go on with the run in --out")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if o.resume {
			return o.goOn(cmd)
		}
		return o.begin(cmd.Context())
	}
	return cmd
}

func (o *runOptions) begin(ctx context.Context) error {
	named := o.Solvers
	if err := o.settle(o.all.Names(), run.PaceOf(o.Suite)); err != nil {
		return err
	}
	if err := o.addPrograms(named != nil); err != nil {
		return err
	}
	if o.Baseline != "" && !slices.Contains(o.Names(), o.Baseline) {
		return fmt.Errorf("--baseline: %q is not in this run, which has %s", o.Baseline, names(o.Names()))
	}
	samples, err := o.puzzles()
	if err != nil {
		return err
	}
	r, err := run.New(o.Settings, samples)
	if err != nil {
		return err
	}
	folder, err := run.Begin(cmp.Or(o.out, datedFolder()), o.Settings, o.all, samples)
	if errors.Is(err, run.ErrNotEmpty) {
		return fmt.Errorf("%w; name another with --out, or go on with its run with --resume", err)
	} else if err != nil {
		return err
	}
	err = measureRun(ctx, r, folder)
	for _, solver := range named {
		if why := analysis.WhyUntimed(folder.Run, solver); why != "" {
			say("warning: %s has no timed cell: %s", solver, why)
		}
	}
	return err
}

func datedFolder() string {
	base := filepath.Join("results", time.Now().Format("2006-01-02-150405"))
	for dir, n := base, 2; ; dir, n = fmt.Sprintf("%s-%d", base, n), n+1 {
		if _, err := os.Stat(dir); err != nil {
			return dir
		}
	}
}

// measureRun reports from the record on disk, as the report command would. The
// folder stays locked until the report is written.
func measureRun(ctx context.Context, r *run.Runner, folder *run.Folder) (err error) {
	defer func() { err = cmp.Or(err, folder.Close()) }()
	warn(folder.Run.Warnings)
	bar := newProgress(r.Settings.Rounds)
	r.Progress, r.Note = bar.show, func(note string) { say("%s", note) }
	err = r.Measure(ctx, folder.Run, folder)
	bar.clear()
	if err != nil {
		say("the samples so far are kept; to go on: %s", resumeCommand(folder.Dir))
		return err
	}
	run, err := record.Open(folder.Dir)
	if err != nil {
		return err
	}
	return publish(run, analysis.New(run), folder.Dir, report.Options{})
}
