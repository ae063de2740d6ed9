// Package jug holds the rules of water-jug puzzles: a [Puzzle], its [Goal],
// the [Move]s and [Plan]s that solve it, and the one verifier, [Verify].
//
// Jugs are numbered from 1. A [State] is an array, so jug 1 is its element 0.
//
// Puzzles, specs, goals and moves go to JSON and back, in the form of jsonl.
package jug

import (
	"errors"
	"fmt"
	"strconv"
)

// The bounds of a puzzle. MaxJugs·MaxCapacity is below 2^63, so any sum of
// amounts or capacities fits an int64.
const (
	MinJugs     = 2
	MaxJugs     = 8
	MaxCapacity = 1_000_000_000_000_000_000
)

// A State is what each jug holds. Elements past the last jug are zero.
type State [MaxJugs]int64

// Total returns what the jugs hold together.
func (s State) Total() (sum int64) {
	for _, v := range s {
		sum += v
	}
	return sum
}

// Supply says whether water can enter and leave a puzzle.
type Supply uint8

const (
	// DefaultSupply is Tap for two jugs and Closed for more.
	DefaultSupply Supply = iota
	// Tap allows filling and emptying as well as pouring.
	Tap
	// Closed allows pouring only.
	Closed
)

var errSupply = errors.New("tap: the supply must be DefaultSupply, Tap or Closed")

// A Spec describes a puzzle to [New].
type Spec struct {
	// Jugs are the capacities, in any order.
	Jugs []int64
	// Start is what each jug holds at first. If it is nil, a puzzle with a tap
	// starts empty and a closed one with its first largest jug full.
	Start  []int64
	Supply Supply
	Goal   Goal
}

// A Puzzle is a comparable value made by [New]. The zero Puzzle
// has no jugs, and no solver supports it.
type Puzzle struct {
	caps  State
	start State
	goal  Goal
	water int64
	n     int
	tap   bool
}

// New checks a Spec and returns its puzzle, without allocating. An error
// starts with the name of the field at fault. A goal that cannot be met is
// not an error.
func New(s Spec) (p Puzzle, err error) {
	err = p.Set(&s)
	return p, err
}

// Set is [New] into a variable, for loops in which copying a Puzzle would cost
// as much as solving it. After an error p is the zero Puzzle.
func (p *Puzzle) Set(s *Spec) error {
	*p = Puzzle{}
	err := p.init(s)
	if err != nil {
		*p = Puzzle{}
	}
	return err
}

// Must is [New] for puzzles written in the source: it panics on an error.
func Must(s Spec) Puzzle {
	p, err := New(s)
	if err != nil {
		panic("jug: " + err.Error())
	}
	return p
}

func (p *Puzzle) init(s *Spec) error {
	p.n = len(s.Jugs)
	if p.n < MinJugs || p.n > MaxJugs {
		return fmt.Errorf("jugs: a puzzle has %d to %d jugs, not %d", MinJugs, MaxJugs, p.n)
	}
	largest, size := 0, int64(0)
	for i, c := range s.Jugs {
		if c < 1 || c > MaxCapacity {
			return badCapacity(c)
		}
		p.caps[i] = c
		if c > size {
			largest, size = i, c
		}
	}
	if s.Supply > Closed {
		return errSupply
	}
	p.tap = s.Supply == Tap || s.Supply == DefaultSupply && p.n == 2

	switch {
	case s.Start == nil && !p.tap:
		p.start[largest], p.water = size, size
	case s.Start != nil && len(s.Start) != p.n:
		return fmt.Errorf("start: %d jugs need %d amounts, not %d", p.n, p.n, len(s.Start))
	}
	for i, v := range s.Start {
		if v < 0 || v > p.caps[i] {
			return fmt.Errorf("start: jug %d holds 0 to %d, so %d does not fit", i+1, p.caps[i], v)
		}
		p.start[i] = v
		p.water += v
	}
	p.goal = s.Goal
	return p.goal.check(p.n, p.tap)
}

func badCapacity(c int64) error {
	if c < 1 {
		return fmt.Errorf("jugs: a capacity must be at least 1, not %d", c)
	}
	return fmt.Errorf("jugs: a capacity must be at most 10^18, not %d", c)
}

// Jugs returns the number of jugs.
func (p *Puzzle) Jugs() int { return p.n }

// Capacities returns the state in which every jug is full.
func (p *Puzzle) Capacities() State { return p.caps }

// Capacity returns the capacity of jug x, from 1 to Jugs.
func (p *Puzzle) Capacity(x int) int64 { return p.caps[x-1] }

// Size returns the largest capacity.
func (p *Puzzle) Size() int64 {
	var size int64
	for _, c := range p.caps[:p.n] {
		size = max(size, c)
	}
	return size
}

// Start returns what the jugs hold before the first move.
func (p *Puzzle) Start() State { return p.start }

// Water returns the total at the start. In a closed puzzle it never changes.
func (p *Puzzle) Water() int64 { return p.water }

// Tap reports whether jugs may be filled and emptied.
func (p *Puzzle) Tap() bool { return p.tap }

// Goal returns the goal.
func (p *Puzzle) Goal() Goal { return p.goal }

// Spec returns a description from which [New] makes the same puzzle.
func (p *Puzzle) Spec() Spec {
	caps, start := p.caps, p.start
	s := Spec{Jugs: caps[:p.n], Start: start[:p.n], Supply: Closed, Goal: p.goal}
	if p.tap {
		s.Supply = Tap
	}
	return s
}

// Format returns the amounts in s as people write them: "3, 2, 3".
func (p *Puzzle) Format(s State) string { return join(s[:p.n], ", ") }

func join(amounts []int64, sep string) string {
	var b []byte
	for i, v := range amounts {
		if i > 0 {
			b = append(b, sep...)
		}
		b = strconv.AppendInt(b, v, 10)
	}
	return string(b)
}
