package report

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/jug"
	"github.com/jugbench/jugbench/plots"
)

const (
	// A picture shows at most mostDrawn states and moves of each solver, and
	// gives it at most longestWalk.
	mostDrawn   = 2000
	longestWalk = time.Second
	// grace is how long a solver whose time is up has to say so.
	grace = 10 * time.Millisecond
)

// example is a puzzle on which the strategies differ visibly.
var example = jug.Must(jug.Spec{Jugs: []int64{5, 8}, Goal: jug.Amount(7)})

// Strategies draws what each solver that handles a puzzle does with it. The
// solvers share the time that is left before the context's deadline.
func Strategies(ctx context.Context, p jug.Puzzle, solvers catalog.Solvers, limits algorithms.Limits) plots.Figure {
	supply := "no tap"
	if p.Tap() {
		supply = "a tap"
	}
	f := plots.Figure{
		Title:   fmt.Sprintf("Jugs of %s, with %s. Goal: %v", p.Format(p.Capacities()), supply, p.Goal()),
		Caption: "Each lane is a jug, and each column shows what the jugs hold after a move.", Columns: 2,
	}
	panel := walk.levels
	// Two amounts then tell the whole state.
	if p.Jugs() == 2 || p.Jugs() == 3 && !p.Tap() {
		panel, f.Columns = walk.polygon, 3
		f.Caption = "Grey dots are the states that a solver expands. The line is its plan, from the square to the ring."
	}
	solvers = lists.Where(solvers, func(s algorithms.Solver) bool { return s.Supports(p) != algorithms.Unsupported })
	for i, s := range solvers {
		share := longestWalk
		if deadline, ok := ctx.Deadline(); ok {
			share = min(share, time.Until(deadline)/time.Duration(len(solvers)-i))
		}
		f.Panels = append(f.Panels, panel(walkWithin(ctx, share, p, s, limits)))
	}
	return f
}

// A walk is as much of what a solver did as is drawn.
type walk struct {
	puzzle  jug.Puzzle
	solver  string
	outcome string
	visited []jug.State
	// states has the start, and the state after each of the moves.
	states []jug.State
	moves  []jug.Move
	// cut is set if states or moves are left out, and unfinished if moves are.
	cut, unfinished bool
}

const outOfTime = "no answer in time"

// walkWithin does not wait for a solver that is slow to stop.
func walkWithin(ctx context.Context, limit time.Duration, p jug.Puzzle, s algorithms.Solver, limits algorithms.Limits) walk {
	late := walk{puzzle: p, solver: s.Name(), outcome: outOfTime}
	if limit <= 0 {
		return late
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	done := make(chan walk, 1)
	go func() { done <- newWalk(ctx, p, s, limits) }()
	select {
	case w := <-done:
		return w
	case <-time.After(limit + grace):
		return late
	}
}

func newWalk(ctx context.Context, p jug.Puzzle, s algorithms.Solver, limits algorithms.Limits) walk {
	w := walk{puzzle: p, solver: s.Name()}
	r, err := s.Solve(algorithms.WithTrace(ctx, func(state jug.State) {
		if len(w.visited) < mostDrawn {
			w.visited = append(w.visited, state)
		} else {
			w.cut = true
		}
	}), p, limits)
	switch {
	case errors.Is(err, algorithms.ErrMemory):
		w.outcome = "out of memory"
	case err != nil && ctx.Err() != nil:
		w.outcome = outOfTime
	case err != nil:
		w.outcome = err.Error()
	case !r.Solvable:
		w.outcome = units.Count(r.States, "state") + ", no plan"
	default:
		w.outcome = units.Count(r.States, "state") + ", " + units.Count(r.Moves, "move")
		w.follow(r.Plan)
	}
	return w
}

func (w *walk) follow(plan jug.Plan) {
	replay := jug.NewReplay(w.puzzle)
	w.states = []jug.State{replay.State()}
	for m := range plan.All() {
		if len(w.moves) == mostDrawn {
			w.cut, w.unfinished = true, true
			return
		}
		if replay.Do(m) != nil {
			w.outcome += fmt.Sprintf("; move %d is illegal", len(w.moves)+1)
			w.unfinished = true
			return
		}
		w.states = append(w.states, replay.State())
		w.moves = append(w.moves, m)
	}
}

func (w walk) title() string { return w.solver + ": " + w.outcome }

func cutNote(cut bool) string { return onlyIf(cut, fmt.Sprintf("the first %d are drawn", mostDrawn)) }

func (w walk) levels() plots.Panel {
	jugs, capacities := w.puzzle.Jugs(), w.puzzle.Capacities()
	l := plots.Levels{
		Title: w.title(), Subtitle: cutNote(len(w.moves) == mostDrawn && w.unfinished),
		Style: catalog.Rank(w.solver), Capacities: capacities[:jugs],
	}
	for i, state := range w.states {
		step := plots.Step{Move: "start", Amounts: state[:jugs]}
		if i > 0 {
			step.Move = w.moves[i-1].String()
		}
		l.Steps = append(l.Steps, step)
	}
	return l
}

// polygon has the two smallest jugs as its axes.
func (w walk) polygon() plots.Panel {
	p, capacities := &w.puzzle, w.puzzle.Capacities()
	axes := []int{0, 1}
	if p.Jugs() == 3 {
		largest := slices.Index(capacities[:], p.Size())
		axes = slices.Delete([]int{0, 1, 2}, largest, largest+1)
	}
	project := func(s jug.State) plots.XY { return plots.XY{X: float64(s[axes[0]]), Y: float64(s[axes[1]])} }
	corner := project(capacities)
	return plots.Walk{
		Title: w.title(), Subtitle: cutNote(w.cut),
		XLabel: fmt.Sprint("jug ", axes[0]+1), YLabel: fmt.Sprint("jug ", axes[1]+1),
		Style: catalog.Rank(w.solver), Corner: corner, Outline: outline(p, corner),
		Visited: lists.Map(w.visited, project), Path: lists.Map(w.states, project), Unfinished: w.unfinished,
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

// strategies draws the run's solvers that are the project's, on one small puzzle.
// The record has no single states, so it runs the solvers again, as they are now.
func (s *subject) strategies() []figure {
	solvers := lists.Where(catalog.All(), func(solver algorithms.Solver) bool {
		name := solver.Name()
		return slices.Contains(s.Solvers, name) && s.isOurs(name) && !s.Describe(name).Delegates
	})
	f := Strategies(context.Background(), example, solvers, algorithms.Limits{})
	// Searches that differ only in how they store their states would make one picture,
	// but for the state at which each happens to meet the goal.
	f.Panels = slices.CompactFunc(f.Panels, func(a, b plots.Panel) bool {
		these, those := a.(plots.Walk).Visited, b.(plots.Walk).Visited
		apart := lists.Where(these, func(state plots.XY) bool { return !slices.Contains(those, state) })
		return len(these) > 1 && len(these) == len(those) && len(apart) <= 1
	})
	if f.Panels == nil {
		return nil
	}
	if len(f.Panels)%4 == 0 {
		f.Columns = min(4, len(f.Panels)/2)
	}
	f.Caption = sentences("Two jugs' amounts are a point in a rectangle, and every move ends on its edge.", f.Caption,
		"This picture is not from the record: the solvers were run again to draw it.")
	return []figure{{Name: strategiesName, Figure: f}}
}
