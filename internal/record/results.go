package record

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/jugbench/jugbench/internal/workload"
)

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
