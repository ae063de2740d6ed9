// Package classic reduces the classic puzzles to one graph.
//
// Two empty jugs A ≥ B with a tap behave like three closed jugs A, B and A+B
// with the largest full: it stands in for both tap and drain. After any move
// the amounts (a, b) lie on the edge of the A×B rectangle. The corners are at
// most two moves from the start. From any other state a move leads to a
// corner or to one of two neighbours, and can be undone if it does the latter:
//
//   - a pour goes to the other end of the diagonal a+b = s;
//   - a fill or an empty goes straight across the rectangle.
//
// So the reachable states off the corners form one path from (A, 0) to (0, B),
// on which the two kinds of move alternate, and a plan is a [Walk] along it
// from one of its ends.
package classic

import (
	"math/bits"

	"github.com/jugbench/jugbench/jug"
)

// A Direction is one way along the path. It also names an end of a diagonal:
// the one where a pour in that direction stops.
type Direction int64

// The two directions: pouring A into B, and pouring B into A.
const (
	AToB Direction = iota
	BToA
)

// A Point is a state on the edge: twice its diagonal, plus its end.
// A+B ≤ 2·10^18, so it fits an int64.
type Point int64

// At returns the given end of diagonal s.
func At(s int64, end Direction) Point { return Point(2*s + int64(end)) }

// Diagonal returns a+b.
func (p Point) Diagonal() int64 { return int64(p >> 1) }

// End returns which end of its diagonal p is.
func (p Point) End() Direction { return Direction(p & 1) }

// Poured returns the neighbour that a pour leads to.
func (p Point) Poured() Point { return p ^ 1 }

// The corners, as bits of Puzzle.corners, nearest first.
const (
	bothEmpty = 1 << iota
	onlyAFull
	onlyBFull
	bothFull
)

// A Puzzle is a classic puzzle, with its goal as a list of states.
type Puzzle struct {
	A, B    int64
	a, b, c int // jug numbers; c is the large jug, or 0 for the tap
	corners uint
	n       int
	goals   [6]Point
}

// Is reports whether p is classic, with a goal that [Puzzle.Init] knows.
func Is(p *jug.Puzzle) bool { return new(Puzzle).Init(p) }

// IsPolygon reports whether p is of the wider family whose states fill a
// polygon: two jugs with a tap, or three closed ones.
func IsPolygon(p *jug.Puzzle) bool { return p.Jugs() == 2 && p.Tap() || p.Jugs() == 3 && !p.Tap() }

func roles(p *jug.Puzzle) (a, b, c int, ok bool) {
	a, b = 1, 2
	if p.Tap() {
		ok = p.Jugs() == 2 && p.Water() == 0
	} else if p.Jugs() == 3 {
		c = 3
		if p.Capacity(1) == p.Water() {
			a, c = 3, 1
		} else if p.Capacity(2) == p.Water() {
			b, c = 3, 2
		}
		full := p.Water()
		ok = p.Capacity(c) == full && p.Capacity(a)+p.Capacity(b) == full && p.Start()[c-1] == full
	}
	if p.Capacity(a) < p.Capacity(b) {
		a, b = b, a
	}
	return a, b, c, ok
}

// Init sets a zero Puzzle from p, and reports whether p is classic.
func (c *Puzzle) Init(p *jug.Puzzle) (ok bool) {
	c.a, c.b, c.c, ok = roles(p)
	if !ok {
		return false
	}
	c.A, c.B = p.Capacity(c.a), p.Capacity(c.b)
	switch g := p.Goal(); g.Kind() {
	case jug.AmountGoal:
		c.wantAmount(c.a, g.Amount())
		c.wantAmount(c.b, g.Amount())
		c.wantAmount(c.c, g.Amount())
	case jug.AmountInGoal:
		c.wantAmount(g.Jug(), g.Amount())
	case jug.StateGoal:
		s := g.State()
		if c.c == 0 || s[0]+s[1]+s[2] == c.A+c.B {
			c.want(s[c.a-1], s[c.b-1])
		}
	case jug.HalvesGoal:
		// B can hold half only if A = B, and then filling A does as well.
		if (c.A+c.B)%2 == 0 {
			c.want((c.A+c.B)/2, 0)
		}
	case jug.TotalGoal:
		c.wantTotal(g.Amount())
	default:
		return false
	}
	return true
}

func (c *Puzzle) wantAmount(x int, v int64) {
	switch {
	case x == c.a:
		c.want(v, 0)
		c.want(v, c.B)
	case x == c.b:
		c.want(0, v)
		c.want(c.A, v)
	case x != 0:
		c.wantTotal(c.A + c.B - v)
	}
}

// wantTotal adds the two states on the edge in which A and B together hold s.
func (c *Puzzle) wantTotal(s int64) {
	if s >= 0 && s <= c.A+c.B {
		c.want(c.Amounts(At(s, AToB)))
		c.want(c.Amounts(At(s, BToA)))
	}
}

// want adds (a, b) to the goal states, if it is on the edge.
func (c *Puzzle) want(a, b int64) {
	end := AToB
	switch {
	case a > c.A || b > c.B:
		return
	case (a == 0 || a == c.A) && (b == 0 || b == c.B):
		c.corners |= 1 << (min(a, 1) + 2*min(b, 1))
		return
	case b == 0 || a == c.A:
		end = BToA
	case a != 0 && b != c.B:
		return
	}
	c.goals[c.n] = At(a+b, end)
	c.n++
}

// Goals returns the states off the corners that meet the goal. They come in
// at most three runs of neighbours.
func (c *Puzzle) Goals() []Point { return c.goals[:c.n] }

// AtCorner reports whether a corner meets the goal. The nearest such corner is
// then a shortest answer, since no other state is nearer than two moves.
func (c *Puzzle) AtCorner() bool { return c.corners != 0 }

// Across returns the neighbour of p that a fill or an empty leads to.
func (c *Puzzle) Across(p Point) Point {
	step := 2*c.B - 1
	if p.End() == BToA {
		step = 2*c.A + 1
	}
	q := int64(p) - step
	return Point(q + q>>63&(2*(c.A+c.B))) // once round the edge, if q is negative
}

// Amounts returns what A and B hold at p.
func (c *Puzzle) Amounts(p Point) (a, b int64) {
	s := p.Diagonal()
	if p.End() == AToB {
		return s - min(s, c.B), min(s, c.B)
	}
	return min(s, c.A), s - min(s, c.A)
}

// State returns p in the jug order of the original puzzle.
func (c *Puzzle) State(p Point) (s jug.State) {
	s[c.a-1], s[c.b-1] = c.Amounts(p)
	if c.c != 0 {
		s[c.c-1] = c.A + c.B - p.Diagonal()
	}
	return s
}

// First returns the corner where a walk is after its first move.
func (c *Puzzle) First(d Direction) Point {
	if d == AToB {
		return At(c.A, BToA)
	}
	return At(c.B, AToB)
}

// CornerMoves returns the distance of the nearest corner that meets the goal.
func (c *Puzzle) CornerMoves() int64 { return int64(bits.TrailingZeros(c.corners)+1) / 2 }

// CornerPlan returns the plan to that corner.
func (c *Puzzle) CornerPlan() jug.Plan {
	fillA, fillB := jug.Pour(c.c, c.a), jug.Pour(c.c, c.b)
	switch c.corners & -c.corners {
	case onlyAFull:
		return jug.Moves{fillA}
	case onlyBFull:
		return jug.Moves{fillB}
	case bothFull:
		return jug.Moves{fillA, fillB}
	}
	return jug.Moves(nil)
}
