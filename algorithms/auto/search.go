package auto

import (
	"context"
	"errors"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/astar"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/jug"
)

// An attempt is a solver and its share of the memory. A share of 0 skips it.
type attempt struct {
	solver algorithms.Solver
	memory int64
}

// The shares, in bitsets of the puzzle.
const (
	// reserved is astar's. Below the limit at which a bitset fits it is all that
	// can be used, since astar must keep at every greater limit what it had there.
	reserved = 1.0 / 4
	// plain is what bfs has before bidirectional gets anything.
	plain = 2
	// tried is for the try, which gives up in about the time of clearing a bitset.
	tried = 1.0 / 32
)

const (
	// leastTry is room for some ten thousand states, and for astar's table where
	// the jugs are small. With less, the few that fail take most of the time.
	leastTry = 1 << 20
	// The try is made from these sizes of bitset on. The bound is much sharper
	// for an amount or for halves than for a state.
	tryAmountFrom = 8 << 10
	tryStateFrom  = 16 << 20
	// startUp is the states that bfs expands while astar reduces its basis and finds its
	// first bounds. To come upon one amount of n, bfs expands n states or more.
	startUp = 16
)

// worthATry reports whether astar is likely to beat a bitset of that many bytes.
func worthATry(p *jug.Puzzle, bitset float64) bool {
	switch p.Goal().Kind() {
	case jug.StateGoal:
		return bitset >= tryStateFrom
	case jug.HalvesGoal:
		return bitset >= tryAmountFrom
	}
	return bitset >= tryAmountFrom || p.Size() >= startUp
}

// share divides a limit among the searches, in the order in which they run. No
// share falls as the limit rises. It also returns the least limit at which a
// bitset fits, if the limit is less and yet more than astar can be given.
func share(p *jug.Puzzle, limit int64) (attempts [4]attempt, need float64) {
	var numbering space.Space
	numbering.Init(p, space.Faces)
	bitset, left := numbering.Size/8, limit
	take := func(want float64) int64 {
		got := left
		if want < float64(left) {
			got = int64(want)
		}
		left -= got
		return got
	}
	last := attempt{astar.Solver{}, take(reserved * bitset)}
	if float64(left) < bitset {
		if left > 0 {
			need = float64(last.memory) + bitset
		}
		return [4]attempt{3: last}, need
	}
	oneWay := attempt{bfs.Solver{}, take(plain * bitset)}
	try, bothWays := attempt{solver: astar.Solver{}}, attempt{solver: bidirectional.Solver{}}

	// From here on bfs has half, so that its frontier can outgrow its bitset.
	oneWay.memory += take(float64(left / 2))
	if worthATry(p, bitset) {
		try.memory = take(max(leastTry, tried*bitset))
	}
	if p.Goal().Kind() == jug.StateGoal {
		bothWays.memory = left
	} else {
		oneWay.memory += left
	}
	return [4]attempt{try, bothWays, oneWay, last}, 0
}

// search makes the attempts until one of them does not run out of memory. The
// states of them all are counted, and traced in the units of p.
func search(ctx context.Context, p *jug.Puzzle, l algorithms.Limits, wantPlan bool) (algorithms.Result, error) {
	simple, unit := divided(p)
	visit := algorithms.Trace(ctx)
	if visit == nil {
		return attemptAll(ctx, &simple, l.Bytes(), wantPlan)
	}
	var visits int64
	ctx = algorithms.WithTrace(ctx, func(s jug.State) {
		for i := range s {
			s[i] *= unit
		}
		visits++
		visit(s)
	})
	r, err := attemptAll(ctx, &simple, l.Bytes(), wantPlan)
	r.States = visits // A bitset search that ran out does not say how many it had.
	return r, err
}

func attemptAll(ctx context.Context, p *jug.Puzzle, limit int64, wantPlan bool) (algorithms.Result, error) {
	attempts, need := share(p, limit)
	var states int64
	for _, a := range attempts {
		if a.memory == 0 {
			continue
		}
		r, err := call(ctx, a.solver, p, algorithms.Limits{Memory: a.memory}, wantPlan)
		states += r.States
		if !errors.Is(err, algorithms.ErrMemory) {
			r.States = states
			return r, err
		}
	}
	return algorithms.Result{}, &algorithms.MemoryError{Need: need, Limit: limit}
}
