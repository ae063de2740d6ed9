package algorithms

import (
	"fmt"
	"math/bits"

	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/jug"
)

// Impossible reports whether a check that needs no search rules out the goal.
// With a tap the check is exact: if it returns false, there is a plan. A closed puzzle
// may pass it and still have none.
func Impossible(p jug.Puzzle) bool { return findObstacle(&p) != noObstacle }

// Explain says in words why a puzzle that has no plan has none.
func Explain(p jug.Puzzle) string {
	switch findObstacle(&p) {
	case tooMuch:
		return fmt.Sprintf("the goal, %v, is more than fits in jugs of %s", p.Goal(), p.Format(p.Capacities()))
	case wrongTotal:
		return fmt.Sprintf("the jugs always hold %d in all, which rules out %v", p.Water(), p.Goal())
	case oddTotal:
		return fmt.Sprintf("the jugs hold %d in all, which is odd and has no halves", p.Water())
	case offGrid:
		caps, start := p.Capacities(), p.Start()
		list := p.Format(caps)
		for i, v := range start {
			if v != 0 && v != caps[i] {
				list += fmt.Sprintf(", %d", v)
			}
		}
		return fmt.Sprintf("every amount is a multiple of gcd(%s) = %d", list, unit(&p, step(&p)))
	case offSums:
		return fmt.Sprintf("every amount is a multiple of gcd(%s) = %d plus the water that some of the jugs start with, which rules out %v",
			p.Format(p.Capacities()), step(&p), p.Goal())
	case offDeal:
		return fmt.Sprintf("a move can join or drop the remainders modulo gcd(%s) = %d but never split one, and those of the start cannot make %v",
			p.Format(p.Capacities()), step(&p), p.Goal())
	case inside:
		return "after any move some jug is empty or full, and in the goal state none is"
	}
	return fmt.Sprintf("no sequence of moves gives %v", p.Goal())
}

type obstacle uint8

const (
	noObstacle obstacle = iota
	tooMuch
	wrongTotal
	oddTotal
	offGrid
	offSums
	offDeal
	inside
)

func findObstacle(p *jug.Puzzle) obstacle {
	if start := p.Start(); p.Jugs() == 0 || p.Met(&start) {
		return noObstacle
	}
	switch g := p.Goal(); g.Kind() {
	case jug.AmountGoal:
		return amountObstacle(p, g.Amount(), p.Size())
	case jug.AmountInGoal:
		return amountObstacle(p, g.Amount(), p.Capacity(g.Jug()))
	case jug.StateGoal:
		return stateObstacle(p, g.State())
	case jug.TotalGoal:
		return amountObstacle(p, g.Amount(), p.Capacities().Total())
	case jug.HalvesGoal:
		return halvesObstacle(p)
	}
	return noObstacle
}

func halvesObstacle(p *jug.Puzzle) obstacle {
	roomy := 0
	for _, c := range p.Capacities() {
		if 2*c >= p.Water() {
			roomy++
		}
	}
	switch {
	case p.Water()%2 != 0:
		return oddTotal
	case p.Water()/2%unit(p, step(p)) != 0:
		return offGrid
	case roomy < 2:
		return tooMuch
	}
	return noObstacle
}

func amountObstacle(p *jug.Puzzle, amount, room int64) obstacle {
	switch {
	case amount > room:
		return tooMuch
	case !p.Tap() && amount > p.Water():
		return wrongTotal
	}
	return sumObstacle(p, amount)
}

func stateObstacle(p *jug.Puzzle, s jug.State) obstacle {
	onFace := false
	for i, v := range s[:p.Jugs()] {
		if v > p.Capacity(i+1) {
			return tooMuch
		}
		onFace = onFace || v == 0 || v == p.Capacity(i+1)
	}
	if !p.Tap() && s.Total() != p.Water() {
		return wrongTotal
	}
	found := sumObstacle(p, s[:p.Jugs()]...)
	switch {
	case found != offGrid && !onFace:
		return inside
	case found == noObstacle && !canDeal(p, &s):
		return offDeal
	}
	return found
}

// canDeal reports whether the starting amounts can be dealt out to the jugs, each
// to one jug or to none, so that every jug is right modulo the gcd of the capacities.
// With a tap, a state that passes this and has an empty or full jug can be reached.
func canDeal(p *jug.Puzzle, goal *jug.State) bool {
	step, start, sets := step(p), p.Start(), 1<<p.Jugs()
	if step == 1 {
		return true
	}
	// served[set] is the most jugs, from the first on, that a set of the amounts can serve,
	// and left[set] is what the set leaves modulo step.
	var served [1 << jug.MaxJugs]int
	var left [1 << jug.MaxJugs]int64
	for set := range sets {
		if set > 0 {
			left[set] = (left[set&(set-1)] + start[bits.TrailingZeros(uint(set))]) % step
		}
		for part := set; part > 0; part = (part - 1) & set {
			next := served[set&^part]
			if next < p.Jugs() && left[part] == goal[next]%step {
				next++
			}
			served[set] = max(served[set], next)
		}
		for served[set] < p.Jugs() && goal[served[set]]%step == 0 { // This jug needs none.
			served[set]++
		}
	}
	return served[sets-1] == p.Jugs()
}

// sumObstacle looks for an amount that no jug can come to hold. Modulo the gcd of the
// capacities, a move only joins the water of two jugs or throws some away. With a tap
// there is no other obstacle to an amount that fits: see package lattice.
func sumObstacle(p *jug.Puzzle, amounts ...int64) obstacle {
	step := step(p)
	if step == 1 {
		return noObstacle
	}
	unit := unit(p, step)
	for _, v := range amounts {
		if v%unit != 0 {
			return offGrid
		}
	}
	start := p.Start()
	for _, v := range amounts {
		if !someSum(v, step, start[:p.Jugs()]) {
			return offSums
		}
	}
	return noObstacle
}

// someSum reports whether some of the parts add up to v, modulo step.
func someSum(v, step int64, parts []int64) bool {
	if len(parts) == 0 {
		return v%step == 0
	}
	return someSum(v, step, parts[1:]) || someSum(v-parts[0], step, parts[1:])
}

// step returns the gcd of the capacities.
func step(p *jug.Puzzle) int64 {
	caps := p.Capacities()
	return number.GCD(caps[:]...)
}

// unit returns the gcd of the step and the start. A move adds and subtracts such
// numbers, so every amount stays a multiple of it.
func unit(p *jug.Puzzle, step int64) int64 {
	start := p.Start()
	return number.GCD(step, number.GCD(start[:]...))
}
