// Package oracle finds the answers that measured solvers are held to.
//
// An answer comes from the naive search while that is affordable. Otherwise auto
// gives it, and a witness that shares no code with auto's choice confirms it. If
// no witness reaches the puzzle, the answer is held to its properties.
package oracle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/bidirectional"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// ErrConflict reports that the ways of finding an answer contradict each other.
var ErrConflict = errors.New("the reference answers conflict")

// Answers are the fewest moves of some puzzles.
type Answers struct {
	Fewest []int64
	// Independent is set if each answer came from the naive search or from two
	// solvers. Otherwise some came from one solver, and passed the properties.
	Independent bool
	// Alone names the solvers that gave those.
	Alone []string
}

// Confirms reports whether the answers are independent of a solver's code, so
// that its counts need only equal them.
func (a Answers) Confirms(s algorithms.Solver) bool {
	if d, ok := s.(algorithms.Describer); ok && d.Describe().Delegates {
		return a.Independent
	}
	related := func(name string) bool { return catalog.ShareCode(name, s.Name()) }
	return a.Independent || a.Alone != nil && !slices.ContainsFunc(a.Alone, related)
}

const (
	// naiveStates is the naive search's budget for a list of puzzles. After that
	// it still gets glanceStates for each.
	naiveStates  = 1 << 17
	glanceStates = 64
	// naiveBytes is more than it allocates for one state.
	naiveBytes = 640
	// witnessShare is the part of one puzzle's time limit that the searching
	// witnesses get for a whole list, and witnessBytes the most memory.
	witnessShare = 5
	witnessBytes = 512 << 20
	// littleMemory is what an economical oracle tries first, and gives a witness.
	littleMemory = 32 << 20
	// worthKeeping is the effort from which an answer is remembered.
	worthKeeping = time.Millisecond
)

// LeastTime is the limit to give an Oracle when that of the solvers is shorter, so that
// a solver which passes its limit can be seen to.
const LeastTime = time.Second

// An Oracle answers puzzles within limits.
type Oracle struct {
	limit  time.Duration
	memory algorithms.Limits
	// What is left of the budgets.
	states      int
	witnessTime time.Duration
	known       map[jug.Puzzle]answer
	// These are set by Economize.
	economical, anyPlan bool
	// searches are the witnesses that may take long.
	searches []algorithms.Solver
}

type answer struct {
	fewest int64
	// alone is the solver that gave it, if nothing confirms that.
	alone string
}

// New returns an Oracle that gives each call of a solver those limits.
func New(limit time.Duration, memory algorithms.Limits) *Oracle {
	return &Oracle{
		limit: limit, memory: memory, known: map[jug.Puzzle]answer{},
		searches: []algorithms.Solver{bidirectional.Solver{}, bfs.Map{}},
	}
}

// Economize suits the oracle to many puzzles and little time. The naive search
// gets only a glance at each, and the searching witnesses get so long for all lists
// together. With anyPlan, a puzzle that has a plan gets no witness: the caller
// replays the plan, and does not ask whether it is the shortest.
func (o *Oracle) Economize(witnessTime time.Duration, anyPlan bool) {
	o.economical, o.anyPlan, o.witnessTime = true, anyPlan, witnessTime
}

// Find answers a list of puzzles. An error is [ErrConflict], or the limit that
// stopped every way to an answer; the answers before it are returned.
func (o *Oracle) Find(ctx context.Context, puzzles []jug.Puzzle) (Answers, error) {
	if !o.economical {
		o.states, o.witnessTime = int(min(naiveStates, o.memory.Bytes()/naiveBytes)), o.limit/witnessShare
	}
	answers := Answers{Independent: true}
	for _, p := range puzzles {
		a, known := o.known[p]
		if !known {
			begun := time.Now()
			var err error
			if a, err = o.answer(ctx, p); err != nil {
				return answers, &workload.PuzzleError{Puzzle: p, Err: err}
			}
			if time.Since(begun) > worthKeeping {
				o.known[p] = a
			}
		}
		answers.Fewest = append(answers.Fewest, a.fewest)
		if a.alone != "" && !slices.Contains(answers.Alone, a.alone) {
			answers.Independent, answers.Alone = false, append(answers.Alone, a.alone)
		}
	}
	return answers, nil
}

func (o *Oracle) answer(ctx context.Context, p jug.Puzzle) (answer, error) {
	if err := ctx.Err(); err != nil {
		return answer{}, err
	}
	if o.states > 0 {
		if fewest, ok := naive.Fewest(p, &o.states); ok {
			return answer{fewest: fewest}, nil
		}
	}
	first, err := o.first(ctx, p)
	if err != nil {
		return answer{}, err
	}
	fewest := naive.Moves(first)
	if o.anyPlan && first.Solvable {
		return answer{fewest, first.Solver}, nil
	}
	witness, moves := o.witness(ctx, p, first.Solver)
	switch {
	case witness == "":
		// A solver that visits no state is quick enough to be asked dozens of times.
		return answer{fewest, first.Solver}, checkProperties(p, fewest, first.States == 0 && first.Solvable, func(p jug.Puzzle) (int64, error) {
			r, err := o.first(ctx, p)
			return naive.Moves(r), err
		})
	case moves != fewest:
		return answer{}, fmt.Errorf("%w: %s gives %d and %s gives %d", ErrConflict, first.Solver, fewest, witness, moves)
	}
	return answer{fewest: fewest}, nil
}

// first asks auto. Given room, that clears large bitsets for puzzles which it can
// answer in far less, so an economical oracle starts it with little.
func (o *Oracle) first(ctx context.Context, p jug.Puzzle) (algorithms.Result, error) {
	if (euclid.Solver{}).Supports(p) != algorithms.Unsupported { // Arithmetic is quicker than setting a deadline for it.
		return auto.Solver{}.Count(ctx, p, o.memory)
	}
	if o.economical && o.memory.Bytes() > littleMemory {
		if r, err := count(ctx, auto.Solver{}, p, o.limit, algorithms.Limits{Memory: littleMemory}); !errors.Is(err, algorithms.ErrMemory) {
			return r, err
		}
	}
	return count(ctx, auto.Solver{}, p, o.limit, o.memory)
}

func count(ctx context.Context, s algorithms.Solver, p jug.Puzzle, limit time.Duration, memory algorithms.Limits) (algorithms.Result, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	r, err := s.Count(limited, p, memory)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = fmt.Errorf("it took over the time limit of %v", limit)
	}
	return r, err
}

// witness returns the name and the answer of a second solver, or "" if none that
// is independent of the first reaches the puzzle.
func (o *Oracle) witness(ctx context.Context, p jug.Puzzle, first string) (name string, moves int64) {
	for _, s := range []algorithms.Solver{billiard.Solver{}, euclid.Solver{}} {
		if r, err := s.Count(ctx, p, o.memory); err == nil && s.Name() != first {
			return s.Name(), naive.Moves(r)
		}
	}
	if fewest, ok := naive.Fewest(p, new(glanceStates)); ok {
		return "the naive search", fewest
	}
	memory := algorithms.Limits{Memory: min(o.memory.Bytes(), witnessBytes)}
	if o.economical {
		memory.Memory = min(memory.Memory, littleMemory)
	}
	for _, s := range o.searches {
		if catalog.ShareCode(s.Name(), first) || o.witnessTime <= 0 {
			continue
		}
		begun := time.Now()
		r, err := count(ctx, s, p, o.witnessTime, memory)
		o.witnessTime -= time.Since(begun)
		if err == nil {
			return s.Name(), naive.Moves(r)
		}
	}
	return "", 0
}
