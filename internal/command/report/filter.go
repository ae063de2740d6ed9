package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A Filter chooses among a run's cells. An empty list chooses all.
type Filter struct {
	// Puzzles has the names of families and of groups.
	Puzzles []string
	Shapes  []workload.Shape
	Sizes   []int64
	Outputs []workload.Output
	Solvers []string
}

// A criterion is one list of a filter, as text.
type criterion struct {
	flag   string
	wanted []string
	// of returns the values by which a cell can be chosen.
	of func(workload.Cell) []string
}

func plain[T ~string](v T) string { return string(v) }

func (s Filter) criteria() []criterion {
	all := []criterion{
		{"--puzzle", s.Puzzles, func(c workload.Cell) []string { return []string{string(c.Kind), c.Label()} }},
		{"--shape", lists.Map(s.Shapes, plain), func(c workload.Cell) []string { return []string{string(c.Shape)} }},
		{"--size", lists.Map(s.Sizes, units.Size), func(c workload.Cell) []string { return []string{units.Size(c.Size)} }},
		{"--output", lists.Map(s.Outputs, plain), func(c workload.Cell) []string { return []string{string(c.Output)} }},
		{"--solver", s.Solvers, func(c workload.Cell) []string { return []string{c.Solver} }},
	}
	return slices.DeleteFunc(all, func(c criterion) bool { return len(c.wanted) == 0 })
}

func (c criterion) String() string { return c.flag + " " + strings.Join(c.wanted, ",") }

func (c criterion) rejects(cell workload.Cell) bool {
	return !slices.ContainsFunc(c.of(cell), func(v string) bool { return slices.Contains(c.wanted, v) })
}

// String writes the filter as flags.
func (s Filter) String() string { return strings.Join(lists.Map(s.criteria(), criterion.String), " ") }

// mostOffered is how many choices an error lists.
const mostOffered = 40

// check refuses a value that none of the cells has.
func (c criterion) check(cells []workload.Cell, within string) error {
	var offered []string
	for _, cell := range cells {
		offered = append(offered, c.of(cell)...)
	}
	offered = lists.Distinct(offered)
	for _, v := range c.wanted {
		if slices.Contains(offered, v) {
			continue
		}
		if len(offered) > mostOffered {
			offered = append(offered[:mostOffered], "others")
		}
		return fmt.Errorf("%s %q matches no cell: %s has %s", c.flag, v, within, units.List(offered))
	}
	return nil
}

// Analyse returns the analysis of the chosen cells. Each value of each list must
// match a cell that the lists before it have left, and so must the baseline. Some
// solver must support some of the puzzles.
func (s Filter) Analyse(run *record.Run, baseline string) (*analysis.Analysis, error) {
	cells := lists.Map(run.Sorted(catalog.Compare), func(c *record.CellResult) workload.Cell { return c.Cell })
	within := "the run"
	for i, c := range s.criteria() {
		if err := c.check(cells, within); err != nil {
			return nil, err
		}
		cells = slices.DeleteFunc(cells, c.rejects)
		within = "with " + strings.Join(lists.Map(s.criteria()[:i+1], criterion.String), " ") + " the run"
	}
	if baseline != "" {
		c := criterion{"--baseline", []string{baseline}, func(c workload.Cell) []string { return []string{c.Solver} }}
		if err := c.check(cells, within); err != nil {
			return nil, err
		}
	}
	chosen := func(cell workload.Cell) bool {
		return !slices.ContainsFunc(s.criteria(), func(c criterion) bool { return c.rejects(cell) })
	}
	a := analysis.Part(run, chosen, baseline)
	if !slices.ContainsFunc(a.Cells, handled) {
		return nil, fmt.Errorf("there is nothing to show, since the chosen puzzles (%s) are not supported by %s",
			strings.Join(distinct(a.Comparisons, (*analysis.Comparison).Label), ", "), units.List(a.Solvers))
	}
	return a, nil
}
