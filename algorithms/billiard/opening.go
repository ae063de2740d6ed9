package billiard

import (
	"math/bits"

	"github.com/jugbench/jugbench/jug"
)

// An opening lists, nearest first, the states within two moves of the start
// and those one move from a corner: the start, up to six of each of those
// three kinds, and six corners.
type opening struct {
	nodes    [25]node
	n        int
	expanded int64
}

type node struct {
	held   amounts
	depth  int64
	parent uint8
	move   jug.Move
	corner bool
	// startsWalk is set for a state on a side that is not one bounce from an
	// earlier one.
	startsWalk bool
}

// pours are the six moves, the fills first where jug 2 stands for a tap.
var pours = [6]struct{ from, to int }{{2, 0}, {2, 1}, {0, 1}, {1, 0}, {0, 2}, {1, 2}}

// list fills the opening. If one of its states meets the goal, it stops there
// and returns it: no state that is left out is nearer.
func (o *opening) list(p *jug.Puzzle, t *table, visit func(jug.State)) (goal int, found bool) {
	if o.add(p, t, node{held: t.start, startsWalk: true}) {
		return 0, true
	}
	for at := 0; at < o.n; at++ {
		from := &o.nodes[at]
		if from.depth >= 2 && !from.corner {
			continue
		}
		o.expanded++
		if visit != nil {
			visit(state(p, from.held))
		}
		onSide := !from.corner && t.extremes(&from.held) != 0
		for _, pour := range &pours {
			i, j := pour.from, pour.to
			poured := min(from.held[i], t.caps[j]-from.held[j])
			if poured == 0 {
				continue
			}
			held := from.held
			held[i] -= poured
			held[j] += poured
			if !o.has(held[0], held[1]) && o.add(p, t, node{
				held: held, depth: from.depth + 1, parent: uint8(at),
				move: jug.Pour(t.number[i], t.number[j]), startsWalk: !onSide,
			}) {
				return o.n - 1, true
			}
		}
	}
	return 0, false
}

func (o *opening) has(a, b int64) bool {
	for i := range o.nodes[:o.n] {
		if held := &o.nodes[i].held; (held[0]^a)|(held[1]^b) == 0 {
			return true
		}
	}
	return false
}

// add lists a state and reports whether it meets the goal.
func (o *opening) add(p *jug.Puzzle, t *table, n node) bool {
	extremes := bits.OnesCount(t.extremes(&n.held))
	n.corner, n.startsWalk = extremes > 1, n.startsWalk && extremes == 1
	o.nodes[o.n] = n
	o.n++
	s := state(p, n.held)
	return p.Met(&s)
}

func state(p *jug.Puzzle, held amounts) jug.State {
	if p.Tap() {
		held[2] = 0
	}
	return jug.State{held[0], held[1], held[2]}
}
