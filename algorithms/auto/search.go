package auto

import (
	"context"
	"errors"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/astar"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/internal/space"
	"github.com/jugbench/jugbench/algorithms/tokens"
	"github.com/jugbench/jugbench/algorithms/unwind"
	"github.com/jugbench/jugbench/jug"
)

// An attempt is a solver and its share of the memory. A share of 0 skips it.
type attempt struct {
	solver algorithms.Solver
	memory int64
}

const (
	// leastTry is room for some ten thousand states, and for astar's table where the jugs
	// are small. However small the bitset, astar gets this much, or a quarter of the limit.
	leastTry = 1 << 20
	// mostForTokens lets tokens take all of its steps. With a tap, no search answers what it
	// gives up on at a large size. Closed jugs may reach so few states that astar does, so
	// there tokens gives way sooner.
	mostForTokens       = 128 << 20
	mostForClosedTokens = 32 << 20
	// astar goes first from these sizes of bitset on. Its bound is much sharper for the
	// other goals than for a state.
	guideAmountFrom = 8 << 10
	guideStateFrom  = 16 << 20
	// startUp is the states that bfs expands while astar reduces its basis and finds its
	// first bounds. To come upon one amount of n, bfs expands n states or more.
	startUp = 16
)

// worthGuiding reports whether astar is likely to beat a bitset of that many bytes.
func worthGuiding(p *jug.Puzzle, bitset float64) bool {
	switch p.Goal().Kind() {
	case jug.StateGoal:
		return bitset >= guideStateFrom
	case jug.HalvesGoal:
		return bitset >= guideAmountFrom
	}
	return bitset >= guideAmountFrom || p.Size() >= startUp
}

// forTokens returns the most memory that tokens is worth, beside a bitset of that many bytes.
func forTokens(p *jug.Puzzle, bitset float64) float64 {
	switch {
	case !p.Tap() && bitset < guideStateFrom:
		return 0
	case p.Jugs() == 3 && bitset < guideAmountFrom: // Its bound is weak for three jugs, and so small a bitset is quick.
		return 0
	case (tokens.Solver{}).Supports(*p) == algorithms.Unsupported:
		return 0
	case p.Tap():
		return mostForTokens
	}
	return mostForClosedTokens
}

// share divides a limit among the searches, in the order in which they run. No
// share falls as the limit rises. It also returns the least limit at which a
// bitset fits, if the limit is less and yet more than astar can be given.
func share(p *jug.Puzzle, limit int64) (attempts [4]attempt, need float64) {
	var numbering space.Space
	numbering.Init(p, space.Faces)
	bitset, left := float64(numbering.Size/8), limit // The conversion prevents a fused sum.
	take := func(want float64) int64 {
		got := left
		if want < float64(left) {
			got = int64(want)
		}
		left -= got
		return got
	}
	try := max(bitset/4, float64(min(leastTry, limit/4)))
	alongBound := attempt{tokens.Solver{}, take(min(try, float64(limit/4), forTokens(p, bitset)))}
	guided := attempt{astar.Solver{}, take(try)}
	if left > 0 && float64(left) < bitset {
		need = float64(limit-left) + bitset
	}
	oneWay, bothWays := attempt{bfs.Solver{}, take(2 * bitset)}, attempt{solver: bidirectional.Solver{}}
	if p.Goal().Kind() == jug.StateGoal {
		bothWays.memory = take(float64(left / 2))
	}
	oneWay.memory += left
	if worthGuiding(p, bitset) {
		return [4]attempt{alongBound, guided, bothWays, oneWay}, need
	}
	return [4]attempt{alongBound, bothWays, oneWay, guided}, need
}

// search makes the attempts until one of them answers, or the time is up. The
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
	var known *algorithms.BoundError
	var stop error
	for _, a := range attempts {
		if a.memory == 0 {
			continue
		}
		r, err := call(ctx, a.solver, p, algorithms.Limits{Memory: a.memory}, wantPlan)
		states += r.States
		if err == nil {
			r.States = states
			return r, nil
		}
		if bound, ok := errors.AsType[*algorithms.BoundError](err); ok {
			known, err = bound, bound.Err
		}
		if !errors.Is(err, algorithms.ErrMemory) && !errors.Is(err, algorithms.ErrUnsupported) {
			stop = err
			break
		}
	}
	if stop == nil {
		stop = &algorithms.MemoryError{Need: need, Limit: limit}
	}
	if known != nil {
		known.Err = stop
		if valid := (unwind.Solver{}); valid.Supports(*p) != algorithms.Unsupported {
			known.Valid = valid.Name()
		}
		stop = known
	}
	return algorithms.Result{States: states}, stop
}
