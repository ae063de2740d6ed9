package measure

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/measure/worker"
)

// A puzzle's time is the median of the times that it took alone, and the worst
// time is the greatest of those. That holds for calls and for programs alike.
const (
	// aloneTimes is how often a suspect is timed alone.
	aloneTimes = 3
	// aloneTicks is how many ticks of the clock such a timing spans, by repeating
	// the puzzle if need be.
	aloneTicks = 10
	// leastSuspects are timed in any case, and more for as long as that takes
	// under aloneShare of the sample's length.
	leastSuspects = 2
	aloneShare    = 0.25
)

// timeSlowest times alone the puzzles that weighed most in the checked pass. In
// a long pass every puzzle was timed alone already.
func (p *player) timeSlowest(ctx context.Context) {
	if p.warmed == nil {
		return
	}
	weights := p.weights()
	order := make([]int, len(weights))
	var total float64
	for i, w := range weights {
		order[i] = i
		total += w
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(weights[j], weights[i]) })

	nsPerWeight := p.meanNs() * float64(len(weights)) / total
	var suspects []worker.Slice
	var spent float64
	for _, i := range order {
		ns := max(1, weights[i]*nsPerWeight)
		repeats := math.Ceil(float64(aloneTicks*p.ready.Tick) / ns)
		spent += aloneTimes * repeats * ns
		if len(suspects) >= leastSuspects && spent > aloneShare*float64(p.Length) {
			break
		}
		suspects = append(suspects, worker.Slice{From: i, To: i + 1, Repeats: int(repeats)})
	}
	p.timeAlone(ctx, slices.Repeat(suspects, aloneTimes))
}

func (p *player) timeAlone(ctx context.Context, singles []worker.Slice) {
	reply, _ := p.ask(ctx, worker.Request{Step: worker.Time, Slices: singles})
	for i, ns := range reply.Times {
		s := singles[i]
		p.alone[s.From] = append(p.alone[s.From], ns/float64(s.Repeats))
	}
}

// slowest returns the slowest puzzle and its time. Where some puzzles were timed
// more often than others, it is among those.
func (p *player) slowest() (puzzle int, ns float64) {
	often := 0
	for _, times := range p.alone {
		often = max(often, min(aloneTimes, len(times)))
	}
	for i := range p.Job.Puzzles {
		if times := p.alone[i]; often > 0 && len(times) >= often && median(times) > ns {
			puzzle, ns = i, median(times)
		}
	}
	return puzzle, ns
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
