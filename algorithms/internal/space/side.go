package space

import (
	"slices"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A Side is a breadth-first search in one direction. It keeps two levels of
// states and, for a plan, about two bytes for each state seen.
type Side struct {
	// Level is the states to expand, which are Depth moves from the roots.
	Level []Node
	Depth int64
	// Price is about how many predecessors a backward Level has.
	Price float64

	seen      meter.Bits
	next      []Node
	nextPrice float64
	// States are ranked in the order found. The first few are the roots, and
	// those up to the end of Level are ranked.
	roots, ranked, expanded int64
	// log has, for each state expanded, the moves to the states that it found
	// and then a zero.
	log []jug.Move
}

// record logs the states that one expansion found.
func (s *Side) record(m *meter.Meter, found []Node) (err error) {
	log := s.log
	if cap(log)-len(log) <= len(found) {
		log, err = meter.Grow(m, log, len(found)+1)
		if err != nil {
			return err
		}
	}
	for _, n := range found {
		log = append(log, n.move())
	}
	s.log = append(log, 0)
	return nil
}

// Has reports whether the side has seen a state.
func (s *Side) Has(n Node) bool { return s.seen.Has(n.index()) }

// Advance goes on to the next level, once all of this one is expanded.
func (s *Side) Advance() {
	s.Level, s.next = s.next, s.Level[:0]
	s.Price, s.nextPrice = s.nextPrice, 0
	s.ranked += int64(len(s.Level))
	s.Depth++
}

// rank returns the rank of a state in the next level, or else in this one.
func (s *Side) rank(n Node) int64 {
	for i := len(s.next) - 1; i >= 0; i-- {
		if s.next[i].index() == n.index() {
			return s.ranked + int64(i)
		}
	}
	i := slices.IndexFunc(s.Level, func(o Node) bool { return o.index() == n.index() })
	return s.ranked - int64(len(s.Level)-i)
}

// appendPath appends the moves between a state and its root, the root's last.
//
// It reads the log from its end. The last zero passed is that of the state
// ranked parent, and the last move passed found the state ranked child.
func (s *Side) appendPath(path []jug.Move, n Node) []jug.Move {
	wanted := s.rank(n)
	parent, child := s.expanded, s.roots+int64(len(s.log))-s.expanded
	for i := len(s.log) - 1; wanted >= s.roots; i-- {
		if s.log[i] == 0 {
			parent--
			continue
		}
		child--
		if child == wanted {
			path = append(path, s.log[i])
			wanted = parent
		}
	}
	return path
}
