package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/jugbench/jugbench/internal/text"
	"github.com/jugbench/jugbench/internal/workload"
)

// ErrNoCells reports a file that has no benchmark of ours.
var ErrNoCells = errors.New("it has no BenchmarkSolve result of this suite")

// Open reads a record, a run's folder, or "-" for standard input. With
// [ErrNoCells] it still returns what it found.
func Open(path string) (*Run, error) {
	if path == "-" {
		return Read(os.Stdin, "standard input")
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, FileName)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	return Read(file, path)
}

// Read reads a record or the output of go test. A line that cannot be used
// becomes one of the run's warnings.
func Read(source io.Reader, name string) (*Run, error) {
	data, err := io.ReadAll(&text.Cleaner{Source: source, Log: true})
	if err != nil && !errors.Is(err, text.ErrBinary) { // That is a cut within a character.
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	all := NewRun(Header{}, Machine{})
	p := parser{run: NewRun(Header{}, Machine{}), values: map[bool]int{}}
	number := 0
	for line := range strings.Lines(string(data)) {
		number++
		if line = strings.TrimLeft(line, " "); strings.HasPrefix(line, headerWord) && len(p.run.Cells) > 0 {
			all.Merge(p.run, name) // Runs that were saved to one file are still separate runs.
			p.run = NewRun(Header{}, p.machine)
		}
		if err := p.line(line); errors.Is(err, errVersion) {
			return nil, fmt.Errorf("%s: line %d: %w", name, number, err)
		} else if err != nil {
			p.run.Warnings = append(p.run.Warnings, fmt.Sprintf("%s: line %d is left out: %v", name, number, err))
		}
	}
	all.Merge(p.run, name)
	// A cell whose first sample was lost is as if it had never begun.
	maps.DeleteFunc(all.Cells, func(_ workload.Cell, c *Cell) bool { return c.Status == OK && len(c.Samples) == 0 })
	if len(all.Cells) > 0 {
		return all, nil
	} else if strings.TrimSpace(string(data)) == "" {
		return all, fmt.Errorf("%s: the file is empty, so %w", name, ErrNoCells)
	}
	return all, fmt.Errorf("%s: %w", name, ErrNoCells)
}

var (
	errVersion = errors.New("this release cannot read it")
	errCutOff  = errors.New("it is cut off")
)

type parser struct {
	run     *Run
	machine Machine // as the configuration lines so far give it
	process bool
	results benchfmt.Reader
	values  map[bool]int // how many the last result had, by whether it was of a process
}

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
	switch value = strings.TrimSpace(value); {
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

func (p *parser) comment(line string) (found bool, err error) {
	if rest, ok := strings.CutPrefix(line, headerWord+"{"); ok {
		var h Header
		if err = json.Unmarshal([]byte("{"+rest), &h); h.Version > Version {
			return true, fmt.Errorf("the format version is %d, newer than %d, so %w", h.Version, Version, errVersion)
		} else if err == nil {
			p.run.Header = h
		}
	} else if rest, ok := strings.CutPrefix(line, workloadWord); ok {
		var w Workload
		if err = json.Unmarshal([]byte(rest), &w); err == nil {
			p.run.Workloads[w.Set] = w
		}
	} else if rest, ok := strings.CutPrefix(line, cellWord); ok {
		var c Cell
		if err = json.Unmarshal([]byte(rest), &c); err == nil {
			if !c.Valid() || !slices.Contains(Statuses, c.Status) {
				return true, errors.New("it names no cell or status of this suite")
			}
			p.run.Add(c)
		}
	} else {
		return false, nil
	}
	if err != nil {
		return true, fmt.Errorf("%w or damaged (%w)", errCutOff, err)
	}
	return true, nil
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
		return fmt.Errorf("it is from another machine, %v", machine)
	}
	p.values[p.process], p.run.Machine = values, machine
	p.run.Add(Cell{Cell: key, Process: p.process, Status: OK, Samples: []Sample{s}})
	return nil
}

// name splits off the processor count, which go test omits when it is 1.
func (p *parser) name(name string, procs *int) (workload.Cell, bool) {
	whole, ok := workload.ParseName(name)
	*procs = 1
	if dash := strings.LastIndexByte(name, '-'); dash >= 0 {
		short, valid := workload.ParseName(name[:dash])
		listed := p.run.Settings.Solvers
		n, err := strconv.Atoi(name[dash+1:])
		if err == nil && n > 0 && valid && (!slices.Contains(listed, whole.Solver) || slices.Contains(listed, short.Solver)) {
			*procs = n
			return short, true
		}
	}
	return whole, ok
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
