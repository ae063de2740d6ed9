package program

import (
	"context"

	"github.com/jugbench/jugbench/internal/sys/pause"
	"github.com/jugbench/jugbench/jug"
)

// Resident measures, in a run that is not timed, a program that takes less
// memory than we do. It returns the peak in bytes of all its processes
// together, or NaN if that cannot be had.
func (p *Program) Resident(ctx context.Context, puzzles []jug.Puzzle) (float64, error) {
	return unsuspended(func() (float64, error) {
		s, err := p.newScratch(puzzles)
		if err != nil {
			return 0, err
		}
		defer s.remove()
		_, restore := raiseStack(p.MemoryLimit)
		defer restore()
		limited, cancel := context.WithTimeout(ctx, p.TimeLimit)
		defer cancel()
		return traceResident(limited, p.command(s)), ctx.Err()
	})
}

// unsuspended takes a measurement again if we were suspended during it.
func unsuspended[T any](measure func() (T, error)) (T, error) {
	for retakes := 0; ; retakes++ {
		span := pause.Begin()
		result, err := measure()
		if err != nil || retakes == pause.Retakes || !span.Suspended() {
			return result, err
		}
	}
}
