package measure

import (
	"context"
	"time"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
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

const (
	// No interruption explains longestRetimed, so a slower puzzle stands as timed.
	longestRetimed = 200 * time.Millisecond
	// retimingBudget bounds the sum of the times that are confirmed. A first time
	// that was an interruption is not charged, so many such cannot use it up.
	retimingBudget = 300 * time.Millisecond
)

// Look solves each of an entrant's puzzles once. Those that again then picks are
// timed alone some more, in its order and as far as the budget goes, and their
// time is the median of those.
func Look(ctx context.Context, e Entrant, again func([]trial.Solved) []int) (Survey, error) {
	p := &player{Entrant: e}
	defer p.close()
	p.begin(ctx)
	for p.playing() && p.facts == nil {
		p.checkSome(ctx)
	}
	var spent float64
	for _, i := range again(p.solved) {
		if first := p.solved[i].Ns; first < float64(longestRetimed) && spent+first < float64(retimingBudget) {
			p.retime(ctx, i)
			spent += p.solved[i].Ns
		}
	}
	s := Survey{Solved: p.solved, Failure: p.failure, MaxBytes: p.maxBytes()}
	if ctx.Err() != nil {
		s.Failure = nil
		return s, ctx.Err()
	}
	return s, p.err
}

// retime replaces a puzzle's time in the checked pass, unless the player has failed.
func (p *player) retime(ctx context.Context, puzzle int) {
	tick := float64(p.ready.Tick)
	repeats := max(1, int(aloneTicks*tick/max(p.solved[puzzle].Ns, tick)))
	for range aloneTimes {
		p.timeAlone(ctx, []worker.Slice{{From: puzzle, To: puzzle + 1, Repeats: repeats}})
	}
	if times := p.alone[puzzle]; len(times) > 0 {
		p.solved[puzzle].Ns = median(times)
	}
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
