package astar

import (
	"math"
	"math/bits"

	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A table is a sharper bound for a closed puzzle, which knows that the water is
// limited. It has the distances to the goal in a smaller graph.
//
// A node of that graph is a set of jugs, and the water that they hold together.
// A state has a node for each set. Take a node of the state after a pour, and give
// the jug that ran dry or filled the side of the other jug. That is a node of the
// state before, and it differs at most in that an empty or a full jug has changed
// sides. So those changes are the edges, and the least distance of a state's nodes
// falls by at most 1 with a move. This is the count of package lattice, but that
// the water of a set and of the rest must fit their jugs all the way.
type table struct {
	jugs int
	// moves[water<<jugs | set] is 1 more than the distance, or 0 if there is no way.
	moves []uint32
	// nodes[set] is that place in moves for the state last looked up.
	nodes []uint32
}

// tableSize returns the entries of a table for p, or combo.Never if it would be
// too large or no help: with a tap the count is exact, and three jugs have fewer
// states than their table has entries.
func tableSize(p *jug.Puzzle) int64 {
	if p.Tap() || p.Jugs() <= 3 || p.Water() >= math.MaxInt32>>p.Jugs() {
		return combo.Never
	}
	return (p.Water() + 1) << p.Jugs()
}

// fill makes the table by breadth-first search from the goal. Every edge can be
// taken both ways.
func (t *table) fill(m *meter.Meter, p *jug.Puzzle, g combo.Goal) error {
	if err := m.Charge(4*tableSize(p) + 4<<p.Jugs()); err != nil {
		return err
	}
	n, caps, all := p.Jugs(), p.Capacities(), 1<<p.Jugs()-1
	t.jugs, t.moves, t.nodes = n, make([]uint32, tableSize(p)), make([]uint32, 1<<n)
	var room [1 << jug.MaxJugs]int64
	for set := 1; set <= all; set++ {
		room[set] = room[set&(set-1)] + caps[bits.TrailingZeros(uint(set))]
	}

	level, next := make([]uint32, 0, n), make([]uint32, 0, n)
	moves := uint32(1)
	reach := func(water int64, set int) {
		if water < max(0, p.Water()-room[all^set]) || water > min(p.Water(), room[set]) {
			return
		}
		if node := uint32(water)<<n | uint32(set); t.moves[node] == 0 {
			t.moves[node] = moves
			next = append(next, node)
		}
	}
	for left := uint(g.Targets); left != 0; left &= left - 1 {
		reach(g.Amount, 1<<bits.TrailingZeros(left))
	}
	for len(next) > 0 {
		level, next = next, level[:0]
		moves++
		for _, node := range level {
			var err error
			next, err = meter.Grow(m, next, 2*n)
			if err == nil {
				err = m.Work(1)
			}
			if err != nil {
				return err
			}
			water, set := int64(node>>n), int(node)&all
			for i, c := range caps[:n] {
				reach(water, set^1<<i)
				switch {
				case c >= p.Water(): // A pour that fills this jug also empties its source.
				case set>>i&1 == 0:
					reach(water+c, set^1<<i)
				default:
					reach(water-c, set^1<<i)
				}
			}
		}
	}
	return nil
}

// least returns the bound for a state, or combo.Never.
func (t *table) least(state *jug.State) int64 {
	// An entry of 0 wraps round to the greatest.
	fewest := t.moves[0] - 1
	// Each jug doubles the nodes: the sets without it, and then with it.
	for i, v := range state[:t.jugs] {
		step := uint32(v)<<t.jugs | 1<<i
		without, with := t.nodes[:1<<i], t.nodes[1<<i:][:1<<i]
		for set, node := range without {
			with[set] = node + step
			fewest = min(fewest, t.moves[node+step]-1)
		}
	}
	if fewest == math.MaxUint32 {
		return combo.Never
	}
	return int64(fewest)
}
