package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/plots"
)

// A figure has the name of its files.
type figure struct {
	Name string
	plots.Figure
	// headings says in a sentence what the panels' titles and subtitles do.
	headings string
}

// The names of the figures. None has a user's text in it.
const (
	headlineName     = "moves-vs-runtime"
	familiesName     = headlineName + "-families"
	longRangeName    = headlineName + "-long"
	otherOutputName  = headlineName + "-other-output"
	ratioName        = "ratio-vs-size"
	runtimeName      = "runtime-vs-size"
	memoryName       = "memory-vs-size"
	statesName       = "states-vs-size"
	planLengthName   = "plan-length"
	distributionName = "time-distribution"
	profileName      = "performance-profile"
	strategiesName   = "strategies"
)

func shapeFigureName(shape workload.Shape) string { return runtimeName + "-" + string(shape) }

// FigureNames returns every name that a figure can have.
func FigureNames() []string {
	names := []string{headlineName, familiesName, longRangeName, otherOutputName, runtimeName}
	for _, shape := range workload.Shapes {
		names = append(names, shapeFigureName(shape))
	}
	return append(names, shapeFigureName(workload.Given), ratioName, memoryName, statesName, planLengthName, distributionName, profileName, strategiesName)
}

// mostFamilies keeps a figure to a size that can be drawn and read.
const mostFamilies = 24

// plotted returns the sweeps of the first families, family by family.
func plotted(sweeps []analysis.Sweep) []analysis.Sweep {
	families := lists.Grouped(sweeps, func(sweep analysis.Sweep) family { return familyOf(sweep[0]) })
	return slices.Concat(families[:min(len(families), mostFamilies)]...)
}

// Plot returns the figure of that name in a layout, with every size.
func Plot(a *analysis.Analysis, o Options, name string, layout plots.Layout) (plots.Figure, error) {
	s := newSubject(a, o)
	s.alone = true
	all := append(s.figures(), s.strategies()...)
	i := slices.IndexFunc(all, func(f figure) bool { return f.Name == name })
	if i < 0 {
		return plots.Figure{}, errors.New(sentences("these cells have nothing to show in "+name+".",
			onlyIf(name == distributionName, "It needs the times of single puzzles, which a record of version 1 and go test do not give."),
			onlyIf(name == ratioName && s.baseline == "", "It needs --baseline."),
			onlyIf(len(all) > 0, "They can be drawn as "+units.List(lists.Map(all, func(f figure) string { return f.Name })))))
	}
	f := all[i].Figure
	f.Title = cmp.Or(o.Title, f.Title)
	if layout.Bare { // The caption then has to say what the headings would.
		f.Caption = sentences(strings.TrimSuffix(f.Title, ".")+".", all[i].headings, f.Caption)
	}
	return f.Arrange(layout)
}

// figures returns the headline figure, and then all others that have panels.
func (s *subject) figures() []figure {
	all := s.movesFigures()
	add := func(name string, v view, sweeps []analysis.Sweep) {
		// These have no twin for the long range, so they keep the sizes that a user asked of the run.
		all = append(all, s.figure(name, v, sweeps, s.Settings.Sizes != nil))
	}
	atOneSize := lists.Map(s.lead, func(sweep analysis.Sweep) analysis.Sweep { return analysis.Sweep{decisive(sweep)} })
	withRows := lists.Where(atOneSize, func(sweep analysis.Sweep) bool { return slices.ContainsFunc(sweep[0].Cells, hasRows) })
	distributed, _ := splitByOutput(withRows)
	add(distributionName, timeDistribution, distributed)
	if s.baseline != "" {
		add(ratioName, ratioVsSize(s.baseline), s.lead)
	}
	add(runtimeName, runtimeVsSize, s.lead)
	byShape := s.others
	if s.alone { // No other figure is there to show the first shape.
		byShape = slices.Concat(s.lead, s.others)
	}
	for _, shape := range s.Shapes {
		add(shapeFigureName(shape), runtimeVsSize, lists.Where(byShape, func(sweep analysis.Sweep) bool {
			// With no plan to write, the two outputs are the same work.
			return sweep[0].Shape == shape && (shape != workload.Unsolvable || s.usual(sweep))
		}))
	}
	add(memoryName, memoryVsSize, s.lead)
	usual := lists.Where(s.lead, s.usual)
	add(statesName, statesVsSize, lists.Where(usual, func(sweep analysis.Sweep) bool { return !sweep[0].Process }))
	add(planLengthName, s.planLength(usual), usual)
	if len(distributed) == 0 || s.alone {
		all = append(all, figure{Name: profileName, Figure: s.profile()})
	}
	return lists.Where(all, func(f figure) bool { return len(f.Legend()) > 0 })
}

// near leaves out the sizes past search, which would squeeze the searches into a
// corner. A user's own puzzles stay, and so do the sizes that a line needs.
func near(sweep analysis.Sweep) analysis.Sweep {
	near := lists.Where(sweep, func(c *analysis.Comparison) bool { return c.Size <= workload.LargestSearched })
	if len(near) < 2 || sweep[0].Kind == workload.Cases {
		return sweep
	}
	return near
}

// splitByOutput parts the sweeps of the main output from the rest, since a count and a
// plan are different work. The main output is that of a user's programs, or else the count.
func splitByOutput(sweeps []analysis.Sweep) (main, rest []analysis.Sweep) {
	counts := lists.Where(sweeps, func(sweep analysis.Sweep) bool { return sweep[0].Output == workload.Count })
	preferred := slices.Concat(lists.Where(sweeps, ofProcesses), counts, sweeps)
	isMain := func(sweep analysis.Sweep) bool { return sweep[0].Output == preferred[0][0].Output }
	return lists.Where(sweeps, isMain), slices.DeleteFunc(slices.Clone(sweeps), isMain)
}

// movesFigures shares out the lead sweeps among figures of one output each. The headline
// has the three problems and a user's programs; with none of those, it has every family.
func (s *subject) movesFigures() []figure {
	isHeadline := func(sweep analysis.Sweep) bool {
		return sweep[0].Process || slices.Contains(workload.Problems(), sweep[0].Kind)
	}
	main, otherOutput := splitByOutput(s.lead)
	headline := lists.Where(main, isHeadline)
	families := slices.DeleteFunc(main, isHeadline)
	if len(headline) == 0 {
		headline, families = families, nil
	}
	pastSearch := lists.Where(s.lead, func(sweep analysis.Sweep) bool { return len(near(sweep)) < len(sweep) })
	long, _ := splitByOutput(pastSearch)
	draw := func(name, titleEnd string, sweeps []analysis.Sweep) figure {
		v := movesVsRuntime(sweeps)
		v.title += titleEnd
		return s.figure(name, v, sweeps, name == longRangeName)
	}
	return []figure{
		draw(headlineName, "", headline), draw(familiesName, ", in the other families", families),
		draw(longRangeName, ", over the long range", long), draw(otherOutputName, ", for the other output", otherOutput),
	}
}

// columnsFor leaves no panel alone in a row, if it can.
func columnsFor(panels int) int {
	if panels == 2 || panels == 4 {
		return 2
	}
	return 3
}

// figure has a panel for each sweep. Those of counts come before those of plans.
func (s *subject) figure(name string, v view, all []analysis.Sweep, everySize bool) figure {
	all = lists.Where(all, func(sweep analysis.Sweep) bool { return s.chart(v, sweep).Series != nil })
	if len(all) == 0 {
		return figure{}
	}
	whole := plotted(all)
	sweeps := whole
	if !everySize && !s.alone && s.options.Filter.Sizes == nil {
		sweeps = lists.Map(whole, near)
	}
	slices.SortStableFunc(sweeps, func(a, b analysis.Sweep) int { return cmp.Compare(a[0].Output, b[0].Output) })
	if v.first != nil {
		rest := slices.DeleteFunc(slices.Clone(sweeps), v.first)
		sweeps = append(lists.Where(sweeps, v.first), rest...)
	}
	shape := sweeps[0][0].Shape
	f := plots.Figure{Title: v.title, Columns: columnsFor(len(sweeps))}
	if shape != workload.Given {
		f.Title += fmt.Sprintf(": %s puzzles", shape)
	}
	var charts []plots.Chart
	var headings []string
	for _, sweep := range sweeps {
		chart := s.chart(v, sweep)
		if sweep[0].Shape != shape {
			chart.Title += fmt.Sprintf(" (%s)", sweep[0].Shape)
		}
		charts = append(charts, chart)
		f.Panels = append(f.Panels, chart)
		headings = append(headings, chart.Title+onlyIf(chart.Subtitle != "", " ("+chart.Subtitle+")"))
	}
	drawn := slices.Concat(sweeps...)
	f.Caption = sentences(
		onlyIf(v.x == movesAxis, movesCaption(drawn)),
		v.caption,
		onlyIf(name == statesName, s.explainSomeRounds(cellsIn(drawn))),
		explainOutputs(drawn),
		s.searchesCaption(charts),
		onlyIf(len(drawn) < len(slices.Concat(whole...)),
			fmt.Sprintf("Sizes past %d are measured, but left out here; the command plot draws them all.", workload.LargestSearched)),
		s.keyCaption(v, charts),
		s.barredCaption(drawn),
		faultsCaption(drawn),
		onlyIf(shape != workload.Given, explainShapes(drawn)),
		onlyIf(len(sweeps) < len(all), fmt.Sprintf("Only the first %d families are drawn; --puzzle chooses others.", mostFamilies)))
	return figure{name, f, "It shows " + strings.Join(headings, "; ") + "."}
}
