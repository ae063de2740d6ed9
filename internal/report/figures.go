package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/plots"
)

// A figure has the name of its files.
type figure struct {
	Name string
	plots.Figure
}

// A view says what a figure plots of each cell.
type view struct {
	name, title, caption string
	x, y                 plots.Axis
	point                func(*analysis.Cell) plots.Point
	// oneOutput is set where counts and plans would look the same.
	oneOutput bool
}

const timeCaption = "Bars are 95% intervals."

var (
	sizeAxis = plots.Axis{Label: "size"}
	timeAxis = plots.Axis{Label: "time per puzzle", Unit: plots.Nanoseconds}

	movesVsRuntime = view{
		name: "moves-vs-runtime", title: "Moves against runtime", caption: "One point for each size; lower is faster. " + timeCaption,
		x: plots.Axis{Label: "moves per puzzle"}, y: timeAxis,
		point: func(c *analysis.Cell) plots.Point {
			return plots.Point{X: c.Moves, Y: c.Time.Median, Lo: c.Time.Lo, Hi: c.Time.Hi}
		},
	}
	runtimeVsSize = view{
		name: "runtime-vs-size", title: "Runtime against size", caption: timeCaption, x: sizeAxis, y: timeAxis,
		point: func(c *analysis.Cell) plots.Point {
			return plots.Point{X: float64(c.Size), Y: c.Time.Median, Lo: c.Time.Lo, Hi: c.Time.Hi}
		},
	}
	memoryVsSize = view{
		name: "memory-vs-size", title: "Memory against size", x: sizeAxis, y: plots.Axis{Label: "memory per puzzle", Unit: plots.Bytes},
		caption: "Bytes allocated, without the buffer that a plan is written to. For whole processes, peak resident bytes.",
		point:   func(c *analysis.Cell) plots.Point { return plots.Point{X: float64(c.Size), Y: c.Memory()} },
	}
	statesVsSize = view{
		name: "states-vs-size", title: "States expanded against size", x: sizeAxis, y: plots.Axis{Label: "states per puzzle"},
		caption: "The states from which a solver made a move. Solvers with the same count lie on top of each other.", oneOutput: true,
		point: func(c *analysis.Cell) plots.Point { return plots.Point{X: float64(c.Size), Y: c.States} },
	}
	planLength = view{
		name: "plan-length", title: "Plan length over the shortest", x: sizeAxis, y: plots.Axis{Label: "moves over the fewest", Unit: plots.Factor},
		caption: "The mean of a set. Solvers of shortest plans all lie at 1×.", oneOutput: true,
		point: func(c *analysis.Cell) plots.Point { return plots.Point{X: float64(c.Size), Y: c.Excess} },
	}
)

// figures returns every view of the first shape, and the times of the others.
func figures(a *analysis.Analysis) (all []figure) {
	shape := a.Shapes[0]
	for _, v := range []view{movesVsRuntime, runtimeVsSize, memoryVsSize, statesVsSize, planLength} {
		all = append(all, figure{v.name, v.figure(a, shape)})
	}
	all = append(all, figure{"performance-profile", profile(a)})
	for _, shape := range a.Shapes[1:] {
		v := runtimeVsSize
		all = append(all, figure{fmt.Sprintf("%s-%s", v.name, shape), v.figure(a, shape)})
	}
	return all
}

func strategies() figure {
	// The other searches visit the same states as bfs, and auto is euclid here.
	solvers := slices.DeleteFunc(catalog.All(), func(s algorithms.Solver) bool {
		return slices.Contains([]string{"bfs-grid", "bfs-map", catalog.Auto}, s.Name())
	})
	return figure{"strategies", Strategies(context.Background(), example, solvers, algorithms.Limits{})}
}

// style keeps a solver's colour and marker the same in every figure.
func style(a *analysis.Analysis, solver string) int {
	rank := catalog.Rank(solver)
	if rank == len(catalog.All()) {
		rank += slices.Index(a.Solvers, solver) - slices.IndexFunc(a.Solvers, func(s string) bool { return catalog.Rank(s) == rank })
	}
	return rank
}

func (v view) figure(a *analysis.Analysis, shape workload.Shape) plots.Figure {
	f := plots.Figure{Title: fmt.Sprintf("%s: %s puzzles", v.title, shape), Caption: v.caption}
	sweeps := a.Sweeps(shape)
	if v.oneOutput {
		sweeps = slices.DeleteFunc(sweeps, func(s analysis.Sweep) bool {
			return s[0].Process && v.name == statesVsSize.name ||
				s[0].Output == workload.Plan && a.Contest(workload.Task{Set: s[0].Set, Output: workload.Count}, s[0].Process) != nil
		})
	}
	// A row for each output, if the kinds fit across.
	kinds := len(slices.CompactFunc(slices.Clone(sweeps), func(s, t analysis.Sweep) bool { return s[0].Kind == t[0].Kind }))
	if f.Columns = 2; kinds == 3 || v.oneOutput || len(sweeps) == 3 {
		f.Columns = 3
		slices.SortStableFunc(sweeps, func(s, t analysis.Sweep) int {
			return slices.Index(workload.Outputs, s[0].Output) - slices.Index(workload.Outputs, t[0].Output)
		})
	} else if kinds > 3 {
		f.Columns = 4
	}
	limits := false
	for _, sweep := range sweeps {
		chart := plots.Chart{Title: sweepName(sweep[0]), X: v.x, Y: v.y}
		if v.oneOutput && !sweep[0].Process {
			chart.Title = string(sweep[0].Kind)
		}
		for _, solver := range a.Solvers {
			if points := v.points(sweep, solver); len(points) > 0 {
				chart.Series = append(chart.Series, plots.Series{Name: solver, Style: style(a, solver), Points: points})
				limits = limits || slices.ContainsFunc(points, func(p plots.Point) bool { return p.AtLimit })
			}
		}
		f.Panels = append(f.Panels, chart)
	}
	if len(f.Panels) == 0 {
		f.Panels = []plots.Panel{plots.Chart{X: v.x, Y: v.y}}
	}
	if limits {
		f.Caption += " Solvers that ran out of time or memory at one size stand side by side in the row “limit”."
	}
	return f
}

func (v view) points(sweep analysis.Sweep, solver string) (points []plots.Point) {
	marked := v.name == planLength.name
	for _, contest := range sweep {
		switch c := contest.Cell(solver); {
		case c == nil:
		case c.OK():
			points = append(points, v.point(c))
		case c.Status.AtLimit() && !marked:
			stopped := *c
			stopped.Moves, marked = contest.Fewest, true
			points = append(points, plots.Point{X: v.point(&stopped).X, AtLimit: true})
		}
	}
	return points
}

func profile(a *analysis.Analysis) plots.Figure {
	f := plots.Figure{
		Title: "Performance profile", Columns: 2,
		Caption: "The share of all tasks that a solver does within a factor of the fastest time (Dolan and Moré). " +
			"Higher and further left is better. A line that stops short of 100% has tasks that it cannot do.",
	}
	for i, title := range []string{"calls", "whole processes"} {
		chart := plots.Chart{
			Title: title, Steps: true,
			X: plots.Axis{Label: "time over the fastest", Unit: plots.Factor}, Y: plots.Axis{Label: "tasks", Unit: plots.Share},
		}
		for _, solver := range a.Solvers {
			s := plots.Series{Name: solver, Style: style(a, solver)}
			ratios, contests := a.Profile(solver, i == 1)
			for done, ratio := range ratios {
				s.Points = append(s.Points, plots.Point{X: ratio, Y: float64(done+1) / float64(contests)})
			}
			if len(ratios) > 0 {
				chart.Series = append(chart.Series, s)
			}
		}
		if len(chart.Series) > 0 || i == 0 && len(a.Contests) > 0 && !a.Contests[0].Process {
			f.Panels = append(f.Panels, chart)
		}
	}
	return f
}
