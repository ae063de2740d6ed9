package workload

import (
	"slices"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/jug"
)

// A Kind is the name of a family of puzzles.
type Kind string

// A Family is all that the suite knows of a kind of puzzle. Each is one value,
// in a file with its generator.
type Family struct {
	Kind Kind
	// About says in a few words what the puzzles are.
	About string
	// Output is what its judge asks for, or else a count.
	Output Output
	// Free is the number of amounts that are free to vary: the jugs, less one
	// if the puzzles are closed.
	Free int
	// From is the smallest suite that has it unasked, or "" if none does.
	From Suite
	// Problem is nil if it has no judge.
	Problem *Problem

	place int // in the order shown
	sizes sizes
	// searched is set if it takes a search to find the fewest moves.
	searched bool
	draw     func(*draw) (jug.Spec, bool)
}

// sizes are those of each suite, ascending. Without any, Gate has the first of Quick.
type sizes map[Suite][]int64

// linearSizes suit a family whose states grow as the size.
var linearSizes = sizes{
	Gate:     {100, LargestSearched, jug.MaxCapacity},
	Quick:    {10, 1000},
	Standard: {10, 100, 1000, 10_000, LargestSearched},
	Full:     {10, 100, 1000, 10_000, LargestSearched, 1e12, jug.MaxCapacity},
}

// Cases is the kind of a user's own puzzles. It is no row of the table, since
// nothing is known of them and none can be drawn.
const Cases Kind = "cases"

var (
	families []*Family // by place
	cases    = Family{Kind: Cases, About: "the user's own puzzles, from --cases", Output: Count}
)

// register adds a row to the table. No field has a default, and a test wants them all.
func register(f Family) Kind {
	families = append(families, &f)
	slices.SortStableFunc(families, func(a, b *Family) int { return a.place - b.place })
	return f.Kind
}

// Family returns the kind's family, or nil if there is no such kind.
func (k Kind) Family() *Family {
	if k == Cases {
		return &cases
	}
	for _, f := range families {
		if f.Kind == k {
			return f
		}
	}
	return nil
}

// UsualSize returns the largest size of the family's judge, or else of the
// standard suite. A user's puzzles have none, and it is 0.
func (f *Family) UsualSize() int64 {
	standard := f.sizes[Standard]
	switch {
	case f.Problem != nil:
		return f.Problem.Size
	case standard == nil:
		return 0
	}
	return standard[len(standard)-1]
}

// Shapes returns those that the family's judge can give, or else all.
func (f *Family) Shapes() []Shape {
	if f.Problem != nil && !f.Problem.Format.SaysNoPlan() {
		return []Shape{Typical, Longest}
	}
	return Shapes
}

func kindOf(f *Family) Kind { return f.Kind }

// Kinds returns those that can be drawn, in the order shown.
func Kinds() []Kind { return lists.Map(families, kindOf) }

// Problems returns the three problems that every suite has.
func Problems() []Kind { return Quick.kinds() }

// exampleSize is small enough to check by hand.
const exampleSize = 10

// Example returns a small puzzle of a kind. For a user's own, it is one of the
// classic kind.
func (k Kind) Example() jug.Puzzle {
	if drawn, err := (Set{Kind: k, Shape: Longest, Size: exampleSize}).Draw(DefaultSeed, 1); err == nil {
		return drawn[0]
	}
	return jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)})
}
