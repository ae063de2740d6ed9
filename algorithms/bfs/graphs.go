package bfs

import "github.com/jugbench/jugbench/jug"

// pair is the key of a classic puzzle. A third jug holds the rest.
type pair struct{ a, b int64 }

type twoJugs struct {
	caps    pair
	a, b, c int // jug numbers; c is the large jug, or 0 for the tap
}

func newTwoJugs(p *jug.Puzzle) *twoJugs {
	g := &twoJugs{a: 1, b: 2}
	switch start := p.Start(); {
	case start[0] > 0:
		g.a, g.c = 3, 1
	case start[1] > 0:
		g.b, g.c = 3, 2
	case start[2] > 0:
		g.c = 3
	}
	g.caps = pair{p.Capacity(g.a), p.Capacity(g.b)}
	return g
}

func (g *twoJugs) key(s jug.State) pair { return pair{s[g.a-1], s[g.b-1]} }

func (g *twoJugs) state(k pair, s *jug.State) {
	s[g.a-1], s[g.b-1] = k.a, k.b
	if g.c > 0 {
		s[g.c-1] = g.caps.a + g.caps.b - k.a - k.b
	}
}

func (g *twoJugs) successors(k pair, out []link[pair]) []link[pair] {
	try := func(a, b int64, from, to int) {
		if next := (pair{a, b}); next != k {
			out = append(out, link[pair]{next, jug.Pour(from, to)})
		}
	}
	intoB, intoA := min(k.a, g.caps.b-k.b), min(k.b, g.caps.a-k.a)
	try(g.caps.a, k.b, g.c, g.a)
	try(k.a, g.caps.b, g.c, g.b)
	try(0, k.b, g.a, g.c)
	try(k.a, 0, g.b, g.c)
	try(k.a-intoB, k.b+intoB, g.a, g.b)
	try(k.a+intoA, k.b-intoA, g.b, g.a)
	return out
}

type amounts interface {
	[2]int64 | [3]int64 | [4]int64 | [5]int64 | [6]int64 | [7]int64 | [8]int64
}

type manyJugs[K amounts] struct{ puzzle *jug.Puzzle }

func (manyJugs[K]) key(s jug.State) (k K) {
	for i := range len(k) {
		k[i] = s[i]
	}
	return k
}

func (manyJugs[K]) state(k K, s *jug.State) {
	for i := range len(k) {
		s[i] = k[i]
	}
}

func (g manyJugs[K]) successors(k K, out []link[K]) []link[K] {
	for i := range len(k) {
		for j := range len(k) {
			if poured := min(k[i], g.puzzle.Capacity(j+1)-k[j]); i != j && poured > 0 {
				out = append(out, link[K]{k, jug.Pour(i+1, j+1)})
				next := &out[len(out)-1].state
				(*next)[i] -= poured
				(*next)[j] += poured
			}
		}
		if full := g.puzzle.Capacity(i + 1); g.puzzle.Tap() && k[i] < full {
			out = append(out, link[K]{k, jug.Fill(i + 1)})
			out[len(out)-1].state[i] = full
		}
		if g.puzzle.Tap() && k[i] > 0 {
			out = append(out, link[K]{k, jug.Empty(i + 1)})
			out[len(out)-1].state[i] = 0
		}
	}
	return out
}
