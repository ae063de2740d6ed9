// Package mysearch shows a textbook search, with a map and a queue, as a solver of your
// own. It uses only the public packages, so it works as it is in another module.
//
// A search must keep to its memory limit, and Go does not say what a map has allocated.
// So the search charges a fixed price for each state, which is sure to be enough.
package mysearch

import (
	"context"
	"slices"
	"unsafe"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/jug"
)

// Solver is breadth-first search. It handles every puzzle.
type Solver struct{}

// Name implements [algorithms.Solver].
func (Solver) Name() string { return "my-search" }

// Supports implements [algorithms.Solver]. The search leaves the goal to Puzzle.Met, so
// it handles every kind. A depth-first or greedy search would return algorithms.Valid.
func (Solver) Supports(jug.Puzzle) algorithms.Guarantee { return algorithms.Shortest }

// A node is a state that the search has found, and the last step on the way to it.
type node struct {
	state  jug.State
	parent int // its place in the queue
	move   jug.Move
}

const (
	// growthFactor is how many times its contents a map or a slice can allocate as it grows,
	// with its spare room and the smaller copies that it leaves behind. A map takes up to about
	// 5 times, since it doubles when it is 7/8 full. A large slice takes up to about 7 times,
	// since it grows by a quarter.
	growthFactor = 8
	// bytesPerState is the price of a state: its entry in the map, its node in the queue,
	// and a move of the plan. If you store more for each state, add its size here.
	bytesPerState = growthFactor * int64(unsafe.Sizeof(jug.State{})+unsafe.Sizeof(true)+unsafe.Sizeof(node{})+unsafe.Sizeof(jug.Move(0)))
	// pollEvery is the number of states between looks at the context.
	pollEvery = 256
)

// Count implements [algorithms.Solver]. The search is the same as for a plan.
func (s Solver) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r, err := s.Solve(ctx, p, l)
	r.Plan = nil
	return r, err
}

// Solve implements [algorithms.Solver].
func (s Solver) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	r := algorithms.Result{Solver: s.Name()}
	mostStates := l.Bytes() / bytesPerState
	seen := map[jug.State]bool{p.Start(): true}
	queue := []node{{state: p.Start()}} // A node stays after its turn, since a plan may pass through it.
	for head := 0; head < len(queue); head++ {
		if p.Met(&queue[head].state) {
			plan := planTo(queue, head)
			r.Solvable, r.Plan, r.Moves = true, plan, plan.Len()
			return r, nil
		}
		if head%pollEvery == 0 && ctx.Err() != nil {
			return algorithms.Result{}, ctx.Err()
		}
		r.States++
		for move, next := range p.LegalMoves(queue[head].state) {
			if seen[next] {
				continue
			}
			if int64(len(queue)) >= mostStates { // Ask before the state is stored, and not after.
				return algorithms.Result{}, &algorithms.MemoryError{Limit: l.Bytes()}
			}
			seen[next] = true
			queue = append(queue, node{state: next, parent: head, move: move})
		}
	}
	return r, nil // Every state was seen, so there is no plan.
}

// planTo returns the moves from the start, which is first in the queue, to another node.
func planTo(queue []node, end int) jug.Moves {
	plan := jug.Moves{}
	for at := end; at > 0; at = queue[at].parent {
		plan = append(plan, queue[at].move)
	}
	slices.Reverse(plan)
	return plan
}
