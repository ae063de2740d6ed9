package oracle

import (
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

type counter func(jug.Puzzle) (int64, error)

// checkProperties holds a count that nothing can confirm to what must be true
// of it. Cheap says that dozens of counts can be afforded, as for any polygon.
func checkProperties(p jug.Puzzle, fewest int64, cheap bool, count counter) error {
	if start := p.Start(); p.Met(&start) != (fewest == 0) {
		return fmt.Errorf("%w: it takes %d moves, and only a goal that the start meets takes none", ErrConflict, fewest)
	}
	twins := []jug.Puzzle{transform(p, 1)}
	// The scale is odd, since an odd total must stay odd for the goal of halves.
	if g := p.Goal().State(); max(p.Size(), slices.Max(g[:])) <= jug.MaxCapacity/3 {
		twins = append(twins, transform(p, 3))
	}
	for _, twin := range twins {
		if moves, err := count(twin); err != nil {
			return err
		} else if moves != fewest {
			return fmt.Errorf("%w: it takes %d moves, and the same puzzle as %v takes %d", ErrConflict, fewest, twin, moves)
		}
	}
	polygon := billiard.Solver{}.Supports(p) != algorithms.Unsupported
	if !polygon && (!cheap || !p.Tap()) {
		return nil
	}
	if err := checkFirstMove(p, fewest, count); err != nil {
		return err
	}
	if !polygon || p.Goal().Kind() != jug.StateGoal || fewest == naive.NoPlan {
		return nil
	}
	return checkLastMove(p, fewest, count)
}

// transform reverses the order of the jugs and scales every number.
func transform(p jug.Puzzle, scale int64) jug.Puzzle {
	spec, state := p.Spec(), p.Goal().State()
	slices.Reverse(spec.Jugs)
	slices.Reverse(spec.Start)
	switch g := p.Goal(); g.Kind() {
	case jug.AmountInGoal:
		spec.Goal = jug.AmountIn(g.Amount(), p.Jugs()+1-g.Jug())
	case jug.StateGoal:
		slices.Reverse(state[:p.Jugs()])
		spec.Goal = jug.Exactly(state[:p.Jugs()]...)
	}
	return naive.Scaled(jug.Must(spec), scale)
}

// checkFirstMove wants the best first move to leave one move fewer, or none to
// lead to a plan if there is no plan.
func checkFirstMove(p jug.Puzzle, fewest int64, count counter) error {
	best, spec := int64(naive.NoPlan), p.Spec()
	for next := range naive.Successors(&p, p.Start()) {
		spec.Start = next[:p.Jugs()]
		moves, err := count(jug.Must(spec))
		if err != nil {
			return err
		}
		if moves != naive.NoPlan && (best == naive.NoPlan || moves+1 < best) {
			best = moves + 1
		}
	}
	if fewest != 0 && best != fewest {
		return fmt.Errorf("%w: it takes %d moves, and %d by way of the best first move", ErrConflict, fewest, best)
	}
	return nil
}

// checkLastMove wants one move from the goal to raise the distance by at most
// one, and a predecessor that is exactly one move nearer. Beyond the first few
// moves a predecessor is also a successor, since no corner is that far.
func checkLastMove(p jug.Puzzle, fewest int64, count counter) error {
	goal, spec, reached := p.Goal().State(), p.Spec(), fewest <= 2
	for next := range naive.Successors(&p, goal) {
		spec.Goal = jug.Exactly(next[:p.Jugs()]...)
		moves, err := count(jug.Must(spec))
		if err != nil {
			return err
		}
		if moves == naive.NoPlan || moves > fewest+1 {
			return fmt.Errorf("%w: it takes %d moves, and %v, one move on, takes %d", ErrConflict, fewest, spec.Goal, moves)
		}
		reached = reached || moves == fewest-1 && slices.Contains(slices.Collect(naive.Successors(&p, next)), goal)
	}
	if !reached {
		return fmt.Errorf("%w: it takes %d moves, and no predecessor takes one fewer", ErrConflict, fewest)
	}
	return nil
}
