// Package space has the parts that bfs and bidirectional are built of: a
// numbering of the states of any puzzle, their successors and predecessors,
// and the levels of a search with a bitset of the states seen.
//
// After any move some jug is empty or full, so every state but the start lies
// on a face of the box of amounts. Face 2k has jug k empty and face 2k+1 has it
// full, with jugs counted from 0. A state on several faces has a number on
// each, and its node names the last. In a closed puzzle one more amount
// follows from the total.
//
// # Lines that are there for the compiler
//
// An index is often masked with jugMask or faceMask. That never changes its
// value: it shows the compiler that the index is in range, which saves a bounds
// check. Where a choice cannot be predicted, it is made by arithmetic and not
// by a branch: see bit, least and pick.
package space

import (
	"math/bits"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A Layout says which states get a number.
type Layout uint8

const (
	// Faces numbers the faces of the box.
	Faces Layout = iota
	// Grid numbers the whole box.
	Grid
)

const (
	jugMask  = jug.MaxJugs - 1
	faceMask = 2*jug.MaxJugs - 1
)

// outside stands for the tap or the drain where a jug is expected.
const outside = -1

// A Node is a state in a level. From its low end it has the move that joins it
// to the level before, its face, whether it is on many faces, and its number.
type Node uint64

const (
	faceShift       = 8
	manyFaces  Node = 1 << 12
	indexShift      = 13
)

// startNode stands for the start, which need not be on a face.
const startNode = ^Node(0)

func node(index uint64, face int, m jug.Move) Node {
	return Node(index<<indexShift | uint64(face)<<faceShift | uint64(m))
}

func (n Node) index() uint64  { return uint64(n >> indexShift) }
func (n Node) face() int      { return int(n >> faceShift & faceMask) }
func (n Node) move() jug.Move { return jug.Move(n) }

// A Space is a numbering. The number of a state on a face of jug k is
// base[face] + Σ stride[k][j]·amount[j], modulo 2^64.
type Space struct {
	// Size is the count of numbers. The tables are valid if it is below 2^51.
	Size float64

	puzzle jug.Puzzle
	n      int
	moves  int // the most that a state has
	caps   jug.State
	low    jug.State               // the least that each jug can hold
	width  [jug.MaxJugs]uint64     // how many amounts it can hold
	first  [2 * jug.MaxJugs]uint64 // the first number of each face
	base   [2 * jug.MaxJugs]uint64
	stride [jug.MaxJugs][jug.MaxJugs]uint64
	// digits[k][:free] are the jugs that make up a number on the faces of jug
	// k, lowest first. If the puzzle is closed, digits[k][free] holds the rest.
	digits [jug.MaxJugs][jug.MaxJugs]uint8
	free   int
	onFace int64                           // all ones if jug k is no digit, as under Faces
	others [jug.MaxJugs][jug.MaxJugs]uint8 // every jug but k
}

// Init sets a zero Space to number the states of p.
func (s *Space) Init(p *jug.Puzzle, layout Layout) {
	s.puzzle, s.n, s.caps = *p, p.Jugs(), p.Capacities()
	s.moves = s.n*(s.n-1) + 2*s.n*int(bit(p.Tap()))
	s.onFace = -int64(bit(layout == Faces))
	var room int64
	for _, c := range s.caps[:s.n] {
		room += c
	}
	var order [jug.MaxJugs]uint8 // widest first
	for k, high := range s.caps[:s.n] {
		if !p.Tap() {
			s.low[k], high = max(0, p.Water()-(room-high)), min(high, p.Water())
		}
		s.width[k] = uint64(high-s.low[k]) + 1
		at := k
		for ; at > 0 && s.width[order[at-1]] < s.width[k]; at-- {
			order[at] = order[at-1]
		}
		order[at] = uint8(k)
	}

	var next uint64
	for k := range s.n {
		for j := range s.n - 1 {
			s.others[k][j] = uint8(j) + uint8(bit(j >= k))
		}
		size, span, offset := s.chooseDigits(k, order[:s.n], layout)
		for side, amount := range [2]int64{0, s.caps[k]} {
			s.first[2*k+side], s.base[2*k+side] = next, next-offset
			if layout == Grid {
				s.Size = size
			} else if uint64(amount-s.low[k]) < s.width[k] {
				s.Size, next = s.Size+size, next+span
			}
		}
	}
}

// chooseDigits lays out a face of jug k. It returns its size, also modulo
// 2^64, and what the least amounts add to a number.
func (s *Space) chooseDigits(k int, order []uint8, layout Layout) (size float64, span, offset uint64) {
	size, span, s.free = 1, 1, 0
	rest, needRest := uint8(0), !s.puzzle.Tap()
	for _, j := range order {
		switch {
		case layout == Faces && int(j) == k:
		case needRest:
			rest, needRest = j, false
		default:
			s.digits[k][s.free], s.stride[k][j] = j, span
			s.free++
			offset += span * uint64(s.low[j])
			size, span = size*float64(s.width[j]), span*s.width[j]
		}
	}
	if !s.puzzle.Tap() {
		s.digits[k][s.free] = rest
	}
	return size, span, offset
}

// faces returns the faces that a state is on, as bits.
func (s *Space) faces(state *jug.State) (faces uint) {
	for k := s.n - 1; k >= 0; k-- {
		faces = faces<<2 | bit(state[k&jugMask] == 0) | bit(state[k&jugMask] == s.caps[k&jugMask])<<1
	}
	return faces
}

// bit compiles to no branch.
func bit(b bool) uint {
	if b {
		return 1
	}
	return 0
}

// least is min without a branch. The compiler makes no conditional move of a
// value that an address depends on.
func least(a, b int64) int64 { return a + (b-a)&((b-a)>>63) }

// pick returns yes if mask is all ones, and no if it is zero.
func pick(mask, yes, no int) int { return no ^ (no^yes)&mask }

// index returns the number of a state on a face.
func (s *Space) index(state *jug.State, face int) uint64 {
	index := s.base[face&faceMask] + dot4((*[4]uint64)(s.stride[face/2&jugMask][:]), (*[4]int64)(state[:]))
	if s.n > 4 {
		index += dot4((*[4]uint64)(s.stride[face/2&jugMask][4:]), (*[4]int64)(state[4:]))
	}
	return index
}

// dot4 is written out, since the compiler unrolls no loop.
func dot4(a *[4]uint64, b *[4]int64) uint64 {
	return a[0]*uint64(b[0]) + a[1]*uint64(b[1]) + a[2]*uint64(b[2]) + a[3]*uint64(b[3])
}

// admit adds a state to seen on each of its faces, and returns its node.
func (s *Space) admit(state *jug.State, faces uint, m jug.Move, seen meter.Bits) (n Node) {
	for rest := faces; rest != 0; rest &= rest - 1 {
		face := bits.TrailingZeros(rest)
		n = node(s.index(state, face), face, m)
		seen.Add(n.index())
	}
	return n | Node(bit(faces&(faces-1) != 0))*manyFaces
}

// decode writes the amounts of a node to state.
func (s *Space) decode(n Node, state *jug.State) {
	if n == startNode {
		*state = s.puzzle.Start()
		return
	}
	face := n.face()
	k, digits := face/2, &s.digits[face/2]
	state[k] = s.caps[k] & -int64(face&1) // full on an odd face, and else empty
	left := n.index() - s.first[face]
	rest := s.puzzle.Water() - state[k]&s.onFace // under Grid, jug k is counted below
	for i, j := range digits[:s.free] {
		digit := left
		if i+1 < s.free {
			left, digit = left/s.width[j&jugMask], left%s.width[j&jugMask]
		}
		v := s.low[j&jugMask] + int64(digit)
		state[j&jugMask], rest = v, rest-v
	}
	if !s.puzzle.Tap() {
		state[digits[s.free&jugMask]&jugMask] = rest
	}
}
