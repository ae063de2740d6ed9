package combo

import (
	"math"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A table has the fewest jugfuls, added or taken away, that make each amount.
// With it Least skips most choices of kept jugs unsearched, which repays a caller
// that asks about many states. The answers stay the same.
type table []uint32

// unreached is the entry of an amount that cannot be made.
const unreached = math.MaxUint32

// TableSize returns the entries that Tabulate would make for p, or Never if a
// table would be too large, or no faster than a search along one row.
func (b *Bound) TableSize(p *jug.Puzzle) int64 {
	var room, measure int64
	for i, c := range b.caps {
		room += c
		if !b.held.has(i) {
			measure = max(measure, c)
		}
	}
	if !p.Tap() {
		room = min(room, p.Water())
	}
	// Jugfuls can be so ordered that their sum never passes its end by a whole one.
	if size := room + measure + 1; size < math.MaxInt32 && b.rank > 1 {
		return size
	}
	return Never
}

// Tabulate makes the table, by breadth-first search over the running sum. It is
// exact for every amount up to the water that p can have.
func (b *Bound) Tabulate(m *meter.Meter, p *jug.Puzzle) error {
	size := b.TableSize(p)
	if err := m.Charge(2 * 4 * size); err != nil {
		return err
	}
	jugfuls, queue := make(table, size), make([]uint32, 1, size)
	for sum := range jugfuls[1:] {
		jugfuls[sum+1] = unreached
	}
	for at := 0; at < len(queue); at++ {
		from := int64(queue[at])
		for i, c := range b.caps[:b.width] {
			for _, sum := range [2]int64{from + c, max(from-c, c-from)} {
				if sum < size && jugfuls[sum] == unreached && !b.held.has(i) {
					jugfuls[sum] = jugfuls[from] + 1
					queue = append(queue, uint32(sum))
				}
			}
		}
		if err := m.Work(1); err != nil {
			return err
		}
	}
	b.table = jugfuls
	return nil
}

// least returns a lower bound on the moves of a combination that makes the rest.
// Each jugful takes two, and odd says how many jugs may save one.
func (t table) least(rest int64, odd int) int64 {
	if magnitude(rest) >= uint64(len(t)) {
		return 0
	}
	return 2*int64(t[magnitude(rest)]) - int64(odd)
}
