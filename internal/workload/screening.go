package workload

import (
	"cmp"
	"slices"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// A Screening is the puzzles of one family that a solver must get right before it is timed.
// The puzzles that are timed are chosen to be typical, so they are poor at finding faults.
type Screening struct {
	// Edges are the family's edge cases, which are all small.
	Edges []jug.Puzzle
	// Ladders has the puzzles with no plan, and then those with the longest plans. Each
	// has one puzzle of each size, smallest first.
	Ladders [][]jug.Puzzle
	// Dozens are lists of different puzzles, smallest first, on which to look for a cache.
	Dozens [][]jug.Puzzle
}

const (
	// dozen is the most puzzles of one list on which a cache is looked for.
	dozen = 12
	// dozenSize is a size at which any search is quick, and yet far slower than a look-up.
	dozenSize = 100
	// twoDozen puzzles make two lists. One call that a busy machine holds up beyond the limit
	// spoils its list, since the solver has then seen those puzzles, so one list is not enough.
	twoDozen = 2 * dozen
)

// Screenings returns one for each family of some sets. None has a puzzle that is larger
// than the sets of its family. They depend on no seed, but for the dozens.
//
// A user's puzzles get a screening for each form, such as two jugs with a tap and an amount.
// That is the screening of a family with that form, or else just some edge cases.
func Screenings(sets []PuzzleSet) (screenings []Screening) {
	sets = slices.SortedStableFunc(slices.Values(sets), func(a, b PuzzleSet) int { return cmp.Compare(a.Size, b.Size) })
	for _, f := range families {
		if own := lists.Where(sets, func(s PuzzleSet) bool { return s.Kind == f.Kind }); own != nil {
			screenings = append(screenings, f.screeningOfSets(own))
		}
	}
	var given []jug.Puzzle
	for _, set := range sets {
		if set.Kind == Cases {
			given = append(given, set.Puzzles...)
		}
	}
	for _, alike := range byForm(given) {
		screenings = append(screenings, screeningOfCases(alike))
	}
	return screenings
}

func (f *Family) screeningOfSets(sets []PuzzleSet) Screening {
	s := f.screening(sets[len(sets)-1].Size)
	for _, set := range sets {
		if set.Size <= LargestSearched {
			s.Dozens = append(s.Dozens, firstDifferent(set.Puzzles, dozen))
		}
	}
	return s
}

// screeningOfCases takes a user's puzzles of one form.
func screeningOfCases(alike []jug.Puzzle) (s Screening) {
	slices.SortStableFunc(alike, compareSizes)
	smallest, largest := alike[0], alike[len(alike)-1]
	for _, f := range families {
		if formOf(f.Kind.Example()) == formOf(smallest) {
			s = f.screening(largest.Size())
			break
		}
	}
	s.Edges = lists.Distinct(append(s.Edges, edgesLike(smallest, largest.Size())...))
	s.Dozens = append(s.Dozens, largeDozens(alike)...)
	return s
}

// largeDozens returns lists of different puzzles from the larger half of some that ascend by size, or
// from the largest two dozen. Where those are too few, the largest puzzle is added from other starts.
func largeDozens(ascending []jug.Puzzle) [][]jug.Puzzle {
	from := min(len(ascending)/2, max(0, len(ascending)-twoDozen))
	puzzles := firstDifferent(ascending[from:], twoDozen)
	largest := ascending[len(ascending)-1]
	for state := range naive.States(largest) {
		if len(puzzles) == twoDozen {
			break
		}
		moved, err := largest.From(state)
		if err == nil && !slices.Contains(puzzles, moved) {
			puzzles = append(puzzles, moved)
		}
	}
	return inDozens(puzzles)
}

// screening returns the family's puzzles up to a size.
func (f *Family) screening(largest int64) (s Screening) {
	if f.Problem != nil {
		s.Edges = f.Problem.Puzzles(f.Problem.EdgeInputs(largest))
	} else {
		s.Edges = edgesLike(f.Kind.Example(), largest)
	}
	for _, shape := range []Shape{Unsolvable, Longest} {
		var ladder []jug.Puzzle
		for _, size := range f.screenedSizes(largest) {
			ladder = append(ladder, f.screened(shape, size, 1)...)
		}
		s.Ladders = append(s.Ladders, ladder)
	}
	s.Dozens = f.smallDozens(largest)
	return s
}

// smallDozens returns lists of the family's small puzzles, with no puzzle in two of them.
func (f *Family) smallDozens(largest int64) [][]jug.Puzzle {
	shape, size := Typical, int64(exampleSize)
	if f.linear() {
		shape, size = Longest, dozenSize
	}
	puzzles := f.screened(shape, min(largest, size), twoDozen)
	return inDozens(lists.Distinct(puzzles))
}

// linear reports whether the family's plans and states both grow as the size, so that
// a search can follow it to long plans.
func (f *Family) linear() bool { return f.Free == 2 }

// screenedSizes returns the sizes of the family's ladders.
func (f *Family) screenedSizes(largest int64) []int64 {
	sizes := []int64{min(exampleSize, largest)}
	if f.searched { // A larger puzzle would take a search to draw.
		return sizes
	}
	for size := int64(10 * exampleSize); f.linear() && size <= min(largest, LargestSearched); size *= 10 {
		sizes = append(sizes, size)
	}
	return slices.Compact(append(sizes, largest))
}

// screened draws puzzles for a screening, or none if the size is too small to have that shape.
func (f *Family) screened(shape Shape, size int64, n int) []jug.Puzzle {
	set := Set{Kind: f.Kind, Shape: shape, Size: size}
	puzzles, _ := set.drawWith(set.random(DefaultSeed, "/screening"), n)
	return puzzles
}

func inDozens(puzzles []jug.Puzzle) [][]jug.Puzzle {
	return slices.Collect(slices.Chunk(puzzles, dozen))
}

// firstDifferent returns the first n different puzzles, or as many as there are.
func firstDifferent(puzzles []jug.Puzzle, n int) (different []jug.Puzzle) {
	for _, p := range puzzles {
		if len(different) < n && !slices.Contains(different, p) {
			different = append(different, p)
		}
	}
	return different
}

// someStates is how far the plain search goes to find a state that takes a few moves.
const someStates = 100

// edgesLike returns edge cases for a form of puzzle that has no judge, up to a size.
func edgesLike(p jug.Puzzle, largest int64) []jug.Puzzle {
	tiny := shrunk(p)
	edges := variants(tiny)
	if p.Goal().Kind() == jug.StateGoal { // No variant is sure to take more than a move or two.
		spec, seen := tiny.Spec(), 0
		for state := range naive.States(tiny) {
			spec.Goal = jug.Exactly(state[:p.Jugs()]...)
			seen++
			if seen == someStates {
				break
			}
		}
		edges = append(edges, jug.Must(spec))
	}
	edges = lists.Where(edges, func(edge jug.Puzzle) bool { return edge.Size() <= largest })
	return lists.Distinct(edges)
}

// tinyJugs are the capacities of a shrunk puzzle. The first two add up to the third, as
// in the contest problems.
var tinyJugs = [jug.MaxJugs]int64{2, 3, 5, 6, 7, 8, 9, 10}

// shrunk returns a puzzle of the same form with tiny jugs, in the same order of size. A jug
// that starts empty or full still does. The goal keeps its numbers, so it may not fit.
func shrunk(p jug.Puzzle) jug.Puzzle {
	spec, start := p.Spec(), p.Start()
	ascending := slices.Sorted(slices.Values(spec.Jugs))
	jugs, water := make([]int64, p.Jugs()), make([]int64, p.Jugs())
	for i, capacity := range spec.Jugs {
		jugs[i] = min(capacity, tinyJugs[slices.Index(ascending, capacity)])
		water[i] = min(start[i], 1)
		if start[i] == capacity {
			water[i] = jugs[i]
		}
	}
	spec.Jugs, spec.Start, spec.Supply = jugs, water, jug.Closed
	if p.Tap() {
		spec.Supply = jug.Tap
	}
	return jug.Must(spec)
}
