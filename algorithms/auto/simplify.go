package auto

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/jug"
)

// ampleJug returns a jug of a closed puzzle that can neither overflow nor run
// dry, and has no say in the goal: it cannot meet an amount, and in a state with the
// right total it holds the rest. If there is none it returns 0.
func ampleJug(p *jug.Puzzle) int {
	if p.Tap() || p.Jugs() == jug.MinJugs {
		return 0
	}
	room, g := p.Capacities().Total(), p.Goal()
	for x := 1; x <= p.Jugs(); x++ {
		least := p.Water() - (room - p.Capacity(x))
		switch {
		case p.Capacity(x) < p.Water() || least < 0:
		case g.Kind() == jug.StateGoal && g.State().Total() == p.Water():
			return x
		case g.Kind() == jug.AmountInGoal && g.Jug() != x:
			return x
		case g.Kind() == jug.AmountGoal && g.Amount() < least:
			return x
		}
	}
	return 0
}

// throughTap answers p as the puzzle that has a tap in place of its ample jug.
func throughTap(ctx context.Context, p *jug.Puzzle, large int, l algorithms.Limits, wantPlan bool) (algorithms.Result, error) {
	if visit, water := algorithms.Trace(ctx), p.Water(); visit != nil {
		ctx = algorithms.WithTrace(ctx, func(s jug.State) {
			rest := water - s.Total()
			copy(s[large:], s[large-1:])
			s[large-1] = rest
			visit(s)
		})
	}
	tapped := withTap(p, large)
	r, err := call(ctx, Solver{}, &tapped, l, wantPlan)
	if r.Plan != nil {
		r.Plan = closedPlan{r.Plan, large}
	}
	if bound, ok := errors.AsType[*algorithms.BoundError](err); ok {
		bound.Valid = "" // That solver does not take the closed puzzle.
	}
	return r, err
}

// withTap returns p with a tap in place of its ample jug.
func withTap(p *jug.Puzzle, large int) jug.Puzzle {
	caps, start, g := p.Capacities(), p.Start(), p.Goal()
	switch state := g.State(); {
	case g.Kind() == jug.AmountInGoal && g.Jug() > large:
		g = jug.AmountIn(g.Amount(), g.Jug()-1)
	case g.Kind() == jug.StateGoal:
		g = jug.Exactly(slices.Delete(state[:p.Jugs()], large-1, large)...)
	}
	return jug.Must(jug.Spec{
		Jugs:   slices.Delete(caps[:p.Jugs()], large-1, large),
		Start:  slices.Delete(start[:p.Jugs()], large-1, large),
		Supply: jug.Tap, Goal: g,
	})
}

// A closedPlan is a plan with a tap, in which the large jug is the tap again.
type closedPlan struct {
	jug.Plan
	large int
}

func (c closedPlan) move(m jug.Move) jug.Move { return jug.Pour(c.place(m.From()), c.place(m.To())) }

func (c closedPlan) place(x int) int {
	switch {
	case x == 0:
		return c.large
	case x >= c.large:
		return x + 1
	}
	return x
}

// All implements [jug.Plan].
func (c closedPlan) All() iter.Seq[jug.Move] {
	return func(yield func(jug.Move) bool) {
		for m := range c.Plan.All() {
			if !yield(c.move(m)) {
				return
			}
		}
	}
}

// AppendTo implements [jug.Plan].
func (c closedPlan) AppendTo(dst []jug.Move) []jug.Move {
	known := len(dst)
	dst = c.Plan.AppendTo(dst)
	for i, m := range dst[known:] {
		dst[known+i] = c.move(m)
	}
	return dst
}

// divided returns p in the greatest unit that keeps its amounts whole, and that
// unit. The plans of the two are the same.
func divided(p *jug.Puzzle) (jug.Puzzle, int64) {
	caps, start, g := p.Capacities(), p.Start(), p.Goal()
	n, amounts := p.Jugs(), g.State()
	if g.Kind() == jug.HalvesGoal {
		amounts[0] = p.Water() / 2
	}
	var unit int64
	for i := 0; i < n && unit != 1; i++ {
		if !p.Tap() {
			// Room for more than all the water is never used.
			caps[i] = max(1, min(caps[i], p.Water()))
		}
		unit = number.GCD(unit, caps[i], start[i], amounts[i])
	}
	if unit == 1 {
		return *p, 1
	}
	for i := range n {
		caps[i] /= unit
		start[i] /= unit
		amounts[i] /= unit
	}
	spec := jug.Spec{Jugs: caps[:n], Start: start[:n], Supply: jug.Closed, Goal: g}
	if p.Tap() {
		spec.Supply = jug.Tap
	}
	switch g.Kind() {
	case jug.AmountGoal:
		spec.Goal = jug.Amount(amounts[0])
	case jug.AmountInGoal:
		spec.Goal = jug.AmountIn(amounts[0], g.Jug())
	case jug.StateGoal:
		spec.Goal = jug.Exactly(amounts[:n]...)
	case jug.TotalGoal:
		spec.Goal = jug.Total(amounts[0])
	}
	return jug.Must(spec), unit
}
