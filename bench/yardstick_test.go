package bench_test

import (
	"context"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/traverse"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// yardstick runs f on the puzzles of the speed targets and their plans.
func yardstick(b *testing.B, kinds []workload.Kind, f func(*testing.B, []jug.Puzzle, []jug.Moves)) {
	for _, kind := range kinds {
		set := workload.Set{Kind: kind, Shape: workload.Longest, Size: workload.LargestSearched}
		b.Run(set.Name(), func(b *testing.B) {
			puzzles, err := set.Puzzles(workload.DefaultSeed)
			if err != nil {
				b.Fatal(err)
			}
			var plans []jug.Moves
			for _, p := range puzzles {
				r, err := billiard.Solver{}.Solve(context.Background(), p, algorithms.Limits{})
				if err != nil {
					b.Fatal(err)
				}
				plans = append(plans, r.Plan.AppendTo(nil))
			}
			f(b, puzzles, plans)
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(puzzles)), "ns/op")
		})
	}
}

// BenchmarkCopy is the floor for writing a plan: a copy of as many moves, from
// one reused buffer to another.
func BenchmarkCopy(b *testing.B) {
	tuning.Only(b)
	yardstick(b, append(workload.Problems(), workload.Three), func(b *testing.B, _ []jug.Puzzle, plans []jug.Moves) {
		source := slices.MaxFunc(plans, func(x, y jug.Moves) int { return len(x) - len(y) })
		buffer := make(jug.Moves, len(source))
		for b.Loop() {
			for _, plan := range plans {
				copy(buffer, source[:len(plan)])
			}
		}
		if !slices.Equal(buffer, source) {
			b.Fatal("the copy differs")
		}
	})
}

// BenchmarkGonum is the count by gonum's breadth-first search.
func BenchmarkGonum(b *testing.B) {
	tuning.Only(b)
	yardstick(b, workload.Problems(), func(b *testing.B, puzzles []jug.Puzzle, plans []jug.Moves) {
		pass := func() {
			for i, p := range puzzles {
				if got := gonumCount(p); got != plans[i].Len() {
					b.Fatalf("%v: got %d moves, want %d", p, got, plans[i].Len())
				}
			}
		}
		for b.Loop() {
			pass()
		}
		tuning.ReportMemory(b, len(puzzles), pass)
	})
}

// jugGraph is a classic puzzle as an implicit graph. Jugs a and b, counted
// from 0, are the two small ones, and a node's ID packs their amounts.
type jugGraph struct {
	a, b       int
	capA, capB int64
}

func (g jugGraph) From(id int64) graph.Nodes {
	a, b := id>>32, id&(1<<32-1)
	intoB, intoA := min(a, g.capB-b), min(b, g.capA-a)
	nodes := make([]graph.Node, 0, 4)
	for _, s := range [6][2]int64{{g.capA, b}, {a, g.capB}, {0, b}, {a, 0}, {a - intoB, b + intoB}, {a + intoA, b - intoA}} {
		if next := s[0]<<32 | s[1]; next != id {
			nodes = append(nodes, simple.Node(next))
		}
	}
	return iterator.NewOrderedNodes(nodes)
}

func (jugGraph) Edge(from, to int64) graph.Edge {
	return simple.Edge{F: simple.Node(from), T: simple.Node(to)}
}

func gonumCount(p jug.Puzzle) int64 {
	g, state, large := jugGraph{a: 0, b: 1}, p.Start(), 2
	if state[0] > 0 {
		g.a, large = 2, 0
	}
	g.capA, g.capB = p.Capacity(g.a+1), p.Capacity(g.b+1)
	moves := int64(naive.NoPlan)
	new(traverse.BreadthFirst).Walk(g, simple.Node(0), func(n graph.Node, depth int) bool {
		state[g.a], state[g.b] = n.ID()>>32, n.ID()&(1<<32-1)
		if !p.Tap() {
			state[large] = p.Water() - state[g.a] - state[g.b]
		}
		if p.Met(&state) {
			moves = int64(depth)
		}
		return moves != naive.NoPlan
	})
	return moves
}
