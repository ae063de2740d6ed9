package recommend

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// Stored gives advice from a run, which is called name, and measures nothing.
func Stored(req Request, run *record.Run, name string) (*Advice, error) {
	if !req.Needs.forAll() {
		return nil, errors.New("--percentile needs the time of every puzzle, which a run does not keep; leave out --from")
	}
	e := evidence{Analysis: analysis.New(run)}
	questions, err := e.ask(&req)
	if err != nil {
		return nil, err
	}
	all, several := join(questions), questions
	if len(questions) == 1 {
		several = nil
	}
	if err := e.checkWorst(all); err != nil {
		return nil, err
	}
	a := conclude(e, all, several, req.Known)
	a.evidence = []string{fmt.Sprintf("Read from %s, measured on %v.", name, run.Machine)}
	for _, p := range all.parts {
		a.total += max(run.Workloads[p.Set].Puzzles, run.Settings.Total(p.Set))
	}
	for _, q := range questions {
		kind := q.parts[0].Kind
		switch leads := e.bySize(q); {
		case len(leads) > 1:
			a.evidence = append(a.evidence, fmt.Sprintf("The choice for %s changes with the size: %s. Sizes between were not measured.", kind, analysis.Changes(leads)))
		case len(leads) == 1:
			a.evidence = append(a.evidence, fmt.Sprintf("The choice for %s is the same at every size measured: %v.", kind, leads[0]))
		}
	}
	return a, nil
}

// calls returns the comparisons of calls, in the order shown.
func (e evidence) calls() []*analysis.Comparison {
	return slices.DeleteFunc(slices.Clone(e.Comparisons), func(c *analysis.Comparison) bool { return c.Process })
}

// ask returns a question for each kind and size of a request.
func (e evidence) ask(req *Request) (questions []question, err error) {
	var kinds []workload.Kind
	var solvers []string
	for _, c := range e.calls() {
		kinds = append(kinds, c.Kind)
		for _, cell := range c.Cells {
			solvers = append(solvers, cell.Solver)
		}
	}
	if solvers == nil {
		return nil, errors.New("the run timed only whole processes")
	}
	slices.SortFunc(solvers, catalog.Compare)
	if err := req.choose(slices.Compact(solvers)); err != nil {
		return nil, err
	}
	kinds = slices.Compact(kinds)
	problems := slices.DeleteFunc(slices.Clone(kinds), func(k workload.Kind) bool { return !slices.Contains(workload.Problems(), k) })
	switch {
	case req.Kinds != nil:
		kinds = req.Kinds
	case len(problems) > 0:
		kinds = problems
	}
	for _, k := range kinds {
		output, sizes := req.outputOf(k), req.Sizes
		if req.Output == "" && e.sizes(k, output) == nil { // A run of one output is asked about that.
			output = workload.Outputs[1-slices.Index(workload.Outputs, output)]
		}
		if sizes == nil {
			sizes = []int64{nearest(e.sizes(k, output), k.Family().UsualSize())}
		}
		for _, size := range sizes {
			parts, err := e.parts(k, size, output)
			if err != nil {
				return nil, err
			}
			questions = append(questions, req.question(parts))
		}
	}
	return questions, nil
}

// nearest returns the largest size up to the usual one, or else the smallest.
func nearest(sizes []int64, usual int64) int64 {
	if len(sizes) == 0 {
		return 0
	}
	above, _ := slices.BinarySearch(sizes, usual+1)
	return sizes[max(0, above-1)]
}

// sizes returns those at which the run has a kind and output, ascending.
func (e evidence) sizes(kind workload.Kind, output workload.Output) (sizes []int64) {
	for _, c := range e.calls() {
		if c.Kind == kind && c.Output == output {
			sizes = append(sizes, c.Size)
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// parts returns the workload of a size, in the shapes that the run has of it.
// The first shape gives the time. A user's puzzles are of all sizes.
func (e evidence) parts(kind workload.Kind, size int64, output workload.Output) (parts []part, err error) {
	for _, c := range e.calls() {
		switch {
		case c.Kind != kind || c.Output != output:
		case kind == workload.Cases:
			parts = append(parts, part{c.Task, float64(max(1, e.Workloads[c.Set].Puzzles, e.Settings.Total(c.Set)))})
		case c.Size == size:
			parts = append(parts, part{c.Task, float64(max(0, 1-len(parts)))})
		}
	}
	var measured []string
	for _, size := range e.sizes(kind, output) {
		measured = append(measured, units.Size(size))
	}
	switch {
	case measured == nil:
		return nil, fmt.Errorf("the run has no %s puzzles with --output %s", kind, output)
	case parts == nil:
		return nil, fmt.Errorf("size %d was not measured for %s; the run has %s", size, kind, units.List(measured))
	}
	return parts, nil
}

// checkWorst returns an error if the run lacks what the needs are held against.
func (e evidence) checkWorst(q question) error {
	for _, solver := range q.candidates {
		c := e.assess(q, solver)
		if q.MaxLatency > 0 && math.IsNaN(c.worst.ns) || q.MaxMemory > 0 && math.IsNaN(c.worstBytes) {
			return errors.New("the limits apply to the worst puzzle, which go test does not record; use a run of the run command")
		}
	}
	return nil
}

// bySize returns the choice at each size that the run has of a seeded workload.
func (e evidence) bySize(q question) (leads []analysis.Lead) {
	kind, output := q.parts[0].Kind, q.parts[0].Output
	if kind == workload.Cases {
		return nil
	}
	for _, size := range e.sizes(kind, output) {
		q.parts, _ = e.parts(kind, size, output) // The run has this size.
		leaders := decide(e, q).choice.Leaders()
		if leaders == nil {
			leaders = []string{"none"}
		}
		leads = analysis.AddLead(leads, size, leaders)
	}
	return leads
}
