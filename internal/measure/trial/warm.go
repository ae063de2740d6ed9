package trial

import (
	"context"

	"github.com/jugbench/jugbench/internal/workload"
)

// WarmUp asks for the count and the plan of each puzzle, and keeps no time. A solver that
// sets itself up in its first call then does so before it is timed.
func (t *Trial) WarmUp(ctx context.Context) error {
	for _, output := range workload.Outputs {
		warming := *t
		warming.Output, warming.Uncounted = output, true
		for i := range t.Puzzles {
			if err := warming.warmUp(ctx, i); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Trial) warmUp(ctx context.Context, i int) (err error) {
	defer t.blame(i, &err)
	_, _, err = t.solve(ctx, i)
	return err
}
