// Package workload defines the work that is measured: the table of families,
// their seeded sets of puzzles, the cells that pair sets with solvers, and the
// suites that choose cells.
package workload

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/jug"
)

// A Shape is a choice among the puzzles of a kind and size.
type Shape string

// The shapes.
const (
	Typical    Shape = "typical"
	Longest    Shape = "longest"
	Unsolvable Shape = "unsolvable"
	Given      Shape = "given"
)

// Describe says in a few words what the shape's puzzles are.
func (s Shape) Describe() string {
	return map[Shape]string{
		Typical:    "a random goal that can be reached",
		Longest:    "a goal that takes nearly the most moves",
		Unsolvable: "no plan, so a blind search must visit every state",
		Given:      "the user's own",
	}[s]
}

// An Output is what a solver is asked for.
type Output string

// The outputs.
const (
	Count Output = "count"
	Plan  Output = "plan"
)

// The values that can be generated, in the order in which they are shown.
var (
	Shapes  = []Shape{Typical, Longest, Unsolvable}
	Outputs = []Output{Count, Plan}
)

// A Set names a set of puzzles.
type Set struct {
	Kind Kind `json:"puzzle"`
	// Group is the name that a user gave to a family of their own puzzles.
	Group string `json:"group,omitempty"`
	Shape Shape  `json:"shape"`
	Size  int64  `json:"size"`
}

// A Task is a set and an output: what several solvers are compared on.
type Task struct {
	Set
	Output Output `json:"output"`
}

// A Cell is one solver on one task. Its record and its estimates are a
// record.CellResult and an analysis.CellStats.
type Cell struct {
	Task
	Solver string `json:"solver"`
}

// AtAnySize returns what the task shares with those that differ from it in size alone.
func (t Task) AtAnySize() Task {
	t.Size = 0
	return t
}

// Label returns the name under which the set's family is shown.
func (s Set) Label() string { return cmp.Or(s.Group, string(s.Kind)) }

func (s Set) String() string { return fmt.Sprintf("%s %s %s", s.Label(), s.Shape, units.Size(s.Size)) }

func (t Task) String() string { return fmt.Sprintf("%v %s", t.Set, t.Output) }

func (c Cell) String() string { return fmt.Sprintf("%s on %v", c.Solver, c.Task) }

func (s Set) seeded() bool {
	return slices.Contains(Kinds(), s.Kind) && slices.Contains(Shapes, s.Shape) && s.Group == "" && s.Size > 0 && s.Size <= jug.MaxCapacity
}

func (s Set) given() bool {
	return s.Kind == Cases && s.Shape == Given && (s.Group == "" || Printable(s.Group)) && s.Size > 0
}

// Valid reports whether the cell's keys are ones that this release knows.
func (c Cell) Valid() bool {
	return (c.seeded() || c.given()) && slices.Contains(Outputs, c.Output) && Printable(c.Solver)
}

// place puts a user's puzzles after every family.
func (k Kind) place() int {
	if f := k.Family(); f != nil && f.place > 0 {
		return f.place
	}
	return math.MaxInt
}

// CompareSets orders sets as they are shown.
func CompareSets(a, b Set) int {
	return cmp.Or(
		cmp.Compare(a.Kind.place(), b.Kind.place()),
		cmp.Compare(a.Group, b.Group),
		cmp.Compare(slices.Index(Shapes, a.Shape), slices.Index(Shapes, b.Shape)),
		cmp.Compare(a.Size, b.Size),
	)
}

// CompareTasks orders tasks as they are shown.
func CompareTasks(a, b Task) int {
	return cmp.Or(CompareSets(a.Set, b.Set), cmp.Compare(a.Output, b.Output))
}

// A PuzzleError is a failure on one puzzle.
type PuzzleError struct {
	Puzzle jug.Puzzle
	Err    error
}

func (e *PuzzleError) Error() string { return fmt.Sprintf("%v: %v", e.Puzzle, e.Err) }

func (e *PuzzleError) Unwrap() error { return e.Err }
