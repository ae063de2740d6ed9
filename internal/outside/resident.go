package outside

import (
	"context"

	"github.com/jugbench/jugbench/jug"
)

// Resident measures, in a run that is not timed, a program that takes
// less memory than we do.
func (p *Program) Resident(ctx context.Context, puzzles []jug.Puzzle) (float64, error) {
	s, err := p.newScratch(puzzles)
	if err != nil {
		return 0, err
	}
	defer s.remove()
	ctx, cancel := context.WithTimeout(ctx, p.TimeLimit)
	defer cancel()
	return traceResident(ctx, p.command(s)), nil
}
