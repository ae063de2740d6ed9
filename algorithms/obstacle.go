package algorithms

import (
	"fmt"

	"github.com/jugbench/jugbench/jug"
)

// Impossible reports whether a check that needs no search rules out the goal.
// If it returns false, there may still be no plan.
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
		return fmt.Sprintf("every amount is a multiple of gcd(%s) = %d", list, unit(&p))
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
	}
	roomy := 0
	for _, c := range p.Capacities() {
		if 2*c >= p.Water() {
			roomy++
		}
	}
	switch {
	case p.Water()%2 != 0:
		return oddTotal
	case p.Water()/2%unit(p) != 0:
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
	case amount%unit(p) != 0:
		return offGrid
	}
	return noObstacle
}

func stateObstacle(p *jug.Puzzle, s jug.State) obstacle {
	var total int64
	onGrid, onFace, step := true, false, unit(p)
	for i, v := range s[:p.Jugs()] {
		if v > p.Capacity(i+1) {
			return tooMuch
		}
		total += v
		onGrid = onGrid && v%step == 0
		onFace = onFace || v == 0 || v == p.Capacity(i+1)
	}
	switch {
	case !p.Tap() && total != p.Water():
		return wrongTotal
	case !onGrid:
		return offGrid
	case !onFace:
		return inside
	}
	return noObstacle
}

// unit returns the gcd of the capacities and the start. A move adds and
// subtracts such numbers, so every amount stays a multiple of it.
func unit(p *jug.Puzzle) int64 {
	var g int64
	start := p.Start()
	for i := 0; i < p.Jugs() && g != 1; i++ {
		for _, v := range [2]int64{p.Capacity(i + 1), start[i]} {
			for v != 0 {
				g, v = v, g%v
			}
		}
	}
	return g
}
