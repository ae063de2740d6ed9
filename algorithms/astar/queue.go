package astar

import (
	"math"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
)

// An entry is a state that waits to be expanded.
type entry struct {
	// total is the moves made and the bound on those to come. Unless exact is
	// set, the bound is yet to be worked out, and may raise it.
	total       int64
	node, depth uint32
	exact       bool
}

func (e *entry) before(other *entry) bool {
	return e.total < other.total || e.total == other.total && e.depth > other.depth
}

// A queue gives out entries by their totals, and the deepest first among equals.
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
		return q.later[0].total
	}
	return math.MaxInt64
}

func (q *queue) push(m *meter.Meter, e entry) (err error) {
	list := &q.later
	if e.total == q.total {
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
		q.lift(len(q.later)-1, e)
	}
	return nil
}

// lift puts e in the heap at the hole i, or as far above it as it belongs.
func (q *queue) lift(i int, e entry) {
	for ; i > 0 && e.before(&q.later[(i-1)/2]); i = (i - 1) / 2 {
		q.later[i] = q.later[(i-1)/2]
	}
	q.later[i] = e
}

func (q *queue) pop() (e entry, ok bool) {
	if last := len(q.now) - 1; last >= 0 {
		e, q.now = q.now[last], q.now[:last]
		return e, true
	}
	last := len(q.later) - 1
	if last < 0 {
		return entry{}, false
	}
	e = q.later[0]
	q.total = e.total
	// Sink the hole to the bottom, and fill it with the last entry.
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		if child+1 < last && q.later[child+1].before(&q.later[child]) {
			child++
		}
		q.later[hole], hole = q.later[child], child
	}
	q.lift(hole, q.later[last])
	q.later = q.later[:last]
	return e, true
}
