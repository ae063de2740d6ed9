package bfs

import (
	"context"
	"slices"
	"unsafe"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

// Map keeps the states seen in a Go map keyed by the amounts, neither packed
// nor sized ahead. It is the baseline that most published solutions use. Its
// memory follows the states reached and not the capacities, so it also finds
// short plans among huge jugs.
type Map struct{}

// Name implements [algorithms.Solver].
func (Map) Name() string { return "bfs-map" }

// Describe implements [algorithms.Describer].
func (Map) Describe() algorithms.Description {
	return algorithms.Description{
		Strategy: "bfs with a map of the amounts seen", Handles: "all",
		Time: algorithms.Faces, Memory: algorithms.Faces,
	}
}

// Supports implements [algorithms.Solver].
func (Map) Supports(p jug.Puzzle) algorithms.Guarantee { return space.Supports(&p) }

// Count implements [algorithms.Solver].
func (Map) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return (&mapSearch{ctx: ctx, puzzle: p, meter: meter.New(ctx, l)}).run()
}

// Solve implements [algorithms.Solver].
func (Map) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return (&mapSearch{ctx: ctx, puzzle: p, meter: meter.New(ctx, l), plan: true}).run()
}

type mapSearch struct {
	ctx    context.Context
	puzzle jug.Puzzle
	meter  meter.Meter
	plan   bool
	// report, if it is set, gets each state before that is expanded. The search then
	// ignores the goal, and ends when report returns false.
	report func(Reached) bool
}

// A link is a state and a move that leads to it or from it.
type link[K comparable] struct {
	state K
	move  jug.Move
}

// A graph is a puzzle with states of type K.
type graph[K comparable] interface {
	key(jug.State) K
	state(K, *jug.State)
	successors(K, []link[K]) []link[K]
}

// run picks a key with no more amounts than the puzzle needs.
func (s *mapSearch) run() (algorithms.Result, error) {
	p := &s.puzzle
	if space.Supports(p) == algorithms.Unsupported {
		return algorithms.Result{}, algorithms.ErrUnsupported
	}
	if classic.Is(p) {
		return searchMap(s, newTwoJugs(p))
	}
	switch p.Jugs() {
	case 2:
		return searchMap(s, manyJugs[[2]int64]{p})
	case 3:
		return searchMap(s, manyJugs[[3]int64]{p})
	case 4:
		return searchMap(s, manyJugs[[4]int64]{p})
	case 5:
		return searchMap(s, manyJugs[[5]int64]{p})
	case 6:
		return searchMap(s, manyJugs[[6]int64]{p})
	case 7:
		return searchMap(s, manyJugs[[7]int64]{p})
	case 8:
		return searchMap(s, manyJugs[[8]int64]{p})
	}
	return algorithms.Result{}, algorithms.ErrUnsupported
}

// searchMap keeps a parent for each state only if a plan is wanted.
func searchMap[K comparable](s *mapSearch, g graph[K]) (algorithms.Result, error) {
	if !s.plan {
		r, _, err := explore(s, g, map[K]bool{}, func(link[K]) bool { return true })
		return r, err
	}
	parents := map[K]link[K]{}
	r, last, err := explore(s, g, parents, func(l link[K]) link[K] { return l })
	if !r.Solvable {
		return r, err
	}
	path, err := meter.Grow(&s.meter, jug.Moves(nil), int(r.Moves))
	if err != nil {
		return algorithms.Result{}, err
	}
	for range r.Moves {
		parent := parents[last]
		path, last = append(path, parent.move), parent.state
	}
	slices.Reverse(path)
	r.Plan = jug.Moves(path)
	return r, nil
}

// entryBytes returns the most that one entry makes a map allocate. A map
// doubles at 7/8 full and leaves as much again behind, so that is 32/7 of a
// slot and its control byte, before the allocator rounds it up.
func entryBytes(slot uintptr) int64 { return int64(slot+1) * 11 / 2 }

// explore is the search. It returns the state that meets the goal as last.
func explore[K comparable, V bool | link[K]](
	s *mapSearch, g graph[K], seen map[K]V, value func(link[K]) V,
) (r algorithms.Result, last K, err error) {
	var slot struct {
		key   K
		value V
	}
	entry := entryBytes(unsafe.Sizeof(slot))

	state, visit := s.puzzle.Start(), algorithms.Trace(s.ctx)
	r = algorithms.Result{Solver: Map{}.Name(), Solvable: s.report == nil && s.puzzle.Met(&state)}
	level := []K{g.key(state)}
	seen[level[0]] = value(link[K]{})
	var next []K
	var links []link[K]
	for ; !r.Solvable && len(level) > 0; level, next = next, level[:0] {
		r.Moves++
		for _, from := range level {
			r.States++
			if s.report != nil {
				g.state(from, &state)
				if !s.report(Reached{state, r.Moves - 1}) {
					return r, last, nil
				}
			} else if visit != nil {
				g.state(from, &state)
				visit(state)
			}
			links = g.successors(from, links[:0])
			next, err = meter.Grow(&s.meter, next, len(links))
			if err != nil {
				return algorithms.Result{}, last, err
			}
			for _, to := range links {
				if _, ok := seen[to.state]; ok {
					continue
				}
				if err := s.meter.Charge(entry); err != nil {
					return algorithms.Result{}, last, err
				}
				seen[to.state] = value(link[K]{from, to.move})
				g.state(to.state, &state)
				if s.puzzle.Met(&state) && s.report == nil {
					r.Solvable = true
					return r, to.state, nil
				}
				next = append(next, to.state)
			}
			if err := s.meter.Work(len(links)); err != nil {
				return algorithms.Result{}, last, err
			}
		}
	}
	r.Moves = 0
	return r, last, nil
}
