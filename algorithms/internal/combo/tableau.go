package combo

import (
	"math"

	"github.com/jugbench/jugbench/jug"
)

// A tableau finds the least ℓ1 norm over a point plus the real span of some
// rows, exactly, by the dual simplex method. Points are in quarters of a jugful,
// which makes the centre of a price whole.
//
// At a vertex, rank entries are pinned to 0, and edge j frees pin j alone. Give
// each other entry a sign from −1 to 1. If no edge changes the signed sum faster
// than it moves its own pin, that sum is a lower bound on the norm. This holds
// throughout, whatever the point, so one tableau serves a series of points. The
// bound is the least norm once the signs are those of the vertex.
type tableau struct {
	rank, width int
	// edges[j] is an edge times scale: its width entries, and then its
	// coefficient for each row. All are minors of the basis, and so whole.
	edges [jug.MaxJugs - 1][2*jug.MaxJugs - 1]int64
	scale int64
	pins  [jug.MaxJugs - 1]int
	signs [jug.MaxJugs]int64 // 0 at the pins
	// vertex and bound are times scale.
	vertex   [jug.MaxJugs]wide
	bound    wide
	overflow bool
}

// largestEntry bounds a tableau, so that a sum of 64 products of an entry and
// an int64 fits a wide.
const largestEntry = 1 << 57

func (t *tableau) init(b *basis, rank int) {
	*t = tableau{rank: rank, width: b.width, scale: 1}
	for j := range rank {
		copy(t.edges[j][:], b.rows[j][:b.width])
		t.edges[j][b.width+j] = 1
		t.overflow = t.overflow || b.size(&b.rows[j]) >= largestEntry
	}
	for j := 0; j < rank && !t.overflow; j++ {
		i := 0
		for t.edges[j][i] == 0 { // The rows are independent, so this ends.
			i++
		}
		t.pivot(j, i)
	}
}

// pivot makes entry i the pin of edge j. By Bareiss's identity the divisions
// are exact.
func (t *tableau) pivot(j, i int) {
	edge := t.edges[j][:t.width+t.rank]
	if edge[i] < 0 {
		for c := range edge {
			edge[c] = -edge[c]
		}
	}
	for other := range t.rank {
		row := &t.edges[other]
		factor := row[i]
		if other == j || factor == 0 && edge[i] == t.scale {
			continue
		}
		for c, v := range edge {
			entry, ok := product(row[c], edge[i]).minus(product(factor, v)).floorDiv(t.scale)
			t.overflow = t.overflow || !ok || magnitude(entry) >= largestEntry
			row[c] = entry
		}
	}
	t.scale, t.pins[j], t.signs[i] = edge[i], i, 0
}

// slope returns how fast edge j changes the signed sum, times scale.
func (t *tableau) slope(j int) (sum int64) {
	for i, v := range t.edges[j][:t.width] {
		sum += t.signs[i] * v
	}
	return sum
}

// pinning returns column c of the step that takes a point to the vertex.
func (t *tableau) pinning(point *vector, c int) (sum wide) {
	for j, pin := range t.pins[:t.rank] {
		sum = sum.minus(product(point[pin], t.edges[j][c]))
	}
	return sum
}

// solve reports whether the least norm is within the allowance. If so the
// tableau is at a vertex that has it. Taking the first wrong sign, and the first
// pin among ties, is Bland's rule, which never cycles.
func (t *tableau) solve(point *vector, allowance int64) bool {
	for moved := true; !t.overflow; {
		if moved {
			for i, v := range point[:t.width] {
				t.vertex[i] = t.pinning(point, i).plus(product(v, t.scale))
			}
		}
		wrong := -1
		t.bound = wide{}
		for i := t.width - 1; i >= 0; i-- {
			v := t.vertex[i]
			if t.signs[i] > 0 {
				t.bound = t.bound.plus(v)
			} else if t.signs[i] < 0 {
				t.bound = t.bound.minus(v)
			}
			if v.sign() != 0 && v.sign() != t.signs[i] {
				wrong = i
			}
		}
		if t.spare(allowance).sign() < 0 {
			return false
		}
		if wrong < 0 {
			return true
		}
		moved = t.turn(wrong, t.vertex[wrong].sign())
	}
	return false
}

// spare returns by how much the allowance exceeds the bound, times scale.
func (t *tableau) spare(allowance int64) wide { return product(allowance, t.scale).minus(t.bound) }

// turn moves the sign of entry i towards the one given. If some edge gets too
// steep on the way, i takes over the pin of the first that does, and turn
// reports that the vertex has moved.
func (t *tableau) turn(i int, sign int64) bool {
	// The sign can move by room/rate.
	room, rate := 1-sign*t.signs[i], int64(1)
	steep, steepSide := -1, int64(0)
	for j := range t.rank {
		speed, side := sign*t.edges[j][i], int64(1)
		if speed == 0 {
			continue
		}
		if speed < 0 {
			speed, side = -speed, -1
		}
		left := t.scale - side*t.slope(j)
		order := product(left, rate).minus(product(room, speed)).sign()
		if order < 0 || order == 0 && steep >= 0 && t.pins[j] < t.pins[steep] {
			room, rate, steep, steepSide = left, speed, j, side
		}
	}
	if steep < 0 {
		t.signs[i] = sign
		return false
	}
	t.signs[t.pins[steep]] = -steepSide
	t.pivot(steep, i)
	return true
}

// coefficient returns how many of row j lead from a point to the vertex, in
// whole jugfuls, rounded down.
func (t *tableau) coefficient(point *vector, j int) int64 {
	z, ok := t.pinning(point, t.width+j).floorDiv(4 * t.scale)
	t.overflow = t.overflow || !ok
	return z
}

// extents estimates how far each entry can move from the vertex before the norm
// passes the allowance, by following each edge both ways.
func (t *tableau) extents(allowance int64) (extents floats) {
	spare := t.spare(allowance).float()
	for j := range t.rank {
		edge := t.edges[j][:t.width]
		for _, way := range [2]int64{-1, 1} {
			// Lengths are in edges, times scale. The norm starts at this slope,
			// and gets steeper where an entry passes 0.
			slope := float64(t.scale + way*t.slope(j))
			length := math.Inf(1)
			if slope > 0 {
				length = spare / slope
			}
			for i, v := range edge {
				if v != 0 && i != t.pins[j] && way*v*t.signs[i] <= 0 {
					speed := math.Abs(float64(v))
					length = min(length, math.Abs(t.vertex[i].float())/speed+spare/(slope+speed))
				}
			}
			for i, v := range edge {
				extents[i] = max(extents[i], length*math.Abs(float64(v))/float64(t.scale))
			}
		}
	}
	return extents
}
