package billiard

import (
	"math/bits"

	"github.com/jugbench/jugbench/jug"
)

// amounts is what the three jugs hold, counted from 0.
type amounts [3]int64

// after[k] is the jug that follows k in the cyclic order.
var after = [3]int{1, 2, 0}

// lanes is the number of jugs that a pour can leave alone.
const lanes = 3

// A table is the polygon. Lane m of its line holds the pours that leave jug m
// alone, from after[m] into the jug after that.
//
// A capacity, and the total, is at most 3·10^18, and the line is at most
// 4·10^18 long, so the sum of two positions fits an int64.
type table struct {
	caps, start amounts
	water       int64
	number      [3]int // each jug's number in a move; 0 is the tap
	// Lane m has the amounts strictly between low[m] and high[m], and amount v
	// is at origin[m]+v on the line.
	low, high, origin amounts
}

func newTable(p *jug.Puzzle) table {
	caps, start := p.Capacities(), p.Start()
	t := table{caps: amounts(caps[:3]), start: amounts(start[:3]), water: p.Water(), number: [3]int{1, 2, 3}}
	if p.Tap() {
		t.caps[2] = caps[0] + caps[1]
		t.start[2], t.water, t.number[2] = t.caps[2]-p.Water(), t.caps[2], 0
	}
	var length int64
	for m, i := range after {
		t.low[m], t.high[m] = max(0, t.water-t.caps[i]-t.caps[after[i]]), min(t.caps[m], t.water)
		t.origin[m] = length - t.low[m] - 1
		length += max(0, t.high[m]-t.low[m]-1)
	}
	return t
}

// extremes returns the jugs that are empty or full, as bits.
func (t *table) extremes(held *amounts) (set uint) {
	for k, v := range held {
		if v == 0 || v == t.caps[k] {
			set |= 1 << k
		}
	}
	return set
}

// lane returns the jug left alone by the next pour from a state on a side.
func (t *table) lane(held amounts, backward bool) int {
	k := bits.TrailingZeros(t.extremes(&held))
	if (held[k] == 0) != backward {
		return after[k]
	}
	return after[after[k]]
}

// pour returns the move of lane m, or the one that undoes it.
func (t *table) pour(m int, backward bool) jug.Move {
	from, to := t.number[after[m]], t.number[after[after[m]]]
	if backward {
		return jug.Pour(to, from)
	}
	return jug.Pour(from, to)
}

// point returns where a state on a side is on the line.
func (t *table) point(held amounts) int64 {
	m := t.lane(held, false)
	return t.origin[m] + held[m]
}

// addPieces puts the bounce map on the line. The one amount of each lane at
// which the pour ends in a corner leads nowhere.
func (t *table) addPieces(l *line) {
	for m, i := range after {
		j := after[i]
		corner := t.water - t.caps[j]
		add := func(above, below int64, lane int, sum int64) {
			if size := below - above - 1; size > 0 {
				l.pieces[l.n] = piece{[2]int64{t.origin[m] + above + 1, t.origin[lane] + sum - below + 1}, size, 1, true, int32(m)}
				l.n++
			}
		}
		add(t.low[m], min(t.high[m], corner), i, corner)
		add(max(t.low[m], corner), t.high[m], j, t.water)
	}
}

// markGoals marks the goal states that are on a side, and not at a corner.
func (t *table) markGoals(p *jug.Puzzle, l *line) {
	mark := func(held amounts) {
		for k, v := range held {
			if v < 0 || v > t.caps[k] {
				return
			}
		}
		if held[0]+held[1]+held[2] == t.water && bits.OnesCount(t.extremes(&held)) == 1 {
			l.mark(t.point(held))
		}
	}
	// The jug m holds an amount at the two ends of the pour that leaves it alone.
	markAmount := func(m int, amount int64) {
		var held amounts
		i, j := after[m], after[after[m]]
		for range 2 {
			held[m], held[i] = amount, min(t.caps[i], t.water-amount)
			held[j] = t.water - held[m] - held[i]
			mark(held)
			i, j = j, i
		}
	}
	switch g := p.Goal(); g.Kind() {
	case jug.AmountGoal:
		for m := range p.Jugs() {
			markAmount(m, g.Amount())
		}
	case jug.AmountInGoal:
		markAmount(g.Jug()-1, g.Amount())
	case jug.TotalGoal: // The jug that stands for the tap holds the rest.
		markAmount(2, t.water-g.Amount())
	case jug.StateGoal:
		s := g.State()
		if p.Tap() {
			s[2] = t.water - s[0] - s[1]
		}
		mark(amounts(s[:3]))
	case jug.HalvesGoal:
		for _, i := range after {
			var held amounts
			held[i], held[after[i]] = t.water/2, t.water/2
			mark(held)
		}
	}
}
