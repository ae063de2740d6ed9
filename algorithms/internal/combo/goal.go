package combo

import "github.com/jugbench/jugbench/jug"

// A price gives the moves of a combination x: the sum over the jugs of the
// greater of 2x + up and down − 2x. That is twice the ℓ1 distance of x from the
// point (down − up)/4, plus half the sum of up and down.
type price struct{ up, down [jug.MaxJugs]int8 }

// keeping returns the price at which some partly full jugs keep their water.
func (p price) keeping(kept Set) price {
	for ; kept != 0; kept &= kept - 1 {
		p.up[kept.first()], p.down[kept.first()] = 1, -1
	}
	return p
}

// aim makes jug t the target.
func (p *price) aim(t int) {
	p.up[t]--
	p.down[t]++
}

// steps returns the entry of a Recipe for x jugfuls of jug i.
func (p *price) steps(i int, x int64) int64 {
	up, down := 2*x+int64(p.up[i]), int64(p.down[i])-2*x
	if up >= down {
		return up
	}
	return -down
}

// of needs each |x_i| below 2^62 and their sum below 2^63.
func (p *price) of(x []int64) (moves uint64) {
	for i, v := range x {
		moves += uint64(max(2*v+int64(p.up[i]), int64(p.down[i])-2*v))
	}
	return moves
}

// offset returns o, for which 4x + o is four times the distance in jug i.
func (p *price) offset(i int) int64 { return int64(p.up[i] - p.down[i]) }

// base returns twice the price at distance 0 in jug i.
func (p *price) base(i int) int64 { return int64(p.up[i] + p.down[i]) }
