package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/advice"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/host"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/runner"
	"github.com/jugbench/jugbench/internal/workload"
)

// stored asks the questions of the run in --from.
func (o *recommendOptions) stored() (*record.Run, error) {
	run, err := openRun(o.from)
	if err != nil {
		return nil, err
	}
	if !run.Machine.Like(host.Machine()) {
		say("warning: %s is from another machine (%v; this is %v), so its times may not hold here", o.from, run.Machine, host.Machine())
	}
	o.evidence = []string{fmt.Sprintf("Read from %s, measured on %v.", o.from, run.Machine)}
	if err := o.askStored(run); err != nil {
		return nil, fmt.Errorf("%s: %w", o.from, err)
	}
	for _, q := range o.questions {
		if leads := advice.BySize(run, q); len(leads) > 1 {
			o.evidence = append(o.evidence, fmt.Sprintf("The choice for %s changes with the size: %s. Sizes between were not measured.",
				q.Parts[0].Kind, analysis.Changes(leads)))
		} else if len(leads) == 1 {
			o.evidence = append(o.evidence, fmt.Sprintf("The choice for %s is the same at every size measured: %v.", q.Parts[0].Kind, leads[0]))
		}
	}
	return run, advice.CheckStored(run, advice.Join(o.questions))
}

func (o *recommendOptions) askStored(run *record.Run) error {
	var solvers []string
	var kinds []workload.Kind
	for _, c := range run.Sorted() {
		if !c.Process {
			solvers, kinds = append(solvers, c.Solver), append(kinds, c.Kind)
		}
	}
	slices.SortFunc(solvers, workload.CompareSolvers)
	if solvers == nil {
		return errors.New("the run timed only whole processes")
	} else if err := o.choose(slices.Compact(solvers)); err != nil {
		return err
	}
	switch kinds = slices.Compact(kinds); {
	case o.cases != "":
		if err := o.sameCases(run); err != nil {
			return err
		}
		o.Kinds = []workload.Kind{workload.Cases}
	case o.Kinds != nil:
	case slices.Contains(workload.Problems(), kinds[0]):
		o.Kinds = slices.DeleteFunc(kinds, func(k workload.Kind) bool { return !slices.Contains(workload.Problems(), k) })
	default:
		o.Kinds = kinds
	}
	for _, k := range o.Kinds {
		output, sizes := o.outputOf(k), o.Sizes
		measured := advice.StoredSizes(run, k, output)
		if sizes == nil { // the judge's size, or the nearest to it that was measured
			at, _ := slices.BinarySearch(measured, k.Family().UsualSize()+1)
			sizes = append(measured, 0)[max(0, at-1):][:1]
		}
		for _, size := range sizes {
			parts, err := advice.StoredParts(run, k, size, output)
			if err != nil {
				return err
			}
			o.ask(parts)
		}
	}
	return nil
}

func (o *recommendOptions) sameCases(run *record.Run) error {
	cases, err := allCases(o.cases, o.format)
	if err != nil {
		return err
	}
	sets, members := runner.Group(cases)
	same := len(sets) == len(advice.StoredSizes(run, workload.Cases, o.outputOf(workload.Cases)))
	for _, set := range sets {
		same = same && run.Workloads[set].Digest == workload.Digest(members[set])
	}
	if !same {
		return fmt.Errorf("the run did not measure the puzzles of %s with --output %s", o.cases, o.outputOf(workload.Cases))
	}
	return nil
}
