package billiard

import (
	"iter"

	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/jug"
)

// A plan is a few opening moves and then the bounces of a ball.
type plan struct {
	opening         [3]jug.Move
	opened, bounces int64
	ball            ball
}

// A ball is a forced walk at one of its pours. The fields are in the order of
// the lanes: this pour's, the next one's if the target fills, and the next
// one's if the source runs dry.
type ball struct {
	alone, water int64 // what the jug left alone holds, and the total
	moves        [3]jug.Move
	corners      [3]int64 // the target fills if alone is less than this
}

func (p *plan) set(t *table, o *opening, r route) {
	from := &o.nodes[r.from]
	p.opened, p.bounces = from.depth, r.bounces
	for n := from; n.depth > 0; n = &o.nodes[n.parent] {
		p.opening[n.depth-1] = n.move
	}
	if r.bounces == 0 {
		return
	}
	m := t.lane(from.held, r.backward)
	i, j := after[m], after[after[m]]
	if r.backward {
		i, j = j, i
	}
	p.ball.alone, p.ball.water = from.held[m], t.water
	for lane := range lanes {
		p.ball.moves[lane], p.ball.corners[lane] = jug.Pour(t.number[i], t.number[j]), t.water-t.caps[j]
		m, i, j = i, j, m
	}
}

// roll writes the next len(out) pours. The three lanes turn in registers,
// since a table would put a load between one pour and the next.
func (b *ball) roll(out []jug.Move) {
	alone, water := b.alone, b.water
	m0, m1, m2 := b.moves[0], b.moves[1], b.moves[2]
	c0, c1, c2 := b.corners[0], b.corners[1], b.corners[2]
	for i := range out {
		out[i] = m0
		if alone < c0 {
			alone, m0, m1, m2, c0, c1, c2 = c0-alone, m1, m2, m0, c1, c2, c0
		} else {
			alone, m0, m1, m2, c0, c1, c2 = water-alone, m2, m0, m1, c2, c0, c1
		}
	}
	b.alone, b.moves, b.corners = alone, [3]jug.Move{m0, m1, m2}, [3]int64{c0, c1, c2}
}

// Len implements [jug.Plan].
func (p *plan) Len() int64 { return p.opened + p.bounces }

// All implements [jug.Plan].
func (p *plan) All() iter.Seq[jug.Move] {
	return func(yield func(jug.Move) bool) {
		var buffer [64]jug.Move
		b, moves := p.ball, p.opening[:p.opened]
		for left := p.bounces; ; left -= int64(len(moves)) {
			for _, m := range moves {
				if !yield(m) {
					return
				}
			}
			if left == 0 {
				return
			}
			moves = buffer[:min(left, int64(len(buffer)))]
			b.roll(moves)
		}
	}
}

// AppendTo implements [jug.Plan].
func (p *plan) AppendTo(dst []jug.Move) []jug.Move {
	dst, out := classic.Extend(dst, p.Len())
	b := p.ball
	b.roll(out[copy(out, p.opening[:p.opened]):])
	return dst
}
