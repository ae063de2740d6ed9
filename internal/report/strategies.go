package report

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/jug"
	"github.com/jugbench/jugbench/plots"
)

// A picture shows at most this many states and moves of each solver, and gives
// it this long.
const (
	mostDrawn   = 2000
	longestWalk = time.Second
)

// example is a puzzle on which the strategies differ visibly.
var example = jug.Must(jug.Spec{Jugs: []int64{5, 8}, Goal: jug.Amount(7)})

// Strategies draws what each solver that handles a puzzle of two or three jugs
// visits, and the path that it returns.
func Strategies(ctx context.Context, p jug.Puzzle, solvers catalog.Solvers, limits algorithms.Limits) plots.Figure {
	// The axes are the two smallest jugs.
	axes := []int{1, 2, 3}[:p.Jugs()]
	if len(axes) == 3 {
		axes = slices.DeleteFunc(axes, func(x int) bool {
			caps := p.Capacities()
			return x == 1+slices.Index(caps[:], p.Size())
		})
	}
	project := func(s jug.State) plots.XY { return plots.XY{X: float64(s[axes[0]-1]), Y: float64(s[axes[1]-1])} }
	supply := "no tap"
	if p.Tap() {
		supply = "a tap"
	}
	f := plots.Figure{
		Title:   fmt.Sprintf("Jugs of %s, with %s. Goal: %v", p.Format(p.Capacities()), supply, p.Goal()),
		Caption: "Grey dots are the states that a solver expands. The line is its plan, from the square to the ring.",
		Columns: 3,
	}
	for _, s := range solvers {
		if s.Supports(p) == algorithms.Unsupported {
			continue
		}
		w := plots.Walk{
			XLabel: fmt.Sprintf("jug %d", axes[0]), YLabel: fmt.Sprintf("jug %d", axes[1]),
			Style: catalog.Rank(s.Name()), Corner: project(p.Capacities()),
		}
		w.Outline = outline(&p, w.Corner)
		walk(ctx, &w, p, s, limits, project)
		f.Panels = append(f.Panels, w)
	}
	return f
}

func walk(ctx context.Context, w *plots.Walk, p jug.Puzzle, s algorithms.Solver, limits algorithms.Limits, project func(jug.State) plots.XY) {
	ctx, cancel := context.WithTimeout(ctx, longestWalk)
	defer cancel()
	r, err := s.Solve(algorithms.WithTrace(ctx, func(state jug.State) {
		if len(w.Visited) < mostDrawn {
			w.Visited = append(w.Visited, project(state))
		}
	}), p, limits)
	w.Title = fmt.Sprintf("%s: %s, no plan", s.Name(), units.Count(r.States, "state"))
	switch {
	case errors.Is(err, algorithms.ErrMemory):
		w.Title = s.Name() + ": out of memory"
	case err != nil:
		w.Title = fmt.Sprintf("%s: no answer in %v", s.Name(), longestWalk)
	case r.Solvable:
		w.Title = fmt.Sprintf("%s: %s, %s", s.Name(), units.Count(r.States, "state"), units.Count(r.Moves, "move"))
		replay := jug.NewReplay(p)
		w.Path = []plots.XY{project(replay.State())}
		for m := range r.Plan.All() {
			if w.Unfinished = len(w.Path) > mostDrawn || replay.Do(m) != nil; w.Unfinished {
				break
			}
			w.Path = append(w.Path, project(replay.State()))
		}
	}
	if max(r.States, r.Moves) > mostDrawn {
		w.Title += fmt.Sprintf("\n(the first %d are drawn)", mostDrawn)
	}
}

// outline cuts off the corners of the rectangle at which the third jug of a
// closed puzzle would hold too much or less than nothing.
func outline(p *jug.Puzzle, corner plots.XY) []plots.XY {
	least, most := 0.0, corner.X+corner.Y
	if water := float64(p.Water()); !p.Tap() {
		most, least = min(most, water), water
		if p.Jugs() == 3 {
			least = max(0, water-float64(p.Size()))
		}
	}
	// The two points at which x + y = sum meets the rectangle.
	right := func(sum float64) plots.XY { return plots.XY{X: min(sum, corner.X), Y: max(0, sum-corner.X)} }
	left := func(sum float64) plots.XY { return plots.XY{X: max(0, sum-corner.Y), Y: min(sum, corner.Y)} }
	within := func(sum float64) float64 { return min(max(sum, least), most) }
	return []plots.XY{right(least), right(within(corner.X)), right(most), left(most), left(within(corner.Y)), left(least)}
}
