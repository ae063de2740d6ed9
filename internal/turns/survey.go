package turns

import (
	"context"

	"github.com/jugbench/jugbench/internal/trial"
	"github.com/jugbench/jugbench/internal/worker"
)

// A Survey is one solver's checked pass, puzzle by puzzle.
type Survey struct {
	// Solved has the puzzles that were done before the context ended, or before
	// the Failure, which is then the next puzzle's.
	Solved  []trial.Solved
	Failure *worker.Failure
	// MaxBytes is the most that one of them allocated.
	MaxBytes float64
}

// Look solves each of an entrant's puzzles once. Those that again then picks are
// timed alone some more, in its order, and their time is the median of those.
func Look(ctx context.Context, e Entrant, again func([]trial.Solved) []int) (Survey, error) {
	p := &player{Entrant: e}
	defer p.close()
	p.begin(ctx)
	for p.playing() && p.facts == nil {
		p.checkSome(ctx)
	}
	for _, i := range again(p.solved) {
		repeats := max(1, int(float64(aloneTicks*p.ready.Tick)/max(p.solved[i].Ns, float64(p.ready.Tick))))
		for range aloneTimes {
			p.timeAlone(ctx, []worker.Slice{{From: i, To: i + 1, Repeats: repeats}})
		}
		if times := p.alone[i]; len(times) > 0 {
			p.solved[i].Ns = median(times)
		}
	}
	s := Survey{Solved: p.solved, Failure: p.failure, MaxBytes: p.maxBytes()}
	if ctx.Err() != nil {
		s.Failure = nil
		return s, ctx.Err()
	}
	return s, p.err
}

// maxBytes takes the figure that the worker has confirmed, if it got that far.
func (p *player) maxBytes() (most float64) {
	if p.facts != nil {
		return p.facts.MaxBytes
	}
	for _, s := range p.solved {
		most = max(most, s.Bytes)
	}
	return most
}
