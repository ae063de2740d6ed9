package tokens

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
)

const (
	// mostSteps is the work after which the solver gives up. A step is to try one
	// combination in a root.
	mostSteps = 1 << 25
	// stepsPerNode is about how much longer it takes to expand a node, be it of the search,
	// of the dealing or of a listing of combinations.
	stepsPerNode = 16
	// bytesPerStep makes the work shrink with the memory limit, so that a caller can ask
	// for a short try.
	bytesPerStep = 4
)

// A budget is the memory and the steps that a call has left.
type budget struct {
	meter.Meter
	steps int64
}

func newBudget(ctx context.Context, l algorithms.Limits) budget {
	return budget{Meter: meter.New(ctx, l), steps: min(mostSteps, l.Bytes()/bytesPerStep)}
}

func (b *budget) spend(steps int) error {
	b.steps -= int64(steps)
	if b.steps < 0 {
		return algorithms.ErrNoProof
	}
	return b.Work(steps)
}
