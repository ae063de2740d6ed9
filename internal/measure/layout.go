package measure

import (
	"math"
	"time"

	"github.com/jugbench/jugbench/internal/measure/worker"
)

const (
	// shortestSlice is long enough to hide the reading of the clock.
	shortestSlice = 150 * time.Microsecond
	// sliceTicks is how many ticks of a coarse clock a slice spans.
	sliceTicks = 20
	// slicesPerTurn spreads the cost of changing processes.
	slicesPerTurn = 5
)

func sliceLength(tick time.Duration) time.Duration { return max(shortestSlice, sliceTicks*tick) }

// A layout cuts a sample into slices. They go through its parts in order, a whole
// number of times, so that every puzzle is solved equally often.
type layout struct {
	parts          []worker.Slice
	slices, solves int
	// perTurn is how many slices make a turn, and leadIn is set if a pass is so
	// short that one more can warm the caches before each turn.
	perTurn int
	leadIn  bool
}

// newLayout plans slices that take at least lengthNs. A pass takes passNs, which
// the puzzles share in proportion to their weights.
func newLayout(weights []float64, passNs float64, ready worker.Ready, lengthNs float64) layout {
	slice := float64(sliceLength(ready.Tick))
	l := layout{parts: cut(weights, slice/passNs, ready.Batch), leadIn: passNs < slice}
	if len(l.parts) == 1 {
		l.parts[0].Repeats = int(math.Ceil(slice / passNs))
	}
	repeats := l.parts[0].Repeats
	allPartsNs := passNs * float64(repeats)
	times := max(0, int(math.Ceil(lengthNs/allPartsNs)))
	l.slices, l.solves = times*len(l.parts), times*repeats*len(weights)
	partNs := allPartsNs / float64(len(l.parts))
	l.perTurn = max(1, int(math.Round(slicesPerTurn*slice/partNs)))
	return l
}

// cut divides the puzzles into runs of whole batches, each with at least the
// given share of the weight if there is that much.
func cut(weights []float64, share float64, batch int) (parts []worker.Slice) {
	var total, sum float64
	for _, w := range weights {
		total += w
	}
	from := 0
	for i, w := range weights {
		sum += w
		if sum >= share*total && (i+1)%batch == 0 {
			parts = append(parts, worker.Slice{From: from, To: i + 1, Repeats: 1})
			from, sum = i+1, 0
		}
	}
	if len(parts) == 0 {
		return []worker.Slice{{To: len(weights), Repeats: 1}}
	}
	parts[len(parts)-1].To = len(weights) // The rest is too short to stand alone.
	return parts
}

// slice returns the i-th. Each time that a part comes round, it moves to the next place.
func (l *layout) slice(i int) worker.Slice {
	times, part := i/len(l.parts), i%len(l.parts)
	s := l.parts[part]
	s.Place = (times + part) % worker.Places
	return s
}
