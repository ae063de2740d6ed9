package record

import (
	"cmp"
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

// A parser reads the lines of one run.
type parser struct {
	file    string
	run     *Run
	machine Machine // as the configuration lines so far give it
	process bool
	results benchfmt.Reader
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

func newParser(file string, m Machine) *parser {
	return &parser{file: file, run: NewRun(Header{}, m), machine: m, lastUnits: map[string]bool{}, others: map[Machine]int{}}
}

func (p *parser) leaveOut(line int, cause error) {
	p.run.Warnings = append(p.run.Warnings, fmt.Sprintf("%s: line %d is left out: %v", p.file, line, cause))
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
		run.Warnings = append(run.Warnings, fmt.Sprintf("%s: the run died, so cells may be missing: %s", p.file, how))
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
		run.Warnings = append(run.Warnings, fmt.Sprintf("%s: left out %s from another machine, %v", p.file, units.Count(p.others[m], "result"), m))
	}
	if results > 0 {
		run.Warnings = append(run.Warnings, fmt.Sprintf("%s: left out %s with GOMAXPROCS=%s, and kept those with %d; a report is of one value of -cpu",
			p.file, units.Count(results, "result"), strings.Join(otherProcs, ","), run.Machine.Procs))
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
	key, value, found := strings.Cut(line, ":")
	value = strings.TrimSpace(value)
	switch {
	case line+"\n" == EndLine:
		p.ended = true
	case !whole && line != "" && slices.ContainsFunc([]string{resultWord, cellWord, workloadWord, drawWord, sampleWord},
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
func (p *parser) comment(number int, line string) (found bool, err error) {
	switch {
	case strings.HasPrefix(line, headerWord+"{"):
		return true, p.header(line)
	case strings.HasPrefix(line, workloadWord):
		w, err := uncomment[Workload](workloadWord, line)
		if err == nil && !plausible(w.Fewest) {
			err = fmt.Errorf("its fewest moves are %v", w.Fewest)
		}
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
		p.run.Header, p.test = h, goTest{running: true}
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

// dropNote gives up waiting for the sample of some rows.
func (p *parser) dropNote() {
	if p.noteLine > 0 {
		p.leaveOut(p.noteLine, errors.New("the sample of its rows is cut off or damaged"))
	}
	p.noteLine = 0
}

// A splitResult is a name that waits for its values. Package testing prints the
// name before it runs a repeat, so whatever the solver prints comes between.
type splitResult struct {
	name string
	// line is its number, or 0 if values need not come: go test -v prints a name
	// on a line of its own.
	line int
}

// testValues finds where the values that package testing prints begin.
var testValues = regexp.MustCompile(`\d+\s+\S+\s+ns/op`)

// resultPart reads a line that has a result's name, its values, or both.
func (p *parser) resultPart(number int, line string, whole bool) (found bool, err error) {
	before, _, named := strings.Cut(line, resultWord)
	switch {
	case named && before == "":
		p.dropSplit()
		err := p.result(line, whole)
		if !errors.Is(err, errDamaged) && !errors.Is(err, errNoTime) {
			return true, err
		}
		words := strings.Fields(line)
		p.split = splitResult{words[0], number}
		if whole && len(words) == 1 {
			p.split.line = 0
		}
		line = line[len(words[0]):]
	case named && !strings.HasPrefix(line, "#") && testValues.MatchString(line):
		return true, fmt.Errorf("its result comes after %.40q", before)
	case p.split.name == "" || strings.HasPrefix(line, "Benchmark"): // That is someone else's.
		p.dropSplit()
		return false, nil
	}
	name := p.split.name
	if strings.Contains(line, failWord) { // A cell that failed has a comment of its own.
		p.split = splitResult{}
	} else if at := testValues.FindStringIndex(line); at != nil {
		p.split = splitResult{}
		return true, p.result(name+" "+line[at[0]:], whole)
	}
	return named && before == "", nil
}

// dropSplit gives up waiting for the values of a name.
func (p *parser) dropSplit() {
	if p.split.line > 0 {
		p.leaveOut(p.split.line, errDamaged)
	}
	p.split = splitResult{}
}

// result reads a name and its values. Unless they ended in a newline, they may
// have been cut off.
func (p *parser) result(line string, whole bool) error {
	noted := p.noteLine > 0
	p.noteLine = 0 // Rows that are left over must not go to the next sample.
	p.results.Reset(strings.NewReader(line), "")
	if !p.results.Scan() {
		return cmp.Or(p.results.Err(), errDamaged)
	}
	r, ok := p.results.Result().(*benchfmt.Result)
	if !ok {
		return errDamaged
	}
	machine := p.machine
	key, ok := p.name(strings.TrimPrefix(r.Name.String(), "Solve/"), &machine.Procs)
	if !ok {
		return errors.New("its name is not that of a cell of this suite")
	}
	s, lastUnit, err := readSample(r)
	switch {
	case err != nil:
		return err
	case !whole && !p.mayEndIn(lastUnit):
		return errCutOff
	case p.run.Machine.Procs != 0 && p.run.Machine != machine:
		p.others[machine]++
		return nil
	}
	if !p.run.FixedPuzzles() {
		if !noted {
			return errors.New("the line with its rows is missing or damaged")
		}
		if err := p.note.attach(&s, p.run.Draws[KeyOf(key.Set, p.note.Round)]); err != nil {
			return err
		}
	}
	if !p.process {
		p.lastUnits[lastUnit] = true
	}
	p.run.Machine = machine
	p.run.Add(CellResult{Cell: key, Process: p.process, Status: OK, Samples: []Sample{s}})
	return nil
}

// mayEndIn reports whether a file can be whole if its last word is that unit.
// Samples differ in how many units they have, but not in their last. Those of a
// process never end a file.
func (p *parser) mayEndIn(unit string) bool {
	if len(p.lastUnits) == 0 {
		return !p.process && slices.ContainsFunc(columns, func(c column) bool { return c.unit == unit })
	}
	return !p.process && p.lastUnits[unit]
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

// plausible reports whether a value can have been measured. Within these bounds,
// no sum or ratio of values overflows.
func plausible(v float64) bool {
	const least, most = 1e-12, 1 << 64
	return v == 0 || least <= v && v <= most
}

// readSample returns a result's values, and the unit of the last.
func readSample(r *benchfmt.Result) (s Sample, lastUnit string, err error) {
	s = Unmeasured()
	s.Iterations = r.Iters
	for _, v := range r.Values {
		if v.OrigUnit != "" { // benchfmt turns ns into seconds
			v.Value, v.Unit = v.OrigValue, v.OrigUnit
		}
		lastUnit = v.Unit
		for _, c := range columns {
			if c.unit != v.Unit {
				continue
			}
			if !plausible(v.Value) {
				return s, "", fmt.Errorf("its %s is %v", v.Unit, v.Value)
			}
			*c.field(&s) = v.Value
		}
	}
	if !(s.Ns > 0) {
		return s, "", errNoTime
	}
	return s, lastUnit, nil
}
