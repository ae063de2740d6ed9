// Package algorithms defines what a water-jug solver is. The solvers are in
// the packages below it, and solvertest holds the suite that all of them pass.
package algorithms

import (
	"context"
	"errors"
	"fmt"

	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/jug"
)

// A Solver is one strategy. It keeps no state between calls and is safe for
// concurrent use.
//
// "No plan" is a result. An error means that the question is open: it matches
// [ErrUnsupported], [ErrMemory] or the context's error under [errors.Is]. A
// solver notices a cancelled context within milliseconds; one that needs less
// time than that may answer without looking.
type Solver interface {
	// Name returns the name used in flags, benchmarks and reports.
	Name() string
	// Supports says what the solver promises for a puzzle, whatever its size.
	Supports(jug.Puzzle) Guarantee
	// Count finds the length of the plan that Solve would return.
	Count(context.Context, jug.Puzzle, Limits) (Result, error)
	// Solve is Count, and sets Result.Plan if there is a plan.
	Solve(context.Context, jug.Puzzle, Limits) (Result, error)
}

// A Guarantee is what a solver promises for a puzzle.
type Guarantee uint8

const (
	// Unsupported means that the solver returns ErrUnsupported.
	Unsupported Guarantee = iota
	// Valid means that the solver finds a plan if there is one.
	Valid
	// Shortest means that the plan also has the fewest moves.
	Shortest
)

// A Result is the answer to a puzzle. If it is not Solvable, [Explain] says why.
type Result struct {
	// Solver names the solver that did the work.
	Solver string
	// Plan is set by Solve when Solvable is true.
	Plan jug.Plan
	// Moves is the length of the plan, or 0 if there is none.
	Moves int64
	// States counts the states from which the solver made a move.
	States   int64
	Solvable bool
}

// DefaultMemory is the memory limit where [Limits] gives none.
const DefaultMemory = 2 << 30

// Limits bounds one call. The context bounds its time.
type Limits struct {
	// Memory is the most bytes that the call may allocate in all, or 0 for
	// DefaultMemory. The few hundred bytes of a plan that stores no moves are
	// not counted.
	Memory int64
}

// Bytes returns the memory limit in force.
func (l Limits) Bytes() int64 {
	if l.Memory <= 0 {
		return DefaultMemory
	}
	return l.Memory
}

var (
	// ErrUnsupported reports a kind of puzzle that the solver does not handle.
	ErrUnsupported = errors.New("the solver does not handle this kind of puzzle")
	// ErrMemory reports that the solver stopped short of its memory limit.
	ErrMemory = errors.New("memory limit reached")
	// ErrNoProof reports that a solver which promises the shortest plan gave up on a
	// puzzle, because it found no plan that it could prove the shortest. It also matches
	// [ErrUnsupported].
	ErrNoProof error = noProof{}
)

type noProof struct{}

func (noProof) Error() string { return "no plan was found that is as short as the lower bound" }
func (noProof) Unwrap() error { return ErrUnsupported }

// A BoundError adds to another error what is known of the length of a plan. With a tap
// there is a plan. A closed puzzle may have none.
type BoundError struct {
	Err error
	// AtLeast is a number of moves that no plan beats.
	AtLeast int64
	// Valid, unless it is empty, names a solver that finds a valid plan at once.
	Valid string
}

func (e *BoundError) Error() string { return e.Err.Error() + "; " + e.Hint() }

// Hint returns the part of the message that follows the other error.
func (e *BoundError) Hint() string {
	hint := "a plan takes at least " + units.Count(e.AtLeast, "move")
	if e.Valid != "" {
		hint += ", and the solver " + e.Valid + " finds one that may be longer than the shortest"
	}
	return hint
}

// Unwrap returns the other error.
func (e *BoundError) Unwrap() error { return e.Err }

// A MemoryError is an [ErrMemory] with figures, in bytes.
type MemoryError struct {
	// Need is the least that the solver would need, or 0 if it cannot know.
	// It is a float64 because a table over eight jugs can pass 2^64 bytes.
	Need  float64
	Limit int64
}

func (e *MemoryError) Error() string {
	limit := units.Bytes(float64(e.Limit))
	if e.Need == 0 {
		return fmt.Sprintf("the search outgrew the memory limit of %s", limit)
	}
	return fmt.Sprintf("the search needs at least %s of memory, and the limit is %s", units.Bytes(e.Need), limit)
}

// Unwrap returns [ErrMemory].
func (e *MemoryError) Unwrap() error { return ErrMemory }

type traceKey struct{}

// WithTrace returns a context under which a solver calls visit for each state
// that it counts in Result.States.
func WithTrace(ctx context.Context, visit func(jug.State)) context.Context {
	return context.WithValue(ctx, traceKey{}, visit)
}

// Trace returns the function given to [WithTrace], or nil.
func Trace(ctx context.Context) func(jug.State) {
	visit, _ := ctx.Value(traceKey{}).(func(jug.State))
	return visit
}

// A Describer is a [Solver] that says what it is, for lists and reports. It is
// optional.
type Describer interface {
	Describe() Description
}

// A Description is what a solver says of itself. Any field may be left out.
type Description struct {
	// Strategy says how it works, and Handles which puzzles it takes, each in
	// a few words.
	Strategy string `json:"strategy,omitempty"`
	Handles  string `json:"handles,omitempty"`
	// Time and Memory are those of a count, in theory.
	Time   Growth `json:"time,omitempty"`
	Memory Growth `json:"memory,omitempty"`
	// Delegates is set if other solvers do its work. It then counts as no rival
	// of theirs.
	Delegates bool `json:"delegates,omitempty"`
}

// A Growth is how a cost grows with the size n of the jugs, where d amounts
// are free to vary. The zero Growth claims nothing.
type Growth string

// The growths.
const (
	Constant    Growth = "constant"
	Logarithmic Growth = "logarithmic" // a power of log n
	Faces       Growth = "faces"       // n^(d−1), the states in which a jug is empty or full
	Box         Growth = "box"         // n^d, every combination of amounts
)
