package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/jug"
)

// A faulty solver is euclid, with something done to each result.
type faulty struct {
	euclid.Solver
	name  string
	spoil func(*algorithms.Result)
}

func (f faulty) Name() string { return f.name }

func (f faulty) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r, err := f.Solver.Count(ctx, p, l)
	f.spoil(&r)
	return r, err
}

func (f faulty) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r, err := f.Solver.Solve(ctx, p, l)
	f.spoil(&r)
	return r, err
}

// A slowed solver does some of its puzzles again: extra more in every hundred.
type slowed struct {
	algorithms.Solver
	extra int
	calls *int
}

func (s slowed) Describe() algorithms.Description { return catalog.Describe(s.Solver) }

// again spreads its picks evenly. Its period is a prime, so over many passes it
// picks every puzzle alike.
func (s slowed) again() int {
	const period, stride = 1009, 389
	*s.calls++
	return (s.extra*period/100 + *s.calls*stride%period) / period
}

func (s slowed) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	for range s.again() {
		_, _ = s.Solver.Count(ctx, p, l)
	}
	return s.Solver.Count(ctx, p, l)
}

func (s slowed) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	for range s.again() {
		if r, _ := s.Solver.Solve(ctx, p, l); r.Plan != nil {
			scratch = r.Plan.AppendTo(scratch[:0])
		}
	}
	return s.Solver.Solve(ctx, p, l)
}

var scratch []jug.Move

// slowedSolvers wraps every solver alike, and has those that $SLOW lists do
// extra more work in every hundred.
func slowedSolvers(extra int) catalog.Solvers {
	solvers := catalog.All()
	for i, s := range solvers {
		wrapped := slowed{s, 0, new(int)}
		if slices.Contains(strings.Split(os.Getenv("SLOW"), ","), s.Name()) {
			wrapped.extra = extra
		}
		solvers[i] = wrapped
	}
	return solvers
}

// A copied solver is bfs under another name, with nothing more to say of itself.
type copied struct {
	algorithms.Solver
	name string
}

func (c copied) Name() string { return c.name }

// A memo solver is bfs with a map of its past counts.
type memo struct {
	bfs.Solver
	known map[jug.Puzzle]algorithms.Result
}

func (memo) Name() string { return "memo" }

func (m memo) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (r algorithms.Result, err error) {
	r, known := m.known[p]
	if !known {
		r, err = m.Solver.Count(ctx, p, l)
		m.known[p] = r
	}
	return r, err
}

// later returns a fault that waits until calls are being repeated.
func later(fault func(*algorithms.Result)) func(*algorithms.Result) {
	const checkedCalls = 1000 // more than the check before timing makes
	calls := 0
	return func(r *algorithms.Result) {
		calls++
		if calls > checkedCalls {
			fault(r)
		}
	}
}

// faultySolvers returns one solver for each fault.
func faultySolvers() []algorithms.Solver {
	var hoard [][]byte
	hang := func(*algorithms.Result) { time.Sleep(time.Hour) }
	boom := func(*algorithms.Result) { panic("boom") }
	lie := func(r *algorithms.Result) { r.Moves++ }
	eat := func(*algorithms.Result) {
		for range 1000 {
			hoard = append(hoard, bytes.Repeat([]byte{1}, 1<<20))
		}
	}
	return []algorithms.Solver{
		memo{known: map[jug.Puzzle]algorithms.Result{}},
		faulty{name: "hang", spoil: hang}, faulty{name: "hang-later", spoil: later(hang)},
		faulty{name: "panic", spoil: boom}, faulty{name: "panic-later", spoil: later(boom)},
		faulty{name: "eat", spoil: eat}, faulty{name: "eat-later", spoil: later(eat)},
		faulty{name: "lie", spoil: lie}, faulty{name: "lie-later", spoil: later(lie)},
		faulty{name: "quit", spoil: func(*algorithms.Result) { os.Exit(0) }},
		faulty{name: "chatty", spoil: func(*algorithms.Result) { fmt.Println(`{"failure":{}}`) }},
		faulty{name: "nap", spoil: func(*algorithms.Result) { time.Sleep(20 * time.Millisecond) }},
		faulty{name: "bad-plan", spoil: func(r *algorithms.Result) {
			if r.Plan != nil {
				r.Plan = jug.Moves(append(r.Plan.AppendTo(nil)[1:], jug.Pour(1, 2)))
			}
		}},
	}
}
