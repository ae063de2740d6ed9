// Package oracle finds the answers that measured solvers are held to.
package oracle

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/naive"
	"github.com/jugbench/jugbench/jug"
)

// NoPlan is the count of a puzzle that has no plan.
const NoPlan = naive.NoPlan

// ErrConflict reports that the ways of finding an answer contradict each other.
var ErrConflict = errors.New("the reference answers conflict")

// Answers are the fewest moves of some puzzles.
type Answers struct {
	Fewest []int64
	// Independent is set if each answer came from the naive search or from two
	// solvers. Otherwise some came from one solver, and passed the properties.
	Independent bool
}

// The naive search gets this many states for a list of puzzles, or fewer under
// a short time limit, and at least leastStates for each puzzle.
const (
	mostStates  = 3 << 20
	leastStates = 64
)

// Find answers the puzzles, each within the limits if it can. An error is
// [ErrConflict], or the limit that stopped every way to an answer.
func Find(ctx context.Context, puzzles []jug.Puzzle, limit time.Duration, memory algorithms.Limits) (Answers, error) {
	answers, budget := Answers{Independent: true}, int(min(mostStates, limit/(2*time.Microsecond)))
	for _, p := range puzzles {
		if err := ctx.Err(); err != nil {
			return Answers{}, err
		}
		fewest, ok := naive.Fewest(p, new(leastStates))
		if !ok && p.Size() <= mostStates && budget > 0 {
			fewest, ok = naive.Fewest(p, &budget)
		}
		if !ok {
			f := finder{ctx, limit, memory}
			var independent bool
			var err error
			if fewest, independent, err = f.bySolvers(p); err != nil {
				return Answers{}, fmt.Errorf("%v: %w", p, err)
			}
			answers.Independent = answers.Independent && independent
		}
		answers.Fewest = append(answers.Fewest, fewest)
	}
	return answers, nil
}

// Moves returns a result's count, or NoPlan.
func Moves(r algorithms.Result) int64 {
	if !r.Solvable {
		return NoPlan
	}
	return r.Moves
}

type finder struct {
	ctx    context.Context
	limit  time.Duration
	memory algorithms.Limits
}

func (f finder) count(s algorithms.Solver, p jug.Puzzle) (int64, error) {
	ctx, cancel := context.WithTimeout(f.ctx, f.limit)
	defer cancel()
	r, err := s.Count(ctx, p, f.memory)
	return Moves(r), err
}

// bySolvers takes the answer of two solvers that share no search code, or
// else of one whose answer has the properties.
func (f finder) bySolvers(p jug.Puzzle) (fewest int64, independent bool, err error) {
	candidates := []algorithms.Solver{euclid.Solver{}, billiard.Solver{}, bfs.Solver{}}
	if (billiard.Solver{}).Supports(p) == algorithms.Unsupported {
		if algorithms.Impossible(p) {
			return NoPlan, false, nil
		}
		candidates = []algorithms.Solver{bidirectional.Solver{}, bfs.Map{}}
	}
	var first algorithms.Solver
	for _, s := range candidates {
		var moves int64
		switch moves, err = f.count(s, p); {
		case err != nil:
		case first == nil:
			first, fewest = s, moves
		case moves != fewest:
			return 0, false, fmt.Errorf("%w: %s gives %d and %s gives %d", ErrConflict, first.Name(), fewest, s.Name(), moves)
		default:
			return fewest, true, nil
		}
	}
	if first == nil {
		return 0, false, err
	}
	return fewest, false, checkProperties(p, fewest, func(p jug.Puzzle) (int64, error) { return f.count(first, p) })
}
