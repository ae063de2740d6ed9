package recommend

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// Stored gives advice from a run, which is called name, and measures nothing.
// Families are named by their kind or their group; with none it takes the usual ones.
func Stored(req Request, families []string, run *record.Run, name string) (*Advice, error) {
	s := storedRun{analysis.New(run)}
	questions, err := s.ask(&req, families)
	if err != nil {
		return nil, err
	}
	all := join(questions)
	a := conclude(all, s.candidates)
	a.memoryLimit = run.Settings.MemoryLimit
	for _, c := range a.candidates {
		switch {
		case c.failure != "":
		case !all.forAll() && c.counts == nil:
			return nil, errors.New("--percentile needs the time of every puzzle, which this run does not keep; make a new run, or leave out --from")
		case all.MaxLatency > 0 && math.IsNaN(c.worstNs), all.MaxMemory > 0 && math.IsNaN(c.maxBytes):
			return nil, errors.New("the limits apply to the worst puzzle, which go test does not record; use a run of the run command")
		}
	}
	if a.Fits() {
		a.program = program(req.Known.Find(a.winner.solver), s.example(all.parts[0]), all.parts[0].Output, all.Needs)
	}
	for _, p := range all.parts {
		a.total += max(run.Workloads[p.Set].Puzzles, run.Settings.Total(p.Set))
	}
	if c := a.subject(); c != nil { // A seeded set has new puzzles in each round.
		a.total = max(a.total, c.timed)
	}
	a.notes = append(a.notes, fmt.Sprintf("Read from %s, measured on %v.", name, run.Machine))
	if run.FixedPuzzles() || all.parts[0].Kind == workload.Cases {
		a.notes = append(a.notes, "That run timed the same puzzles in every round, so its intervals cover only those puzzles.")
	}
	if all.MaxMemory > 0 {
		a.notes = append(a.notes, "--max-memory is held against what was allocated in that run. Leave out --from to test the solvers under that limit.")
	}
	for _, q := range questions {
		if q.parts[0].Kind != workload.Cases {
			a.notes = append(a.notes, s.bySize(q))
		}
	}
	return a, nil
}

// example returns one of the user's puzzles if the run names any, or else the family's.
func (s storedRun) example(p part) jug.Puzzle {
	for _, cell := range s.Comparison(p.Task, false).Cells {
		var worst jug.Puzzle
		if p.Kind == workload.Cases && worst.UnmarshalJSON([]byte(cell.Worst)) == nil {
			return worst
		}
	}
	return p.Kind.Example()
}

// calls returns the comparisons of calls, in the order shown. It leaves out those that
// have only the faults of a run whose times could not be pooled.
func (s storedRun) calls() (calls []*analysis.Comparison) {
	for _, c := range s.Comparisons {
		_, listed := s.Workloads[c.Set]
		measured := slices.ContainsFunc(c.Cells, func(cell *analysis.CellStats) bool { return !cell.Status.Bars() })
		if !c.Process && (listed || measured) {
			calls = append(calls, c)
		}
	}
	return calls
}

// ofFamily returns the comparisons of calls that have an output, and a kind or a
// group of that name.
func (s storedRun) ofFamily(name string, output workload.Output) []*analysis.Comparison {
	return lists.Where(s.calls(), func(c *analysis.Comparison) bool {
		return c.Output == output && (string(c.Kind) == name || c.Group == name)
	})
}

// ask returns a question for each family and size of a request.
func (s storedRun) ask(req *Request, families []string) (questions []question, err error) {
	solvers := slices.DeleteFunc(slices.Clone(s.Solvers), s.IsProgram)
	if len(solvers) == 0 {
		return nil, errors.New("the run timed only whole processes")
	}
	if err := req.choose(solvers); err != nil {
		return nil, err
	}
	if families == nil {
		families = s.usualFamilies()
	}
	for _, name := range families {
		some, err := s.askOfFamily(req, name)
		if err != nil {
			return nil, err
		}
		questions = append(questions, some...)
	}
	return questions, nil
}

// usualFamilies returns the run's problems, or if it has none, all of its kinds.
func (s storedRun) usualFamilies() []string {
	var all, problems []string
	for _, c := range s.calls() {
		if slices.Contains(all, string(c.Kind)) {
			continue
		}
		all = append(all, string(c.Kind))
		if slices.Contains(workload.Problems(), c.Kind) {
			problems = append(problems, string(c.Kind))
		}
	}
	if problems != nil {
		return problems
	}
	return all
}

func (s storedRun) askOfFamily(req *Request, name string) (questions []question, err error) {
	kind := workload.Cases
	if slices.Contains(workload.Kinds(), workload.Kind(name)) {
		kind = workload.Kind(name)
	}
	output := req.outputOf(kind)
	if req.Output == "" && len(s.ofFamily(name, output)) == 0 { // A run of one output is asked about that.
		output = workload.Outputs[1-slices.Index(workload.Outputs, output)]
	}
	family := s.ofFamily(name, output)
	if len(family) == 0 {
		return nil, fmt.Errorf("the run has no %s puzzles, as %ss", name, req.outputOf(kind))
	}
	if family[0].Kind == workload.Cases && (req.Sizes == nil || name == string(workload.Cases)) {
		q := req.question(s.parts(family, everySize))
		if name != string(workload.Cases) {
			q.name = fmt.Sprintf("your puzzles of the group %s, as %ss", name, output)
		}
		return []question{q}, nil
	}
	wanted := req.Sizes
	if wanted == nil {
		wanted = []int64{nearest(sizesOf(family), kind.Family().UsualSize())}
	}
	for _, size := range wanted {
		parts := s.parts(family, size)
		if parts == nil {
			measured := lists.Map(sizesOf(family), units.Size)
			return nil, fmt.Errorf("size %d was not measured for %s; the run has %s", size, name, units.List(measured))
		}
		q := req.question(parts)
		q.name = sizeName(name, parts[0].Task)
		questions = append(questions, q)
	}
	return questions, nil
}

// nearest returns the largest size up to the usual one, or else the smallest.
func nearest(sizes []int64, usual int64) int64 {
	above, _ := slices.BinarySearch(sizes, usual+1)
	return sizes[max(0, above-1)]
}

// sizesOf returns a family's sizes, ascending.
func sizesOf(family []*analysis.Comparison) []int64 {
	sizes := lists.Map(family, func(c *analysis.Comparison) int64 { return c.Size })
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

const everySize = 0

// parts returns a family's workload of a size, in the shapes that the run has of it.
func (s storedRun) parts(family []*analysis.Comparison, size int64) (parts []part) {
	for _, c := range family {
		switch {
		case size != everySize && c.Size != size:
		case c.Kind == workload.Cases:
			parts = append(parts, part{c.Task, float64(max(1, s.Workloads[c.Set].Puzzles, s.Settings.Total(c.Set)))})
		default:
			parts = addShape(parts, c.Task)
		}
	}
	return parts
}

// bySize says what the choice is at each size that the run has of a seeded workload.
// A solver keeps the lead for as long as it is among the leaders, so a tie is no change.
func (s storedRun) bySize(q question) string {
	kind := q.parts[0].Kind
	family := s.ofFamily(string(kind), q.parts[0].Output)
	var leads, leaders []string
	var from string
	for _, size := range sizesOf(family) {
		q.parts = s.parts(family, size)
		now := decide(q, s.candidates(q)).Leaders()
		if now == nil {
			now = []string{"none"}
		}
		if leaders = lists.Where(leaders, func(solver string) bool { return slices.Contains(now, solver) }); leaders != nil {
			leads[len(leads)-1] = fmt.Sprintf("%s from size %s to %s", leaders[0], from, units.Size(size))
		} else {
			leaders, from = now, units.Size(size)
			leads = append(leads, leaders[0]+" at size "+from)
		}
	}
	if len(leads) == 1 {
		return fmt.Sprintf("The choice for %s is the same at every size measured: %s.", kind, leads[0])
	}
	return fmt.Sprintf("The choice for %s changes with the size: %s. Sizes between were not measured.", kind, strings.Join(leads, ", then "))
}
