// Package unwind finds a valid plan, with a tap, to any state that can be reached from
// empty jugs. From another start, its plan first empties the jugs. It visits no states, so
// the size of the jugs hardly matters.
//
// # The idea
//
// It takes the goal apart until every jug is empty, and the plan is those moves read
// backward. A fill of an empty jug, an empty of a full one, and a pour out of a full jug
// or into an empty one can each be undone by one move, so it uses no others.
//
// First it empties the full jugs. Then, for each partly full jug in turn, it writes the
// amount as its cheapest combination of the capacities, and works that off two jugs at a
// time: it empties a jug once for each jugful that the combination adds, and fills a jug
// once for each that it takes away. That leaves nothing.
//
// A jug that is needed may hold other water. That water is poured into an empty jug, which
// is emptied until the rest fits. This changes the amount, but it stays a multiple of the
// gcd of the capacities, and its combination is found only when its turn comes. There is
// always an empty jug, since a goal that can be reached has one that is empty or full.
//
// # The cost
//
// A count takes one closest vector for each partly full jug, as package lattice finds it.
// A plan is a few legs for each, and stores no moves.
package unwind

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/jug"
)

// Solver gives valid plans, which may be longer than the shortest. If one would have 2^63
// moves or more, it returns an error that matches [algorithms.ErrUnsupported].
type Solver struct{}

const name = "unwind"

// Name implements [algorithms.Solver].
func (Solver) Name() string { return name }

// Describe implements [algorithms.Describer].
func (Solver) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "takes the goal apart, no search", Handles: "tap, any state",
		Time: algorithms.Logarithmic, Memory: algorithms.Constant,
	}
}

// Supports implements [algorithms.Solver]. It takes three jugs or more with a tap, from any
// start to a state. It leaves out only the states that cannot be reached without the starting
// water, and there are none unless the capacities have a common factor.
func (Solver) Supports(p jug.Puzzle) algorithms.Guarantee {
	if p.Goal().Kind() != jug.StateGoal || p.Jugs() < 3 || !p.Tap() || needsStartingWater(&p) {
		return algorithms.Unsupported
	}
	return algorithms.Valid
}

// needsStartingWater reports whether the goal is some moves away, and would be out of reach
// once the jugs were emptied.
func needsStartingWater(p *jug.Puzzle) bool {
	caps, goal := p.Capacities(), p.Goal().State()
	if p.Start() == goal || algorithms.Impossible(*p) {
		return false
	}
	step := number.GCD(caps[:]...)
	return slices.ContainsFunc(goal[:], func(amount int64) bool { return amount%step != 0 })
}

// Count implements [algorithms.Solver].
func (s Solver) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r, err := s.Solve(ctx, p, l)
	r.Plan = nil
	return r, err
}

// Solve implements [algorithms.Solver].
func (s Solver) Solve(ctx context.Context, p jug.Puzzle, _ algorithms.Limits) (algorithms.Result, error) {
	if s.Supports(p) == algorithms.Unsupported {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	if algorithms.Impossible(p) {
		return algorithms.Result{Solver: name}, nil
	}
	if p.Start() == p.Goal().State() {
		return algorithms.Result{Solver: name, Solvable: true, Plan: jug.Moves{}}, nil
	}
	var lattice combo.Bound
	if err := lattice.Init(&p); err != nil {
		return algorithms.Result{}, err
	}
	u := unwinding{plan: &plan{caps: p.Capacities(), start: p.Start()}, jugs: p.Jugs(), held: p.Goal().State()}
	for i, c := range u.caps[:u.jugs] {
		if u.start[i] > 0 {
			u.moves++ // The plan begins by emptying it.
		}
		if u.held[i] == c {
			u.held[i] = 0
			u.add(leg{i, i, 1})
		}
	}
	for u.held != (jug.State{}) {
		at := slices.Index(u.held[:], slices.Max(u.held[:])) // The most water is the hardest to move aside.
		jugfuls, cost, err := lattice.Cheapest(ctx, combo.Part{Amount: u.held[at], Own: 1 << at})
		if err != nil {
			return algorithms.Result{}, err
		}
		if cost >= combo.TooCostly {
			return algorithms.Result{}, combo.ErrOverflow
		}
		u.workOff(at, jugfuls)
	}
	if u.overflow {
		return algorithms.Result{}, combo.ErrOverflow
	}
	return algorithms.Result{Solver: name, Solvable: true, Moves: u.moves, Plan: u.plan}, nil
}

// An unwinding is a goal that is being taken apart. Jugs count from 0, and between legs
// none is full.
type unwinding struct {
	*plan
	jugs     int
	held     jug.State
	overflow bool
}

func (u *unwinding) add(l leg) {
	u.overflow = u.overflow || l.moves > math.MaxInt64-u.moves
	u.legs, u.moves = append(u.legs, l), u.moves+l.moves
}

// workOff removes the water of one jug, which is that combination of jugfuls.
func (u *unwinding) workOff(at int, jugfuls combo.Combination) {
	for u.held[at] > 0 {
		// The water is more than nothing and less than its jug, so some other jug has
		// jugfuls of the opposite sign. An empty one is best.
		other := -1
		for i, x := range jugfuls[:u.jugs] {
			if x != 0 && (x > 0) != (jugfuls[at] > 0) && (other < 0 || u.held[i] < u.held[other]) {
				other = i
			}
		}
		if u.held[other] > 0 {
			u.cycle(other, u.largestEmpty(), 0, u.held[other]) // as many empties as it takes
		}
		giver, taker := at, other
		if jugfuls[at] > 0 {
			giver, taker = other, at
		}
		fills, empties := u.cycle(giver, taker, -jugfuls[giver], jugfuls[taker])
		jugfuls[giver] += fills
		jugfuls[taker] -= empties
		if u.held[at] == 0 {
			at = other
		}
	}
}

func (u *unwinding) largestEmpty() int {
	largest := -1
	for i, c := range u.caps[:u.jugs] {
		if u.held[i] == 0 && (largest < 0 || c > u.caps[largest]) {
			largest = i
		}
	}
	return largest
}

// cycle pours one jug into another, of which only one holds water. It fills the giver when
// that runs dry and empties the taker when that is full, and stops when it would have to
// fill too often, or has emptied often enough. It returns how often it did each.
//
// No part of a cheapest combination adds up to nothing, so the two jugs are never both empty
// before the end. Each fill and each empty is therefore followed by one pour.
func (u *unwinding) cycle(giver, taker int, mostFills, mostEmpties int64) (fills, empties int64) {
	water, give, take := u.held[giver]+u.held[taker], u.caps[giver], u.caps[taker]
	var moves int64
	if u.held[giver] > 0 {
		moves++ // It begins with a pour.
	}
	empties = min(mostEmpties, combo.Quotient(mostFills, give, water, take))
	fills = mostFills
	if empties == mostEmpties {
		fills = combo.Quotient(empties, take, give-1-water, give) // just enough
	}
	// The products may wrap round, but the result is less than one of the jugs.
	water += fills*give - empties*take
	u.held[giver], u.held[taker] = 0, water
	if empties == mostEmpties || water == 0 {
		u.held[giver], u.held[taker] = water, 0
		moves-- // No pour follows the last empty.
	}
	u.add(leg{taker, giver, moves + 2*(fills+empties)})
	return fills, empties
}

// A leg is a cycle read backward: so many moves, each of which fills the source if that is
// empty, or else empties the sink if that is full, or else pours the source into the sink.
type leg struct {
	source, sink int
	moves        int64
}

// A plan empties each jug that starts with water, and then follows its legs from the last
// to the first.
type plan struct {
	legs        []leg
	caps, start jug.State
	moves       int64
}

// Len implements [jug.Plan].
func (p *plan) Len() int64 { return p.moves }

// All implements [jug.Plan].
func (p *plan) All() iter.Seq[jug.Move] {
	return func(yield func(jug.Move) bool) {
		for i, amount := range p.start {
			if amount > 0 && !yield(jug.Empty(i+1)) {
				return
			}
		}
		var held jug.State
		for _, l := range slices.Backward(p.legs) {
			for range l.moves {
				m := jug.Pour(l.source+1, l.sink+1)
				switch room := p.caps[l.sink] - held[l.sink]; {
				case held[l.source] == 0:
					m, held[l.source] = jug.Fill(l.source+1), p.caps[l.source]
				case room == 0:
					m, held[l.sink] = jug.Empty(l.sink+1), 0
				default:
					poured := min(held[l.source], room)
					held[l.source], held[l.sink] = held[l.source]-poured, held[l.sink]+poured
				}
				if !yield(m) {
					return
				}
			}
		}
	}
}

// AppendTo implements [jug.Plan].
func (p *plan) AppendTo(dst []jug.Move) []jug.Move {
	return slices.AppendSeq(slices.Grow(dst, int(p.moves)), p.All())
}
