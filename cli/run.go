package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/runner"
	"github.com/jugbench/jugbench/internal/trial"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

type runOptions struct {
	record.Settings
	all        catalog.Solvers
	cases, out string
	format     judge.Format
	exec       []string
	resume     bool
}

// sampleTimes keep each suite within its promised time.
var sampleTimes = map[workload.Suite]time.Duration{
	workload.Quick: time.Millisecond, workload.Standard: 8 * time.Millisecond, workload.Full: 30 * time.Millisecond,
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
	cmd.Flags().SortFlags = false
	define(cmd, &o.Suite, oneOf(workload.Suites...), "suite NAME standard", names(workload.Suites))
	defineList(cmd, &o.Kinds, kind, "puzzle LIST", names(workload.Kinds()))
	defineList(cmd, &o.Shapes, shape, "shape LIST", names(workload.Shapes))
	defineList(cmd, &o.Sizes, positive, "size LIST", "largest capacities, such as 100,1e18")
	defineList(cmd, &o.Outputs, oneOf(workload.Outputs...), "output LIST", names(workload.Outputs))
	defineList(cmd, &o.Solvers, oneOf(solvers.Names()...), "solver LIST", "names from compare list")
	define(cmd, &o.Rounds, upTo(10_000), "rounds N 6", "the samples of each cell")
	define(cmd, &o.SampleTime, duration, "sample-time TIME", "the length of a sample (default: by suite)")
	seedFlag(cmd, &o.Seed)
	limitFlags(cmd, &o.TimeLimit, trial.DefaultTimeLimit, &o.MemoryLimit)
	cmd.Flags().StringVar(&o.cases, "cases", "", "measure the puzzles in `FILE`")
	formatFlag(cmd, &o.format, judge.Formats())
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

var (
	everyKind = append(workload.Kinds(), workload.Cases)
	kind      = oneOf(everyKind...)
	shape     = oneOf(append(slices.Clone(workload.Shapes), workload.Given)...)
)

func (o *runOptions) begin(ctx context.Context) (err error) {
	if o.Solvers == nil {
		o.Solvers = o.all.Names()
	}
	o.SampleTime, o.Cases = cmp.Or(o.SampleTime, sampleTimes[o.Suite]), o.cases != ""
	slices.Sort(o.Sizes)
	if err := cmp.Or(checkWorkload(&o.Selection, o.Cases), o.addPrograms()); err != nil {
		return err
	}
	var cases []jug.Puzzle
	if o.Cases {
		if cases, err = allCases(o.cases, o.format); err != nil {
			return err
		}
	}
	r, err := runner.New(o.Settings, o.all, cases)
	if err != nil {
		return err
	}
	if o.out == "" {
		o.out = datedFolder()
	}
	run, file, err := runner.Begin(o.out, o.Settings, cases)
	if errors.Is(err, runner.ErrNotEmpty) {
		return fmt.Errorf("%w; name another with --out, or go on with its run with --resume", err)
	} else if err != nil {
		return err
	}
	return o.measure(ctx, r, run, file)
}

// checkWorkload refuses a mix of seeded puzzles and the user's own.
func checkWorkload(s *workload.Selection, cases bool) error {
	ownKind, ownShape := slices.Contains(s.Kinds, workload.Cases), slices.Contains(s.Shapes, workload.Given)
	switch {
	case !cases && (ownKind || ownShape):
		return errors.New("--puzzle cases and --shape given need --cases FILE")
	case cases && (len(s.Sizes) > 0 || len(s.Kinds) > 1 || len(s.Shapes) > 1 || s.Kinds != nil && !ownKind || s.Shapes != nil && !ownShape):
		return errors.New("--cases gives the puzzles, so it cannot go with --puzzle, --shape or --size")
	}
	return nil
}

func datedFolder() string {
	base := filepath.Join("results", time.Now().Format("2006-01-02-150405"))
	for dir, n := base, 2; ; dir, n = fmt.Sprintf("%s-%d", base, n), n+1 {
		if _, err := os.Stat(dir); err != nil {
			return dir
		}
	}
}

func (o *runOptions) goOn(cmd *cobra.Command) error {
	if o.out == "" {
		return errors.New("--resume needs --out DIR, the folder of the run")
	}
	run, file, err := runner.Resume(o.out)
	if err != nil {
		return err
	}
	var ignored []string
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if f.Name != "out" && f.Name != "resume" {
			ignored = append(ignored, "--"+f.Name)
		}
	})
	if ignored != nil {
		say("the run goes on under its own settings, whatever is given for %s", strings.Join(ignored, ", "))
	}
	var cases []jug.Puzzle
	if run.Settings.Cases {
		cases, err = allCases(filepath.Join(o.out, runner.CasesFile), judge.JSONL)
	}
	var r *runner.Runner
	if err == nil {
		r, err = runner.New(run.Settings, o.all, cases)
	}
	if err != nil {
		return errors.Join(err, file.Close())
	}
	return o.measure(cmd.Context(), r, run, file)
}

// measure reports from the record on disk, as compare report would.
func (o *runOptions) measure(ctx context.Context, r *runner.Runner, run *record.Run, file *os.File) error {
	warn(run.Warnings)
	var bar progress
	r.Progress = bar.show
	err := cmp.Or(r.Measure(ctx, run, file), file.Close())
	if bar.clear(); err != nil {
		say("the samples so far are kept; to go on, add --resume --out %q", o.out)
		return err
	}
	if run, err = record.Open(o.out); err != nil {
		return err
	}
	if err := publish(run, o.out); err != nil {
		return err
	}
	for _, c := range run.Cells {
		if c.Status == record.Wrong {
			return exitNo
		}
	}
	return nil
}
