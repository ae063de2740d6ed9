package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/command/run"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// cellOptions are the flags that choose cells, which run and diff --live share.
type cellOptions struct {
	record.Settings
	cases  []string
	format inputFormat
	sample int
}

// mostSampled keeps a worker's job within a few hundred megabytes.
const mostSampled = 1_000_000

func (o *cellOptions) define(cmd *cobra.Command, solver func(string) (string, error)) {
	cmd.Flags().SortFlags = false
	define(cmd, &o.Suite, oneOf(workload.Suites...), "suite NAME standard", names(workload.Suites))
	defineList(cmd, &o.Kinds, kind, "puzzle LIST", names(workload.Kinds()))
	defineList(cmd, &o.Shapes, shape, "shape LIST", names(workload.Shapes))
	defineList(cmd, &o.Sizes, positive, "size LIST", "largest capacities, such as 100,1e18")
	defineList(cmd, &o.Outputs, oneOf(workload.Outputs...), "output LIST", names(workload.Outputs))
	defineList(cmd, &o.Solvers, solver, "solver LIST", "names from the list command")
	define(cmd, &o.Rounds, upTo(run.MostRounds), "rounds N", "exactly so many samples of each cell (default: by suite, and fewer for slow cells)")
	define(cmd, &o.SampleTime, duration, "sample-time TIME", "the length of a sample (default: by suite)")
	seedFlag(cmd, &o.Seed)
	limitFlags(cmd, &o.TimeLimit, trial.DefaultTimeLimit, &o.MemoryLimit)
	cmd.Flags().StringArrayVar(&o.cases, "cases", nil, "measure the puzzles in `FILE`; may be repeated")
	o.format.define(cmd)
	define(cmd, &o.sample, upTo(mostSampled), fmt.Sprint("sample N ", run.UsualSample), "with --cases: the most puzzles to time in each set")
}

var (
	everyKind = append(workload.Kinds(), workload.Cases)
	kind      = oneOf(everyKind...)
	shape     = oneOf(append(slices.Clone(workload.Shapes), workload.Given)...)
)

// settle fills in what the flags left open, and checks that they agree.
func (o *cellOptions) settle(solvers []string, pace run.Pace) error {
	if o.Solvers == nil {
		o.Solvers = solvers
	}
	o.Adaptive = o.Rounds == 0
	o.Rounds = cmp.Or(o.Rounds, pace.Rounds)
	o.SampleTime = cmp.Or(o.SampleTime, pace.Sample)
	o.Cases = o.cases != nil
	if !o.Cases && o.format.ignored != nil {
		return errIgnoreNeedsJSONL
	}
	slices.Sort(o.Sizes)
	return checkWorkload(&o.Selection, o.Cases)
}

// checkWorkload refuses a mix of seeded puzzles and the user's own.
func checkWorkload(s *workload.Selection, cases bool) error {
	ownKind, ownShape := slices.Contains(s.Kinds, workload.Cases), slices.Contains(s.Shapes, workload.Given)
	seededKind := slices.ContainsFunc(s.Kinds, func(k workload.Kind) bool { return k != workload.Cases })
	seededShape := slices.ContainsFunc(s.Shapes, func(s workload.Shape) bool { return s != workload.Given })
	switch {
	case !cases && (ownKind || ownShape):
		return errors.New("--puzzle cases and --shape given need --cases FILE")
	case cases && (len(s.Sizes) > 0 || seededKind || seededShape):
		return errors.New("--cases gives the puzzles, so it cannot go with --puzzle, --shape or --size")
	}
	return nil
}

// puzzles returns the sets to measure, and says if some are only sampled.
func (o *cellOptions) puzzles() ([]workload.PuzzleSet, error) {
	if !o.Cases {
		return workload.DrawAll(o.Sets(), o.Seed)
	}
	samples, err := o.format.sample(o.cases, o.sample, o.Seed)
	if err != nil {
		return nil, err
	}
	o.Given = record.GivenOf(samples)
	if note := o.Sampling(); note != "" {
		say("%s; --sample changes that", note)
	}
	return samples, nil
}
