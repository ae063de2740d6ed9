package gen

import (
	"slices"

	"github.com/jugbench/jugbench/jug"
)

// An answer is a number of moves and the state after them, or -1 for no plan.
// A solution that crashes or never ends gives an answer that nothing accepts.
type answer struct {
	moves int64
	end   jug.State
}

var (
	noPlan  = answer{moves: -1}
	crashed = answer{moves: -2, end: jug.State{-1, -1, -1}}
)

type solution func(*jug.Puzzle) answer

// A search is a contestant's breadth-first search. Each field that is set is a mistake.
type search struct {
	met        func(p *jug.Puzzle, s jug.State) bool
	lacks      func(p *jug.Puzzle, m jug.Move) bool
	key        func(jug.State) jug.State
	skipsStart bool  // it tests the goal only on new states
	stack      bool  // it takes the newest state first
	spills     bool  // a pour always empties its jug
	deepest    int64 // it gives up after so many moves
}

func moves(p *jug.Puzzle) (all []jug.Move) {
	for i := 1; i <= p.Jugs(); i++ {
		if p.Tap() {
			all = append(all, jug.Fill(i), jug.Empty(i))
		}
		for j := 1; j <= p.Jugs(); j++ {
			if i != j {
				all = append(all, jug.Pour(i, j))
			}
		}
	}
	return all
}

func (w search) after(p *jug.Puzzle, s jug.State, m jug.Move) jug.State {
	for i := range p.Jugs() {
		switch m {
		case jug.Fill(i + 1):
			s[i] = p.Capacity(i + 1)
			return s
		case jug.Empty(i + 1):
			s[i] = 0
			return s
		}
	}
	from, to := m.From()-1, m.To()-1
	poured := min(s[from], p.Capacity(to+1)-s[to])
	s[from] -= poured
	s[to] += poured
	if w.spills {
		s[from] = 0
	}
	return s
}

func (w search) solve(p *jug.Puzzle) answer {
	if w.met == nil {
		w.met = func(p *jug.Puzzle, s jug.State) bool { return p.Met(&s) }
	}
	if w.key == nil {
		w.key = func(s jug.State) jug.State { return s }
	}
	known := slices.DeleteFunc(moves(p), func(m jug.Move) bool { return w.lacks != nil && w.lacks(p, m) })
	first := answer{end: p.Start()}
	short := func(s jug.State) [3]int64 { return [3]int64(s[:]) }
	seen := map[[3]int64]bool{short(w.key(first.end)): true}
	for queue := []answer{first}; len(queue) > 0; {
		var a answer
		if w.stack {
			a, queue = queue[len(queue)-1], queue[:len(queue)-1]
		} else {
			a, queue = queue[0], queue[1:]
		}
		if w.met(p, a.end) && (a.moves > 0 || !w.skipsStart) {
			return a
		}
		for _, m := range known {
			next := answer{a.moves + 1, w.after(p, a.end, m)}
			if key := short(w.key(next.end)); !seen[key] && (w.deepest == 0 || next.moves <= w.deepest) {
				seen[key], queue = true, append(queue, next)
			}
		}
	}
	return noPlan
}

var right = search{}.solve

// unless is right, but for the puzzles that it believes to have that answer.
func unless(believes func(*jug.Puzzle) bool, a answer) solution {
	return func(p *jug.Puzzle) answer {
		if believes(p) {
			return a
		}
		return right(p)
	}
}

// trusting follows the pour cycle for ever if its own test lets through a
// puzzle with no plan.
func trusting(hasPlan func(*jug.Puzzle) bool) solution {
	return func(p *jug.Puzzle) answer {
		if !hasPlan(p) {
			return noPlan
		}
		if a := right(p); a != noPlan {
			return a
		}
		return crashed
	}
}

func without(m ...jug.Move) solution {
	return search{lacks: func(_ *jug.Puzzle, move jug.Move) bool { return slices.Contains(m, move) }}.solve
}

func meeting(met func(p *jug.Puzzle, s jug.State) bool) solution { return search{met: met}.solve }

func amount(p *jug.Puzzle) int64  { return p.Goal().Amount() }
func smaller(p *jug.Puzzle) int64 { return min(p.Capacity(1), p.Capacity(2)) }

func gcd(p *jug.Puzzle) int64 {
	a, b := p.Capacity(1), p.Capacity(2)
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
