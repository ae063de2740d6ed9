package verdicts

import (
	"bytes"
	"context"
	"iter"
	"log"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/jug"
)

// An odd solver is euclid under the name "mine", with something done in each call or in Supports.
type odd struct {
	// change is given each result, which has a plan only if one was asked for.
	change   func(context.Context, jug.Puzzle, *algorithms.Result) error
	supports func(jug.Puzzle) algorithms.Guarantee
}

func (odd) Name() string { return "mine" }

func (s odd) Supports(p jug.Puzzle) algorithms.Guarantee {
	if s.supports != nil {
		return s.supports(p)
	}
	return euclid.Solver{}.Supports(p)
}

func (s odd) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return s.call(ctx, p, l, euclid.Solver{}.Count)
}

func (s odd) Solve(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	return s.call(ctx, p, l, euclid.Solver{}.Solve)
}

type method func(context.Context, jug.Puzzle, algorithms.Limits) (algorithms.Result, error)

func (s odd) call(ctx context.Context, p jug.Puzzle, l algorithms.Limits, m method) (algorithms.Result, error) {
	r, err := m(ctx, p, l)
	if err == nil && s.change != nil {
		err = s.change(ctx, p, &r)
	}
	return r, err
}

// changing returns a solver that does something to each result, and gives no error.
func changing(change func(jug.Puzzle, *algorithms.Result)) odd {
	return odd{change: func(_ context.Context, p jug.Puzzle, r *algorithms.Result) error {
		change(p, r)
		return nil
	}}
}

var (
	wrongWhenStartIsGoal = changing(func(_ jug.Puzzle, r *algorithms.Result) {
		if r.Solvable && r.Moves == 0 {
			r.Moves = 2
		}
	})
	neverSaysNoPlan = changing(func(_ jug.Puzzle, r *algorithms.Result) { r.Solvable = true })
	countsInOneByte = changing(func(_ jug.Puzzle, r *algorithms.Result) { r.Moves = int64(uint8(r.Moves)) })
	logsAndPanics   = changing(func(jug.Puzzle, *algorithms.Result) {
		log.Print("about to solve")
		panic("boom")
	})
	panicsInSupports = odd{supports: func(jug.Puzzle) algorithms.Guarantee { panic("boom") }}
	hangsInSupports  = odd{supports: func(jug.Puzzle) algorithms.Guarantee {
		time.Sleep(time.Hour)
		return algorithms.Shortest
	}}
	visitsAtRandom = changing(func(_ jug.Puzzle, r *algorithms.Result) { r.States = 100 + rand.Int64N(100) })
)

// variesWhenHeavy varies only in calls that are too long and allocate too much to be repeated.
var variesWhenHeavy = changing(func(p jug.Puzzle, r *algorithms.Result) {
	if p.Size() > askedSize/2 {
		runtime.KeepAlive(make([]byte, 2<<20))
		time.Sleep(6 * time.Millisecond)
		r.States = 1000 + rand.Int64N(10)
	}
})

// A twoFaced plan yields its moves backward, and appends them rightly.
type twoFaced struct{ jug.Plan }

func (p twoFaced) All() iter.Seq[jug.Move] {
	moves := p.AppendTo(nil)
	slices.Reverse(moves)
	return slices.Values(moves)
}

var readsInTwoWays = changing(func(_ jug.Puzzle, r *algorithms.Result) {
	if r.Plan != nil {
		r.Plan = twoFaced{r.Plan}
	}
})

// searchOnce searches, unless it has done so for that puzzle before.
func searchOnce(searched map[jug.Puzzle]bool, p jug.Puzzle) {
	if !searched[p] {
		searched[p] = true
		for range 10 {
			_, _ = bfs.Map{}.Count(context.Background(), p, algorithms.Limits{}) // Only its time matters.
		}
	}
}

func keepsAnswers() odd {
	searched := map[jug.Puzzle]bool{}
	return changing(func(p jug.Puzzle, _ *algorithms.Result) { searchOnce(searched, p) })
}

// A lazy plan does its work when it is read.
type lazy struct {
	jug.Plan
	work func()
}

func (p lazy) AppendTo(dst []jug.Move) []jug.Move {
	p.work()
	return p.Plan.AppendTo(dst)
}

func keepsAnswersInItsPlan() odd {
	searched := map[jug.Puzzle]bool{}
	return changing(func(p jug.Puzzle, r *algorithms.Result) {
		if r.Plan != nil {
			r.Plan = lazy{r.Plan, func() { searchOnce(searched, p) }}
		}
	})
}

// slowWhen returns a solver that gives no answer to some puzzles until it is stopped.
func slowWhen(slow func(jug.Puzzle, *algorithms.Result) bool) odd {
	return odd{change: func(ctx context.Context, p jug.Puzzle, r *algorithms.Result) error {
		if !slow(p, r) {
			return nil
		}
		<-ctx.Done()
		return ctx.Err()
	}}
}

var (
	// This one would be slow on larger puzzles. It panics on them, so that the test can tell.
	madeForTheAskedSize = changing(func(p jug.Puzzle, _ *algorithms.Result) {
		if p.Size() > askedSize {
			panic("the puzzle is larger than was asked for")
		}
	})
	endlessWithNoPlan = slowWhen(func(_ jug.Puzzle, r *algorithms.Result) bool { return !r.Solvable })
	shortOfMemory     = odd{change: func(_ context.Context, p jug.Puzzle, _ *algorithms.Result) error {
		if p.Size() > askedSize/2 {
			return algorithms.ErrMemory
		}
		return nil
	}}
)

const (
	setUpTime  = 800 * time.Millisecond
	tableBytes = 8 << 20
)

func setsItselfUp() odd {
	table := sync.OnceValue(func() []byte {
		time.Sleep(setUpTime)
		return bytes.Repeat([]byte{1}, tableBytes)
	})
	return changing(func(jug.Puzzle, *algorithms.Result) { table() })
}

const frameBytes, depth = 1 << 10, 1 << 10

//go:noinline
func recurse(levels int) byte {
	var frame [frameBytes]byte
	frame[levels%frameBytes] = 1
	if levels > 0 {
		frame[0] += recurse(levels - 1)
	}
	return frame[levels/2%frameBytes]
}

var recursesDeeply = changing(func(jug.Puzzle, *algorithms.Result) { recurse(depth) })

// wandersAtRandom starts each plan with some moves that change nothing.
var wandersAtRandom = odd{
	supports: func(p jug.Puzzle) algorithms.Guarantee { return min(euclid.Solver{}.Supports(p), algorithms.Valid) },
	change: func(_ context.Context, _ jug.Puzzle, r *algorithms.Result) error {
		if !r.Solvable {
			return nil
		}
		idle := slices.Repeat([]jug.Move{jug.Empty(1)}, rand.IntN(50))
		r.Moves += int64(len(idle))
		if r.Plan != nil {
			r.Plan = jug.Moves(r.Plan.AppendTo(idle))
		}
		return nil
	},
}
