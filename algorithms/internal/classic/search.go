package classic

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
)

// A side is the frontier of a breadth-first search along the path. No level
// has more than twelve states, so a small ring holds the queue.
type side struct {
	queue      [32]Point
	head, tail uint
	depth      int64
}

func (s *side) push(p Point) {
	s.queue[s.tail%32] = p
	s.tail++
}

func (s *side) holds(p Point) bool {
	for i := s.head; i < s.tail; i++ {
		if s.queue[i%32] == p {
			return true
		}
	}
	return false
}

// Search is breadth-first search with one bit for each point of the edge:
// from the start, and if bothEnds is set from the goals too. It is the fast
// path of bfs and bidirectional.
//
// The corners are settled first, which leaves each state two neighbours, its
// true predecessors as well as its successors. The goals are marked as seen
// beforehand, so only a state that finds nothing new needs a goal test. No
// parents are kept: the way from a corner is forced, so its direction and
// length are the plan.
func (c *Puzzle) Search(ctx context.Context, limits algorithms.Limits, bothEnds bool) (Answer, error) {
	if c.AtCorner() {
		return Answer{}, nil
	}
	m := meter.New(ctx, limits)
	seen, err := m.Bitsets(2*float64(c.A+c.B), 1)
	if err != nil {
		return Answer{}, err
	}
	forward, backward := side{depth: 1}, side{}
	for d := AToB; d <= BToA; d++ {
		seen.Add(uint64(At(0, d))) // the start is both ends of its diagonal
		seen.Add(uint64(c.First(d)))
		forward.push(c.First(d))
	}
	for _, goal := range c.Goals() {
		if !seen.Has(uint64(goal)) {
			seen.Add(uint64(goal))
			backward.push(goal)
		}
	}
	visit := algorithms.Trace(ctx)
	if visit != nil {
		visit(c.State(0))
	}

	var a Answer
	for a.Moves == 0 && forward.head < forward.tail && (!bothEnds || backward.head < backward.tail) {
		// The narrower side is the cheaper; at a tie, the sides take turns.
		s, other, levels := &forward, &backward, int64(1<<12)
		if bothEnds {
			f, b := forward.tail-forward.head, backward.tail-backward.head
			if b < f || b == f && backward.depth < forward.depth {
				s, other = other, s
			}
			levels = min(levels, 8+s.depth)
		}
		if visit != nil {
			levels = 1
		}
		first := s.head
		from, to, met := c.grow(s, other, seen, s.depth+levels)
		for i := first; visit != nil && i < s.head; i++ {
			visit(c.State(s.queue[i%32]))
		}
		if met {
			if s == &backward {
				from = to
			}
			// A walk is at the end named after its direction at even depths.
			a.Direction = (from.End() ^ Direction(forward.depth)) & 1
			a.Moves = forward.depth + 1 + backward.depth
		} else if err := m.Work(int(s.head - first)); err != nil {
			return Answer{}, err
		}
	}
	a.States = 1 + int64(forward.head+backward.head)
	return a, nil
}

// grow expands s until it reaches the given depth, runs out, or has a move
// between its frontier and the other's.
func (c *Puzzle) grow(s, other *side, seen meter.Bits, depth int64) (from, to Point, met bool) {
	for s.depth < depth && s.head < s.tail {
		if s.depth > 0 && c.sweep(s, seen, depth) {
			continue
		}
		// A level at which a branch starts or ends is taken with care.
		for end := s.tail; s.head < end; {
			from = s.queue[s.head%32]
			s.head++
			for _, to = range [2]Point{from.Poured(), c.Across(from)} {
				if !seen.Has(uint64(to)) {
					seen.Add(uint64(to))
					s.push(to)
				} else if other.holds(to) {
					return from, to, true
				}
			}
		}
		s.depth++
	}
	return 0, 0, false
}

// sweep expands whole levels up to the given depth for as long as every state
// finds a new neighbour, and reports whether it got there.
func (c *Puzzle) sweep(s *side, seen meter.Bits, depth int64) bool {
	width := s.tail - s.head
	first, last := s.head, s.head+width*uint(depth-s.depth)
	steps, round := [2]uint64{uint64(2*c.B - 1), uint64(2*c.A + 1)}, uint64(2*(c.A+c.B))
	queue, head := &s.queue, first
	for ; head < last; head++ {
		p := uint64(queue[head%32])
		next := p ^ 1
		if seen.Has(next) {
			next = p - steps[p&1]
			if next += uint64(int64(next)>>63) & round; seen.Has(next) {
				break
			}
		}
		seen.Add(next)
		queue[(head+width)%32] = Point(next)
	}
	// Take back a part of a level.
	for ; (head-first)%width != 0; head-- {
		p := uint64(queue[(head-1+width)%32])
		seen[p/64] &^= 1 << (p % 64)
	}
	s.head, s.tail, s.depth = head, head+width, s.depth+int64((head-first)/width)
	return head == last
}
