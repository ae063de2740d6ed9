package workload

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/jugbench/jugbench/jug"
)

// A Suite is a named choice of tasks.
type Suite string

// The suites.
const (
	Quick    Suite = "quick"
	Standard Suite = "standard"
	Full     Suite = "full"
)

// Suites lists the suites, smallest first.
var Suites = []Suite{Quick, Standard, Full}

// DefaultSeed is the seed unless a user gives another.
const DefaultSeed = 1

// LargestSearched is the largest size that a suite expects a search to reach.
const LargestSearched = 100_000

// A Selection chooses tasks. A list that is not empty overrides the suite's
// choice for its key.
type Selection struct {
	Suite   Suite    `json:"suite"`
	Kinds   []Kind   `json:"puzzles,omitempty"`
	Shapes  []Shape  `json:"shapes,omitempty"`
	Sizes   []int64  `json:"sizes,omitempty"`
	Outputs []Output `json:"outputs,omitempty"`
}

func or[T any](given, usual []T) []T {
	if len(given) > 0 {
		return given
	}
	return usual
}

// Sets returns the seeded sets that the selection has.
func (s Selection) Sets() (sets []Set) {
	kinds, shapes := Problems, Shapes[:1]
	if s.Suite == Full {
		kinds, shapes = Kinds, Shapes
	}
	for _, kind := range or(s.Kinds, kinds) {
		for _, shape := range or(s.Shapes, shapes) {
			for _, size := range or(s.Sizes, s.Suite.sizes(kind)) {
				sets = append(sets, Set{kind, shape, size})
			}
		}
	}
	return sets
}

func (s Suite) sizes(kind Kind) []int64 {
	// The states of four jugs grow as the square of the size.
	if kind == Four {
		return map[Suite][]int64{Quick: {10, 30}, Standard: {10, 30, 100}, Full: {10, 30, 100, 300}}[s]
	}
	all := []int64{10, 100, 1000, 10_000, LargestSearched, 1e12, jug.MaxCapacity}
	return map[Suite][]int64{Quick: {10, 1000}, Standard: all[:5], Full: all}[s]
}

// Tasks returns the set with each output that the selection has. A suite asks
// for no plans at its sizes past search, since they would fit no buffer.
func (s Selection) Tasks(set Set) (tasks []Task) {
	usual := Outputs
	if len(s.Sizes) == 0 && set.Kind != Cases && set.Size > LargestSearched {
		usual = Outputs[:1]
	}
	for _, output := range or(s.Outputs, usual) {
		tasks = append(tasks, Task{set, output})
	}
	return tasks
}

// SetOf returns the set of a user's puzzle: that of the next power of ten.
func SetOf(p *jug.Puzzle) Set {
	set := Set{Cases, Given, 1}
	for size := p.Size(); set.Size < size; {
		set.Size *= 10
	}
	return set
}

// Group puts a user's puzzles into their sets.
func Group(puzzles []jug.Puzzle) (sets []Set, members map[Set][]jug.Puzzle) {
	members = map[Set][]jug.Puzzle{}
	for _, p := range puzzles {
		set := SetOf(&p)
		members[set] = append(members[set], p)
	}
	return slices.SortedFunc(maps.Keys(members), func(a, b Set) int { return cmp.Compare(a.Size, b.Size) }), members
}

// Digest returns a short fingerprint of puzzles or of counts. A count above
// 2^53 does not survive the benchmark format, and its digest does.
func Digest[T jug.Puzzle | int64](list []T) string {
	h := sha256.New()
	for _, v := range list {
		_, _ = fmt.Fprintln(h, v) // a hash accepts every write
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:8])
}
