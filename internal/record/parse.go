package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload"
)

var (
	errVersion = errors.New("this release cannot read it")
	errCutOff  = errors.New("it is cut off")
)

// A parser reads the lines of one run.
type parser struct {
	file    string
	run     *Run
	machine Machine // as the configuration lines so far give it
	process bool
	results benchfmt.Reader
	values  map[bool]int // how many the last result had, by whether it was of a process
	ended   bool
	// others counts the results of each machine but the run's own.
	others map[Machine]int
}

func newParser(file string, m Machine) *parser {
	return &parser{file: file, run: NewRun(Header{}, m), machine: m, values: map[bool]int{}, others: map[Machine]int{}}
}

func (p *parser) leaveOut(line int, cause error) {
	p.run.Warnings = append(p.run.Warnings, fmt.Sprintf("%s: line %d is left out: %v", p.file, line, cause))
}

// finish returns the run, after its last line.
func (p *parser) finish() *Run {
	run := p.run
	// A cell whose first sample was lost is as if it had never begun.
	maps.DeleteFunc(run.Cells, func(_ workload.Cell, c *CellResult) bool { return c.Status == OK && len(c.Samples) == 0 })
	run.Unfinished = run.Settings.Runnable() && !p.ended && (run.Settings.Adaptive || run.lacksSamples())

	var otherProcs []string
	results := 0
	for _, m := range slices.SortedFunc(maps.Keys(p.others), compareMachines) {
		same := m
		same.Procs = run.Machine.Procs
		if same == run.Machine {
			otherProcs, results = append(otherProcs, strconv.Itoa(m.Procs)), results+p.others[m]
			continue
		}
		run.Warnings = append(run.Warnings, fmt.Sprintf("%s: left out %s from another machine, %v", p.file, units.Count(p.others[m], "result"), m))
	}
	if results > 0 {
		run.Warnings = append(run.Warnings, fmt.Sprintf("%s: left out %s with GOMAXPROCS=%s, and kept those with %d; a report is of one value of -cpu",
			p.file, units.Count(results, "result"), strings.Join(otherProcs, ","), run.Machine.Procs))
	}
	return run
}

func compareMachines(a, b Machine) int { return strings.Compare(a.String(), b.String()) }

func (p *parser) line(line string) error {
	whole := strings.HasSuffix(line, "\n")
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "BenchmarkSolve/") {
		return p.result(line, whole)
	}
	if found, err := p.comment(line); found {
		return err
	}
	key, value, found := strings.Cut(line, ":")
	value = strings.TrimSpace(value)
	switch {
	case line+"\n" == EndLine:
		p.ended = true
	case !whole && line != "" && slices.ContainsFunc([]string{"BenchmarkSolve/", cellWord, workloadWord},
		func(word string) bool { return strings.HasPrefix(word, line) }):
		return errCutOff
	case !found:
	case key == "goos":
		p.machine.OS = value
	case key == "goarch":
		p.machine.Arch = value
	case key == "cpu":
		p.machine.CPU = value
	case key == "timing":
		p.process = value == "process"
	}
	if p.run.Machine.Procs == 0 {
		p.run.Machine = p.machine
	}
	return nil
}

// comment reads a line that starts with one of our words.
func (p *parser) comment(line string) (found bool, err error) {
	switch {
	case strings.HasPrefix(line, headerWord+"{"):
		return true, p.header(line)
	case strings.HasPrefix(line, workloadWord):
		w, err := uncomment[Workload](workloadWord, line)
		if err == nil {
			p.run.Workloads[w.Set] = w
		}
		return true, err
	case strings.HasPrefix(line, solverWord+"{"):
		s, err := uncomment[Solver](solverWord, line)
		if err == nil {
			p.run.Described[s.Name] = s.Description
		}
		return true, err
	case strings.HasPrefix(line, cellWord):
		return true, p.cell(line)
	}
	return false, nil
}

func uncomment[T Header | Workload | CellResult | Solver](word, line string) (v T, err error) {
	if err := json.Unmarshal([]byte(line[len(word):]), &v); err != nil {
		return v, fmt.Errorf("%w or damaged (%w)", errCutOff, err)
	}
	return v, nil
}

func (p *parser) header(line string) error {
	h, err := uncomment[Header](headerWord, line)
	if h.Version > Version {
		return fmt.Errorf("the format version is %d, newer than %d, so %w", h.Version, Version, errVersion)
	}
	if err == nil {
		p.run.Header = h
	}
	return err
}

func (p *parser) cell(line string) error {
	c, err := uncomment[CellResult](cellWord, line)
	if err != nil {
		return err
	}
	if !c.Valid() || !slices.Contains(Statuses, c.Status) {
		return errors.New("it names no cell or status of this suite")
	}
	p.run.Add(c)
	return nil
}

func (p *parser) result(line string, whole bool) error {
	p.results.Reset(strings.NewReader(line), "")
	if !p.results.Scan() { // go test -v prints a name on a line of its own
		if whole {
			return p.results.Err()
		}
		return errCutOff
	}
	r, ok := p.results.Result().(*benchfmt.Result)
	if !ok {
		if strings.Contains(line, " --- ") || strings.Contains(line, " # ") {
			return nil // a cell that failed, which has a comment of its own
		}
		return fmt.Errorf("%w or damaged", errCutOff)
	}
	machine := p.machine
	key, ok := p.name(strings.TrimPrefix(r.Name.String(), "Solve/"), &machine.Procs)
	if !ok {
		return errors.New("its name is not that of a cell of this suite")
	}
	s, values, err := readSample(r)
	switch {
	case err != nil:
		return err
	case !whole && values < max(p.values[p.process], len(r.Values)):
		return errCutOff
	case p.run.Machine.Procs != 0 && p.run.Machine != machine:
		p.others[machine]++
		return nil
	}
	p.values[p.process], p.run.Machine = values, machine
	p.run.Add(CellResult{Cell: key, Process: p.process, Status: OK, Samples: []Sample{s}})
	return nil
}

// name splits off the processor count, which is omitted when it is 1. The names
// in the header tell such a count from a solver's name that ends in "-2".
func (p *parser) name(name string, procs *int) (workload.Cell, bool) {
	whole, ok := workload.ParseName(name)
	*procs = 1
	if dash := strings.LastIndexByte(name, '-'); dash >= 0 {
		short, valid := workload.ParseName(name[:dash])
		listed := p.run.Settings.Names()
		n, err := strconv.Atoi(name[dash+1:])
		if err == nil && n > 0 && valid && (!slices.Contains(listed, whole.Solver) || slices.Contains(listed, short.Solver) && p.mayHaveProcs(n)) {
			*procs = n
			return short, true
		}
	}
	return whole, ok
}

// mayHaveProcs settles a name that could be read either way, where both "x" and
// "x-2" are solvers, by the count that the header or the earlier results give.
func (p *parser) mayHaveProcs(n int) bool {
	known := cmp.Or(p.run.Procs, p.run.Machine.Procs)
	return known == 0 || known == n && n != 1 || n == 1 && p.run.Procs == 0
}

// readSample returns a result's values, and how many have a unit of ours.
func readSample(r *benchfmt.Result) (s Sample, known int, err error) {
	s = Unmeasured()
	s.Iterations = r.Iters
	for _, v := range r.Values {
		if v.OrigUnit != "" { // benchfmt turns ns into seconds
			v.Value, v.Unit = v.OrigValue, v.OrigUnit
		}
		if !(v.Value >= 0) || math.IsInf(v.Value, 0) {
			return s, 0, fmt.Errorf("its %s is %v", v.Unit, v.Value)
		}
		for _, c := range columns {
			if c.unit == v.Unit {
				*c.field(&s) = v.Value
				known++
			}
		}
	}
	if !(s.Ns > 0) {
		return s, 0, errors.New("it has no time")
	}
	return s, known, nil
}
