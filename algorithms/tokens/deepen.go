package tokens

import (
	"context"
	"errors"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A deepening searches every root for a plan of some length, and then of one move more.
type deepening struct {
	search
	lattice combo.Bound
	dealers []dealer
	// moves is the length that is being tried. No plan is shorter.
	moves int64
	// open are the roots whose search for that length has not ended.
	open []node
}

// errFound ends the search when the path has reached the goal.
var errFound = errors.New("a plan was found")

// run returns a shortest plan, or nil if the puzzle has no root and so no plan.
func (d *deepening) run(ctx context.Context, p *jug.Puzzle) (jug.Moves, error) {
	floor, err := d.measure(ctx, p)
	if err != nil || floor == combo.Never {
		return nil, err
	}
	for d.moves = max(d.moves, floor); d.moves <= d.steps/stepsPerNode; d.moves++ {
		err := d.tryLength(ctx)
		if errors.Is(err, errFound) {
			return d.plan(d.moves)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, algorithms.ErrNoProof // A plan has more moves than there are nodes left.
}

// measure makes a dealer for each state that meets the goal, and returns their least bound.
func (d *deepening) measure(ctx context.Context, p *jug.Puzzle) (floor int64, err error) {
	if err := d.lattice.Init(p); err != nil {
		return 0, err
	}
	floor = combo.Never
	for state := range goalStates(p) {
		if d.dealers, err = meter.Grow(&d.Meter, d.dealers, 1); err != nil {
			return 0, err
		}
		d.dealers = append(d.dealers, dealer{target: newTarget(p, state), budget: &d.budget, lattice: &d.lattice})
		moves, err := d.dealers[len(d.dealers)-1].measure(ctx)
		if err != nil {
			return 0, err
		}
		floor = min(floor, moves)
	}
	return floor, nil
}

// tryLength returns errFound if there is a plan of d.moves moves, and nil if there is none.
//
// A search that starts badly can stay lost for long. So the roots take many short turns, and
// the turns slowly grow. Each root has its first turn as soon as it is listed, since equal
// or tiny jugs can have millions.
func (d *deepening) tryLength(ctx context.Context) error {
	turn := d.moves
	takeTurn := func(root *node) error {
		ended, err := d.follow(root, d.moves, turn)
		if ended || err != nil {
			return err
		}
		if d.open, err = meter.Grow(&d.Meter, d.open, 1); err == nil {
			d.open = append(d.open, *root)
		}
		return err
	}
	for i := range d.dealers {
		if err := d.dealers[i].roots(ctx, d.moves, takeTurn); err != nil {
			return err
		}
	}
	for len(d.open) > 0 {
		turn += 1 + turn/16
		waiting := d.open
		d.open = d.open[:0] // It never overtakes the loop.
		for i := range waiting {
			if err := takeTurn(&waiting[i]); err != nil {
				return err
			}
		}
	}
	return nil
}
