package classic

import (
	"context"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A Search is the parts of a breadth-first search along the path, with one bit
// for each point of the edge. It is the fast path of bfs and bidirectional.
// It expands the states off the corners in a textbook's order, but departs
// from the textbook in five ways:
//
//  1. The corners are settled beforehand, by [Puzzle.AtCorner]. The forward
//     side begins at depth 1, on the two corners where the path ends.
//  2. It tries two moves from a state and not six. The other four change
//     nothing or lead to a corner. Both can be undone, so a state's successors
//     are also its predecessors, and the two sides grow alike.
//  3. The goals are the first level of the backward side, even if that never
//     grows, and the sides share one set of the states seen. So only a move to
//     a state already seen needs a goal test.
//  4. It keeps no parents. The way from a corner is forced, so its direction
//     and length are the plan.
//  5. The queue is a small ring, and levels in which nothing happens are swept
//     in one loop.
type Search struct {
	Forward, Backward Frontier

	// Seen must have a bit for each point of the edge. The caller makes it,
	// since a set of a few words then needs no allocation.
	Seen meter.Bits

	visit func(jug.State)
}

// ring is the size of a queue. A level has at most twelve states, two for each
// goal, and the queue holds at most two levels.
const ring = 32

// A Frontier is one side of a [Search].
type Frontier struct {
	queue [ring]Point
	// The states from head to tail are the level to expand next. Neither
	// wraps, so head counts the states expanded.
	head, tail uint
	depth      int64 // the distance of that level from the side's first
}

// Width returns the number of states in the level to expand next.
func (f *Frontier) Width() uint { return f.tail - f.head }

func (f *Frontier) push(p Point) {
	f.queue[f.tail%ring] = p
	f.tail++
}

func (f *Frontier) holds(p Point) bool {
	for i := f.head; i < f.tail; i++ {
		if f.queue[i%ring] == p {
			return true
		}
	}
	return false
}

// Begin puts the sides at the two ends of a puzzle whose goal is at no corner.
func (s *Search) Begin(ctx context.Context, c *Puzzle) {
	seen := s.Seen
	s.Forward.depth = 1
	for d := AToB; d <= BToA; d++ {
		seen.Add(uint64(At(0, d))) // the start is both ends of its diagonal
		seen.Add(uint64(c.First(d)))
		s.Forward.push(c.First(d))
	}
	for _, goal := range c.Goals() {
		if !seen.Has(uint64(goal)) {
			seen.Add(uint64(goal))
			s.Backward.push(goal)
		}
	}
	s.visit = algorithms.Trace(ctx)
	if s.visit != nil {
		s.visit(c.State(0))
	}
}

// States returns the number of states expanded, the start among them.
func (s *Search) States() int64 { return 1 + int64(s.Forward.head+s.Backward.head) }

// MostLevels is the most levels to grow between two looks at the context.
const MostLevels = 1 << 12

// Grow expands up to that many levels of f, whose opposite side is other. If
// it finds a move between the two, it stops and returns the walk through that
// move. Otherwise the answer has no moves.
func (s *Search) Grow(c *Puzzle, f, other *Frontier, levels int64) Answer {
	if s.visit != nil { // The ring must still have the states when they are reported.
		levels = 1
	}
	first, depth := f.head, f.depth+levels
	var from, to Point
	met := false
	for !met && f.depth < depth && f.head < f.tail {
		// A goal has two new neighbours, so its level cannot be swept.
		if f.depth == 0 || !f.sweep(c, s.Seen, depth) {
			from, to, met = f.expand(c, s.Seen, other)
		}
	}
	if s.visit != nil {
		for i := first; i < f.head; i++ {
			s.visit(c.State(f.queue[i%ring]))
		}
	}
	if !met {
		return Answer{}
	}
	last := from // the forward side's end of the move
	if f == &s.Backward {
		last = to
	}
	// At even depths a walk is at the end named after its direction.
	direction := (last.End() ^ Direction(s.Forward.depth)) & 1
	return Answer{Direction: direction, Moves: s.Forward.depth + 1 + s.Backward.depth, States: s.States()}
}

// expand takes one level as a textbook would. It stops at a move that leads
// into the level of the other side.
func (f *Frontier) expand(c *Puzzle, seen meter.Bits, other *Frontier) (from, to Point, met bool) {
	for end := f.tail; f.head < end; {
		from = f.queue[f.head%ring]
		f.head++
		for _, to = range [2]Point{from.Poured(), c.Across(from)} {
			if !seen.Has(uint64(to)) {
				seen.Add(uint64(to))
				f.push(to)
			} else if other.holds(to) {
				return from, to, true
			}
		}
	}
	f.depth++
	return 0, 0, false
}

// sweep expands whole levels up to the given depth for as long as every state
// finds a new neighbour, and reports whether it got there.
//
// A state came from one of its two neighbours, so it finds at most one. While
// each finds one, the width stays the same and the sides cannot have met, so
// the loop needs neither the tail nor the ends of the levels.
func (f *Frontier) sweep(c *Puzzle, seen meter.Bits, depth int64) bool {
	width := f.Width()
	first, last := f.head, f.head+width*uint(depth-f.depth)
	// These are the terms of [Puzzle.Across], taken out of the loop.
	steps, round := [2]uint64{uint64(2*c.B - 1), uint64(2*c.A + 1)}, uint64(2*(c.A+c.B))
	queue, head := &f.queue, first
	for ; head < last; head++ {
		p := uint64(queue[head%ring])
		next := p ^ 1 // the pour
		if seen.Has(next) {
			next = p - steps[p&1]
			next += uint64(int64(next)>>63) & round // if it is negative
			if seen.Has(next) {
				break
			}
		}
		seen.Add(next)
		queue[(head+width)%ring] = Point(next)
	}
	// Take back the level in which a state found nothing: it is left to expand.
	levels, part := (head-first)/width, (head-first)%width
	f.depth += int64(levels)
	f.head, f.tail = head-part, head-part+width
	for i := range part {
		seen.Remove(uint64(queue[(f.tail+i)%ring]))
	}
	return head == last
}

// Ways says which sides of a [Search] grow.
type Ways bool

const (
	// OneWay grows the forward side until it meets the goals, which stay where they are.
	OneWay Ways = false
	// BothWays grows the narrower side, and at a tie the shallower.
	BothWays Ways = true
)

// firstTurn is the number of levels in a side's first turn. A change of sides
// costs more than a level, so each turn about doubles the side's depth.
const firstTurn = 8

// BreadthFirst runs a [Search] on a puzzle whose goal is at no corner. It returns a bare
// Answer, since passing on a whole Result slows the smallest puzzles.
func (c *Puzzle) BreadthFirst(ctx context.Context, l algorithms.Limits, ways Ways) (Answer, error) {
	m := meter.New(ctx, l)
	seen, err := m.Bitsets(2*float64(c.A+c.B), 1)
	if err != nil {
		return Answer{}, err
	}
	s := Search{Seen: seen}
	s.Begin(ctx, c)
	for s.Forward.Width() > 0 && (ways == OneWay || s.Backward.Width() > 0) {
		side, other, levels := &s.Forward, &s.Backward, int64(MostLevels)
		if ways == BothWays {
			if other.Width() < side.Width() || other.Width() == side.Width() && other.depth < side.depth {
				side, other = other, side
			}
			levels = min(firstTurn+side.depth, MostLevels)
		}
		before := s.States()
		if answer := s.Grow(c, side, other, levels); answer.Moves > 0 {
			return answer, nil
		}
		if err := m.Work(int(s.States() - before)); err != nil {
			return Answer{}, err
		}
	}
	return Answer{States: s.States()}, nil
}
