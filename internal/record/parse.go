package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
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
	errDamaged = errors.New("it is cut off or damaged")
	errNoTime  = errors.New("it has no time")
)

// resultWord starts the name of every result.
const resultWord = "BenchmarkSolve/"

// anyResult matches the result of any benchmark.
var anyResult = regexp.MustCompile(`^Benchmark\S*\s+\d+\s`)

// A parser reads the lines of one run.
type parser struct {
	file    *file
	run     *Run
	machine Machine // as the configuration lines so far give it
	// goPackage is the one that go test says it is running.
	goPackage string
	process   bool
	results   benchfmt.Reader
	// lastUnits are those in which whole results have ended.
	lastUnits map[string]bool
	split     splitResult
	// note waits for the line of its sample. It was on the line noteLine, or that is 0.
	note     sampleNote
	noteLine int
	test     goTest
	ended    bool
	// others counts the results of each machine but the run's own.
	others map[Machine]int
}

func newParser(f *file, m Machine) *parser {
	return &parser{file: f, run: NewRun(Header{}, m), machine: m, lastUnits: map[string]bool{}, others: map[Machine]int{}}
}

func (p *parser) leaveOut(line int, cause error) {
	p.file.leftOut++
	if p.file.leftOut <= mostLineWarnings {
		p.run.Warnings = append(p.run.Warnings, fmt.Sprintf("%s: line %d is left out: %v", p.file.name, line, cause))
	}
}

// finish returns the run, after its last line.
func (p *parser) finish() *Run {
	p.dropSplit()
	p.dropNote()
	run := p.run
	// A cell whose first sample was lost is as if it had never begun.
	maps.DeleteFunc(run.Cells, func(_ workload.Cell, c *CellResult) bool { return c.Status == OK && len(c.Samples) == 0 })
	run.Unfinished = !run.Settings.FromGoTest() && (run.Settings.Adaptive && !p.ended || run.Lacking() != nil)
	if how := p.test.death(run); how != "" {
		run.Died = true
		run.Warnings = append(run.Warnings, fmt.Sprintf("%s: the run died, so cells may be missing: %s", p.file.name, how))
	}

	var otherProcs []string
	results := 0
	for _, m := range slices.SortedFunc(maps.Keys(p.others), compareMachines) {
		same := m
		same.Procs = run.Machine.Procs
		if same == run.Machine {
			otherProcs, results = append(otherProcs, strconv.Itoa(m.Procs)), results+p.others[m]
			continue
		}
		run.Warnings = append(run.Warnings, fmt.Sprintf("%s: left out %s from another machine, %v", p.file.name, units.Count(p.others[m], "result"), m))
	}
	if results > 0 {
		run.Warnings = append(run.Warnings, fmt.Sprintf("%s: left out %s with GOMAXPROCS=%s, and kept those with %d; a report is of one value of -cpu",
			p.file.name, units.Count(results, "result"), strings.Join(otherProcs, ","), run.Machine.Procs))
	}
	return run
}

// opensAnother reports whether a line starts a second run in the same file.
func (p *parser) opensAnother(line string) bool {
	// The output of package bench has its header, and then perhaps "goos" after a
	// cell that was skipped. Without a header, "goos" is the first line.
	opens := strings.HasPrefix(line, headerWord) || p.run.Version == 0 && strings.HasPrefix(line, "goos: ")
	return opens && len(p.run.Cells) > 0
}

func compareMachines(a, b Machine) int { return strings.Compare(a.String(), b.String()) }

func (p *parser) line(number int, line string) error {
	whole := strings.HasSuffix(line, "\n")
	line = strings.TrimSpace(line)
	if found, err := p.comment(number, line); found {
		p.dropSplit()
		return err
	}
	p.test.watch(line)
	if found, err := p.resultPart(number, line, whole); found {
		return err
	}
	if p.file.foreign == "" && anyResult.MatchString(line) {
		p.file.foreign = strings.Fields(line)[0]
	}
	key, value, found := strings.Cut(line, ":")
	value = strings.TrimSpace(value)
	switch {
	case line+"\n" == EndLine:
		p.ended = true
	case !whole && line != "" && slices.ContainsFunc([]string{resultWord, cellWord, batchWord, workloadWord, drawWord, sampleWord},
		func(word string) bool { return strings.HasPrefix(word, line) }):
		return errCutOff
	case !found:
	case key == "goos":
		p.machine.OS = value
	case key == "goarch":
		p.machine.Arch = value
	case key == "pkg" && p.goPackage == "": // Later packages may have no benchmark of ours.
		p.goPackage = value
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
func (p *parser) comment(number int, line string) (found bool, err error) {
	switch {
	case strings.HasPrefix(line, headerWord+"{"):
		return true, p.header(line)
	case strings.HasPrefix(line, workloadWord):
		w, err := uncomment[Workload](workloadWord, line)
		if err == nil {
			err = p.add([]Workload{w}, nil)
		}
		return true, err
	case strings.HasPrefix(line, solverWord+"{"):
		s, err := uncomment[Solver](solverWord, line)
		if err == nil {
			p.run.Described[s.Name] = s.Description
		}
		return true, err
	case strings.HasPrefix(line, cellWord):
		c, err := uncomment[CellResult](cellWord, line)
		if err == nil {
			err = p.add(nil, []CellResult{c})
		}
		return true, err
	case strings.HasPrefix(line, batchWord+"{"):
		return true, p.batch(line)
	case strings.HasPrefix(line, drawWord+"{"):
		d, err := uncomment[Draw](drawWord, line)
		if err == nil && len(d.Fewest) != len(d.Puzzles) {
			err = errDamaged
		}
		if err == nil {
			p.run.Draws[d.DrawKey] = &d
		}
		return true, err
	case strings.HasPrefix(line, sampleWord):
		p.dropNote()
		if p.note, err = uncomment[sampleNote](sampleWord, line); err == nil {
			p.noteLine = number
		}
		return true, err
	}
	return false, nil
}

func uncomment[T commented](word, line string) (v T, err error) {
	if err := json.Unmarshal([]byte(line[len(word):]), &v); err != nil {
		return v, fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return v, nil
}

func (p *parser) header(line string) error {
	h, err := uncomment[Header](headerWord, line)
	if h.Version > Version {
		return fmt.Errorf("the format version is %d, newer than %d, so %w", h.Version, Version, errVersion)
	}
	if err == nil {
		p.run.Header, p.test, p.goPackage = h, goTest{running: true}, ""
	}
	return err
}

func (p *parser) batch(line string) error {
	b, err := uncomment[Batch](batchWord, line)
	if err != nil {
		return err
	}
	sets, cells, err := b.expand()
	if err != nil {
		return err
	}
	return p.add(sets, cells)
}

// add gives the run all that one line says of sets and cells, or none of it.
func (p *parser) add(sets []Workload, cells []CellResult) error {
	for _, w := range sets {
		if !plausible(w.Fewest) {
			return fmt.Errorf("its fewest moves are %v", w.Fewest)
		}
	}
	for _, c := range cells {
		if !c.Valid() || !slices.Contains(Statuses, c.Status) {
			return errors.New("it names no cell or status of this suite")
		}
	}
	for _, w := range sets {
		p.run.Workloads[w.Set] = w
	}
	for _, c := range cells {
		p.run.Add(c)
	}
	return nil
}

// dropNote gives up waiting for the sample of some rows.
func (p *parser) dropNote() {
	if p.noteLine > 0 {
		p.leaveOut(p.noteLine, errors.New("the sample of its rows is cut off or damaged"))
	}
	p.noteLine = 0
}
