package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/command/recommend"
	"github.com/jugbench/jugbench/internal/command/run"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

type recommendOptions struct {
	recommend.Request
	cases, from []string
	// These are lists as they were typed, since a name in a stored run may hold a comma.
	familyLists, solverLists []string
	format                   inputFormat
	json                     bool
}

func recommendCommand(solvers catalog.Solvers) *cobra.Command {
	o := recommendOptions{Request: recommend.Request{Known: solvers}}
	cmd := &cobra.Command{
		Use:   "recommend",
		Short: "Name the solver to deploy, from measurements",
		Example: `  compare recommend
  compare recommend --puzzle boj14867 --output plan --max-memory 1MiB
  compare recommend --cases mine.jsonl --format jsonl --max-latency 1ms
  compare recommend --from results/reference --puzzle three --size 1000`,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringArrayVar(&o.familyLists, "puzzle", nil, "a `LIST` of "+names(workload.Kinds())+"; with --from, also a group")
	defineList(cmd, &o.Sizes, positive, "size LIST", "largest capacities (default: the judge's)")
	cmd.Flags().StringArrayVar(&o.cases, "cases", nil, "choose for the puzzles in `FILE`; may be repeated")
	o.format.define(cmd)
	define(cmd, &o.Output, oneOf(workload.Outputs...), "output WHAT", "count or plan (default: the judge's, or count)")
	cmd.Flags().BoolVar(&o.Needs.Shortest, "shortest", false, "need the fewest moves")
	define(cmd, &o.Needs.MaxLatency, duration, "max-latency TIME", "a puzzle with no answer in this time is a miss")
	define(cmd, &o.Needs.Percentile, percentile, "percentile P 100", "the share of the puzzles that must not be misses")
	define(cmd, &o.Needs.MaxMemory, units.ParseBytes, "max-memory SIZE", "the memory limit that the solver is given")
	cmd.Flags().StringArrayVar(&o.solverLists, "solver", nil, "a `LIST` of the candidates")
	cmd.Flags().StringArrayVar(&o.from, "from", nil, "read the runs at `PATH`, as report does, and measure nothing")
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object")
	define(cmd, &o.Duration, duration, "duration TIME 18s", "the most time to spend")
	seedFlag(cmd, &o.Seed)
	limitFlags(cmd, &o.TimeLimit, trial.DefaultTimeLimit, &o.MemoryLimit)
	cmd.RunE = func(cmd *cobra.Command, morePaths []string) error {
		if o.from == nil && len(morePaths) > 0 {
			return cobra.NoArgs(cmd, morePaths)
		}
		o.from = append(o.from, morePaths...)
		a, err := o.advise(cmd.Context())
		if err != nil {
			return err
		}
		return o.show(a)
	}
	return cmd
}

func anyName(name string) (string, error) { return name, nil }

func percentile(text string) (float64, error) {
	p, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil || !(p > 0 && p <= 100) {
		return 0, errors.New("a percentile is a number above 0 and up to 100, such as 99 or 99.9")
	}
	return p, nil
}

func (o *recommendOptions) advise(ctx context.Context) (*recommend.Advice, error) {
	o.Format = o.format.Format
	if o.format.ignored != nil && o.cases == nil {
		return nil, errIgnoreNeedsJSONL
	}
	if o.Format != "" && o.cases == nil {
		return nil, errors.New("--format needs --cases FILE")
	}
	if o.from == nil || o.cases != nil {
		for _, name := range lists.Distinct(splitAtCommas(o.familyLists...)) {
			k, err := kind(name)
			if err != nil {
				return nil, fmt.Errorf("--puzzle %q: %w", name, err)
			}
			o.Kinds = append(o.Kinds, k)
		}
		if err := checkWorkload(&o.Selection, o.cases != nil); err != nil {
			return nil, err
		}
	}
	if o.from != nil {
		return o.stored()
	}
	o.Solvers = lists.Distinct(splitAtCommas(o.solverLists...))
	if warning := record.ThisBuild().Warning(); warning != "" {
		say("warning: %s", warning)
	}
	say("measuring, for at most %v", o.Duration)
	if o.cases == nil {
		return recommend.Measure(ctx, o.Request, nil)
	}
	files, err := openLog(o.cases, o.format)
	defer files.removeCopies()
	if err != nil {
		return nil, err
	}
	return recommend.Measure(ctx, o.Request, files.entries)
}

func (o *recommendOptions) stored() (*recommend.Advice, error) {
	stored, err := openRuns(o.from)
	if err != nil {
		return nil, err
	}
	name := units.List(o.from)
	if !stored.Machine.Like(record.ThisMachine()) {
		say("warning: %s is from another machine (%v; this is %v), so its times may not hold here", name, stored.Machine, record.ThisMachine())
	}
	families := lists.Distinct(splitNames(o.familyLists, stored, workload.Cell.Label))
	o.Solvers = lists.Distinct(splitNames(o.solverLists, stored, func(c workload.Cell) string { return c.Solver }))
	if o.cases != nil {
		samples, err := o.format.sample(o.cases, run.SampleOf(stored), stored.Settings.Seed)
		if err != nil {
			return nil, err
		}
		if !run.Measured(stored, samples) {
			return nil, fmt.Errorf("%s: the run did not measure the puzzles of %s", name, units.List(o.cases))
		}
		families = []string{string(workload.Cases)}
	}
	a, err := recommend.Stored(o.Request, families, stored, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return a, nil
}

func (o *recommendOptions) show(a *recommend.Advice) error {
	text, err := a.JSON()
	if !o.json {
		text = a.Text()
	} else if a.MoreTime != "" {
		say("the time ran out. %s", a.MoreTime)
	}
	if err != nil {
		return err
	}
	if err := emit(text); err != nil {
		return err
	}
	switch {
	case a.Fits():
		return nil
	case a.Open():
		say("--duration, --time-limit and --memory-limit lift the limits")
		return exitLimit
	}
	return exitNo
}
