package space

import (
	"slices"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A side is a breadth-first search in one direction. It keeps two levels of
// states and, for a plan, about two bytes for each state seen.
type side struct {
	seen        meter.Bits
	level, next []Node
	depth       int64
	// expanded counts the states taken from the frontier. States are numbered
	// in the order found, so between levels it is the number of level[0].
	expanded int64
	roots    int64
	// log has, for each state expanded, the moves to the states that it found
	// and then a zero.
	log []jug.Move
}

// record logs the states that one expansion found.
func (s *side) record(m *meter.Meter, found []Node) (err error) {
	if s.log, err = meter.Grow(m, s.log, len(found)+1); err != nil {
		return err
	}
	for _, n := range found {
		s.log = append(s.log, jug.Move(n))
	}
	s.log = append(s.log, 0)
	return nil
}

func (s *side) advance() {
	s.level, s.next = s.next, s.level[:0]
	s.depth++
}

// number returns the number of a state in the current level.
func (s *side) number(n Node) int64 {
	return s.expanded + int64(slices.IndexFunc(s.level, func(o Node) bool { return o.index() == n.index() }))
}

// appendPath appends the moves between a state and its root, the root's last.
func (s *side) appendPath(path []jug.Move, state int64) []jug.Move {
	parent, child := s.expanded, s.roots+int64(len(s.log))-s.expanded
	for i := len(s.log) - 1; state >= s.roots; i-- {
		if s.log[i] == 0 {
			parent--
		} else if child--; child == state {
			path, state = append(path, s.log[i]), parent
		}
	}
	return path
}
