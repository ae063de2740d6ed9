package jug

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A Move is one byte: where water comes from and where it goes. Place 0 is
// the tap when water comes from it, and the drain when water goes to it.
type Move uint8

// Pour pours jug from into jug to, until one is empty or the other full.
// Pour(0, x) is Fill(x), and Pour(x, 0) is Empty(x). Numbers outside 0 to 15
// are taken as 15, a jug that no puzzle has.
func Pour(from, to int) Move { return Move(min(uint(from), 15)<<4 | min(uint(to), 15)) }

// Fill fills jug x from the tap.
func Fill(x int) Move { return Pour(0, x) }

// Empty empties jug x.
func Empty(x int) Move { return Pour(x, 0) }

// From returns the jug that loses water, or 0 for a fill.
func (m Move) From() int { return int(m >> 4) }

// To returns the jug that gains water, or 0 for an empty.
func (m Move) To() int { return int(m & 15) }

// String returns "fill 2", "empty 1" or "pour 2 1".
func (m Move) String() string {
	switch {
	case m.From() == 0:
		return fmt.Sprintf("fill %d", m.To())
	case m.To() == 0:
		return fmt.Sprintf("empty %d", m.From())
	}
	return fmt.Sprintf("pour %d %d", m.From(), m.To())
}

// ParseMove reads what [Move.String] writes, for jugs 1 to [MaxJugs].
func ParseMove(text string) (Move, error) {
	last := len(text) - 1
	switch {
	case last < len("fill ") || !isJug(text[last]):
	case text[:last] == "fill ":
		return Fill(int(text[last] - '0')), nil
	case text[:last] == "empty ":
		return Empty(int(text[last] - '0')), nil
	case text[:last-2] == "pour " && isJug(text[last-2]) && text[last-1] == ' ':
		return Pour(int(text[last-2]-'0'), int(text[last]-'0')), nil
	}
	// Only the clone escapes, so a caller's string(bytes) need not allocate.
	return 0, fmt.Errorf(`%.40q is not "fill x", "empty x" or "pour x y" with jugs from 1 to %d`, strings.Clone(text), MaxJugs)
}

func isJug(digit byte) bool { return digit >= '1' && digit <= '0'+MaxJugs }

// A Plan is a sequence of moves. It need not store them, and it can be read
// any number of times.
type Plan interface {
	// Len returns the number of moves.
	Len() int64
	// All yields the moves in order.
	All() iter.Seq[Move]
	// AppendTo appends the moves to dst. Check Len first: a plan can be far
	// longer than memory.
	AppendTo(dst []Move) []Move
}

// Moves is a [Plan] held in memory.
type Moves []Move

// Len implements [Plan].
func (m Moves) Len() int64 { return int64(len(m)) }

// All implements [Plan].
func (m Moves) All() iter.Seq[Move] { return slices.Values(m) }

// AppendTo implements [Plan].
func (m Moves) AppendTo(dst []Move) []Move { return append(dst, m...) }
