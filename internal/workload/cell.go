// Package workload defines the work that is measured: seeded sets of puzzles,
// the cells that pair them with solvers, and the suites that choose cells.
package workload

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/units"
)

// A Kind is a family of puzzles.
type Kind string

// The kinds. The first three are the judges' problems.
const (
	Comoara2 Kind = "comoara2"
	HDU1495  Kind = "hdu1495"
	BOJ14867 Kind = "boj14867"
	Three    Kind = "three"
	Four     Kind = "four"
	Cases    Kind = "cases"
)

// Describe says in a few words what the kind's puzzles are.
func (k Kind) Describe() string {
	return map[Kind]string{
		Comoara2: "three closed jugs with A+B=C, to measure an amount",
		HDU1495:  "three closed jugs with A+B=C, to halve the water",
		BOJ14867: "two jugs and a tap, to reach a state",
		Three:    "any three closed jugs",
		Four:     "four closed jugs",
		Cases:    "the user's own puzzles, from --cases",
	}[k]
}

// Output returns what the kind's judge asks for, or else a count.
func (k Kind) Output() Output {
	if k == Comoara2 {
		return Plan
	}
	return Count
}

// UsualSize returns the largest size of the kind's judge, or else of the
// standard suite.
func (k Kind) UsualSize() int64 {
	if k == HDU1495 || k == Four {
		return 100
	}
	return LargestSearched
}

// A Shape is a choice among the puzzles of a kind and size.
type Shape string

// The shapes.
const (
	Typical    Shape = "typical"
	Longest    Shape = "longest"
	Unsolvable Shape = "unsolvable"
	Given      Shape = "given"
)

// An Output is what a solver is asked for.
type Output string

// The outputs.
const (
	Count Output = "count"
	Plan  Output = "plan"
)

// The values that can be generated, in the order in which they are shown.
var (
	Kinds    = []Kind{Comoara2, HDU1495, BOJ14867, Three, Four}
	Problems = Kinds[:3:3]
	Shapes   = []Shape{Typical, Longest, Unsolvable}
	Outputs  = []Output{Count, Plan}
)

// A Set names a set of puzzles.
type Set struct {
	Kind  Kind  `json:"puzzle"`
	Shape Shape `json:"shape"`
	Size  int64 `json:"size"`
}

// A Task is a set and an output: what several solvers are compared on.
type Task struct {
	Set
	Output Output `json:"output"`
}

// A Cell is one solver on one task.
type Cell struct {
	Task
	Solver string `json:"solver"`
}

func (s Set) String() string { return fmt.Sprintf("%s %s %s", s.Kind, s.Shape, units.Size(s.Size)) }

func (t Task) String() string { return fmt.Sprintf("%v %s", t.Set, t.Output) }

func (c Cell) String() string { return fmt.Sprintf("%s on %v", c.Solver, c.Task) }

// Name returns the set's part of a benchmark name.
func (s Set) Name() string { return fmt.Sprintf("puzzle=%s/shape=%s/size=%d", s.Kind, s.Shape, s.Size) }

// Name returns the benchmark name below BenchmarkSolve. The solver's name is
// percent-encoded where it would break the format.
func (c Cell) Name() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s/output=%s/solver=", c.Set.Name(), c.Output)
	for i, r := range c.Solver {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.+", r) {
			b.WriteRune(r)
			continue
		}
		_, size := utf8.DecodeRuneInString(c.Solver[i:])
		for _, x := range []byte(c.Solver[i : i+size]) {
			fmt.Fprintf(&b, "%%%02X", x)
		}
	}
	return b.String()
}

// ParseName reads what [Cell.Name] writes.
func ParseName(name string) (c Cell, ok bool) {
	parts := strings.Split(name, "/")
	if len(parts) != 5 {
		return c, false
	}
	for i, key := range []string{"puzzle=", "shape=", "size=", "output=", "solver="} {
		if parts[i], ok = strings.CutPrefix(parts[i], key); !ok || parts[i] == "" {
			return c, false
		}
	}
	size, err := strconv.ParseInt(parts[2], 10, 64)
	if solver, err := url.PathUnescape(parts[4]); err == nil && Printable(solver) {
		parts[4] = solver
	}
	c = Cell{Task{Set{Kind(parts[0]), Shape(parts[1]), size}, Output(parts[3])}, parts[4]}
	return c, err == nil && c.Valid()
}

// Valid reports whether the cell's keys are ones that this release knows.
func (c Cell) Valid() bool {
	seeded := slices.Contains(Kinds, c.Kind) && slices.Contains(Shapes, c.Shape)
	return (seeded || c.Kind == Cases && c.Shape == Given) && c.Size > 0 && slices.Contains(Outputs, c.Output) && Printable(c.Solver)
}

// Printable reports whether a solver's name can be shown in every output.
func Printable(name string) bool {
	return name != "" && utf8.ValidString(name) && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsGraphic(r) })
}

// Compare orders cells as they are shown.
func Compare(a, b Cell) int {
	return cmp.Or(
		cmp.Compare(uint(slices.Index(Kinds, a.Kind)), uint(slices.Index(Kinds, b.Kind))),
		cmp.Compare(uint(slices.Index(Shapes, a.Shape)), uint(slices.Index(Shapes, b.Shape))),
		cmp.Compare(a.Size, b.Size),
		cmp.Compare(a.Output, b.Output),
		CompareSolvers(a.Solver, b.Solver),
	)
}

// CompareSolvers puts the project's solvers first, and others by name.
func CompareSolvers(a, b string) int {
	return cmp.Or(cmp.Compare(catalog.Rank(a), catalog.Rank(b)), cmp.Compare(a, b))
}
