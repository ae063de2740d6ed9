package astar

import (
	"math"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
)

// A priority is the place of a state in the queue: by its total, which is the moves made
// and the bound on those to come, and then the deepest first.
type priority uint64

// mostTotal is more moves than a store has states. To cut a bound off there thus
// loses no plan, and a priority fits 63 bits.
const mostTotal = mostStates - 1

func priorityOf(total int64, depth uint32) priority {
	return priority(min(total, mostTotal))<<32 | priority(^depth)
}

func (p priority) total() int64  { return int64(p >> 32) }
func (p priority) depth() uint32 { return ^uint32(p) }

// An entry is a state that waits to be expanded.
type entry struct {
	priority
	node uint32
	// by is the bound that gave the total. A sharper one may still raise it.
	by boundKind
}

// A queue gives out entries by their priorities.
type queue struct {
	// total is the least of any entry. It never falls.
	total int64
	// now is a stack of entries with that total, and later a heap of the rest.
	now, later []entry
}

// next returns the total of the entry that pop would give.
func (q *queue) next() int64 {
	switch {
	case len(q.now) > 0:
		return q.total
	case len(q.later) > 0:
		return q.later[0].total()
	}
	return math.MaxInt64
}

func (q *queue) push(m *meter.Meter, e entry) (err error) {
	list := &q.later
	if e.total() == q.total {
		list = &q.now
	}
	if len(*list) == cap(*list) {
		const fewest = 32
		*list, err = meter.Grow(m, *list, fewest)
		if err != nil {
			return err
		}
	}
	*list = append(*list, e)
	if list == &q.later {
		lift(q.later, len(q.later)-1, e)
	}
	return nil
}

// lift puts e in the heap at the hole i, or as far above it as it belongs.
func lift(heap []entry, i int, e entry) {
	for ; i > 0 && e.priority < heap[(i-1)/2].priority; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = e
}

func (q *queue) pop() (e entry, ok bool) {
	if last := len(q.now) - 1; last >= 0 {
		e, q.now = q.now[last], q.now[:last]
		return e, true
	}
	heap, last := q.later, len(q.later)-1
	if last < 0 {
		return entry{}, false
	}
	e = heap[0]
	q.total = e.total()
	// Sink the hole to the bottom, and fill it with the last entry. Which child is
	// less cannot be predicted, so the sign of their difference picks it.
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		child += int((heap[child+1].priority - heap[child].priority) >> 63)
		heap[hole], hole = heap[child], child
	}
	lift(heap, hole, heap[last])
	q.later = heap[:last]
	return e, true
}
