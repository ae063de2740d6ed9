package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/command/report"
	"github.com/jugbench/jugbench/internal/command/run"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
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
	r, err := run.New(o.Settings, o.all, samples)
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

func (o *runOptions) goOn(cmd *cobra.Command) error {
	if o.out == "" {
		return errors.New("--resume needs --out DIR, the folder of the run")
	}
	folder, samples, err := run.Resume(o.out, o.all)
	if err != nil {
		return err
	}
	ignored := lists.Where(flagNames(cmd), func(name string) bool { return name != "--out" && name != "--resume" && given(cmd, name) != "" })
	if ignored != nil {
		say("the run goes on under its own settings, whatever is given for %s", strings.Join(ignored, ", "))
	}
	r, err := run.New(folder.Run.Settings, o.all, samples)
	if err != nil {
		return errors.Join(err, folder.Close())
	}
	return measureRun(cmd.Context(), r, folder)
}

// resumeCommand returns the command that goes on with the run in a folder.
func resumeCommand(dir string) string {
	return shellWord(commandName()) + " run --resume --out " + shellWord(dir)
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:,+@-]+$`)

// shellWord quotes a word where a shell would split or expand it.
func shellWord(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case runtime.GOOS == "windows": // A path there cannot hold a double quote.
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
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

// addPrograms turns the --exec flags into settings, with ours beside them. Unless
// the user has chosen the solvers, one of ours gives way to a program of its name.
func (o *runOptions) addPrograms(chosen bool) (err error) {
	if len(o.exec) == 0 {
		if o.Batch || o.format.Format != "" && !o.Cases {
			return errors.New("--batch needs --exec, and --format needs --cases or --exec")
		}
		return nil
	}
	if !o.Cases {
		if err := o.chooseProblem(); err != nil {
			return err
		}
	}
	for _, arg := range o.exec {
		if err := o.addProgram(arg, chosen); err != nil {
			return fmt.Errorf("--exec %.200q: %w", arg, err)
		}
	}
	o.Programs, o.Format = append(o.Programs, record.Program{Name: catalog.OwnProgram}), o.format.Format
	o.Dir, err = os.Getwd()
	return err
}

func (o *runOptions) addProgram(arg string, chosen bool) error {
	name, command, ok := strings.Cut(arg, "=")
	if !ok || strings.TrimSpace(name) == "" {
		return errors.New("write NAME=COMMAND")
	}
	if err := workload.CheckName(name); err != nil {
		return err
	}
	if ours := catalog.All().Find(name); !chosen && ours == o.all.Find(name) {
		o.Solvers = slices.DeleteFunc(o.Solvers, func(s string) bool { return s == name })
	}
	if slices.Contains(o.Names(), name) || name == catalog.OwnProgram {
		return fmt.Errorf("another solver in this run has the name %s", name)
	}
	words, err := program.Split(command)
	o.Programs = append(o.Programs, record.Program{Name: name, Command: words})
	return err
}

// chooseProblem settles the family and the format of programs that get seeded
// puzzles. Either flag implies the other.
func (o *runOptions) chooseProblem() error {
	family := workload.Judged(o.format.Format)
	if o.format.Format == "" && len(o.Kinds) == 1 {
		family = o.Kinds[0].Family()
	}
	if family == nil || family.Problem == nil || o.Kinds != nil && !slices.Contains(o.Kinds, family.Kind) {
		return fmt.Errorf("--exec needs the one problem that its programs solve: --puzzle with one of %s, or --cases and --format",
			names(workload.Formats()))
	}
	o.format.Format = family.Problem.Format
	if o.Kinds == nil {
		o.Kinds = []workload.Kind{family.Kind}
	}
	return nil
}
