package cli

import (
	"bytes"
	"context"
	"os"
	"time"

	"github.com/jugbench/jugbench/algorithms"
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

// A slowed solver does half of its puzzles twice, and so takes 1.5× the time.
type slowed struct {
	algorithms.Solver
	calls *int
}

// twice picks every other call, and the other half of them in the next pass
// over an even number of puzzles.
func (s slowed) twice() bool {
	*s.calls++
	return *s.calls%67%2 == 0
}

func (s slowed) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	if s.twice() {
		_, _ = s.Solver.Count(ctx, p, l)
	}
	return s.Solver.Count(ctx, p, l)
}

func (s slowed) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	if s.twice() {
		if r, _ := s.Solver.Solve(ctx, p, l); r.Plan != nil {
			scratch = r.Plan.AppendTo(scratch[:0])
		}
	}
	return s.Solver.Solve(ctx, p, l)
}

var scratch []jug.Move

// faultySolvers adds one solver for each fault, and slows the one that $SLOW names.
func faultySolvers(solvers catalog.Solvers) catalog.Solvers {
	for i, s := range solvers {
		if s.Name() == os.Getenv("SLOW") {
			solvers[i] = slowed{s, new(int)}
		}
	}
	var hoard [][]byte
	return append(solvers,
		faulty{name: "hang", spoil: func(*algorithms.Result) { time.Sleep(time.Hour) }},
		faulty{name: "panic", spoil: func(*algorithms.Result) { panic("boom") }},
		faulty{name: "quit", spoil: func(*algorithms.Result) { os.Exit(0) }},
		faulty{name: "eat", spoil: func(*algorithms.Result) {
			for range 1000 {
				hoard = append(hoard, bytes.Repeat([]byte{1}, 1<<20))
			}
		}},
		faulty{name: "lie", spoil: func(r *algorithms.Result) { r.Moves++ }},
		faulty{name: "bad-plan", spoil: func(r *algorithms.Result) {
			if r.Plan != nil {
				r.Plan = jug.Moves(append(r.Plan.AppendTo(nil)[1:], jug.Pour(1, 2)))
			}
		}},
	)
}
