package workload

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/jug"
)

const (
	// mostSizes is how many sizes a group may have before they are binned.
	mostSizes = 32
	// mostGroups bounds the memory that the samples take, and a report's panels.
	mostGroups = 500
)

// A Sorter puts a user's puzzles into sets as they stream past, and keeps a
// uniform sample of each set.
//
// A puzzle with no group goes under the next power of ten. A group keeps its
// true sizes, or if it has more than mostSizes, bins that are even on a
// logarithmic scale, each named after its largest size.
type Sorter struct {
	keep   int
	random *rand.Rand
	added  int
	groups map[string]*group
}

type group struct {
	// shift is how many low bits of a size's float64 its bin ignores, or 0 for
	// true sizes. Each step up joins whole bins.
	shift uint
	bins  map[uint64]*bin
}

// A bin gives each puzzle a random number, its lot, and keeps the puzzles with the
// lowest lots. That is a uniform sample, and stays one when two bins are joined.
type bin struct {
	size    int64
	total   int
	kept    []ticket
	highest uint64 // no lot above this can be among the lowest
}

type ticket struct {
	puzzle *jug.Puzzle
	lot    uint64
	index  int
}

// A PuzzleSet is the puzzles that are kept of a set, in the order given, and the
// number that it has in all.
type PuzzleSet struct {
	Set
	Puzzles []jug.Puzzle
	Total   int
}

// NewSorter returns a Sorter that keeps so many puzzles of each set.
func NewSorter(keep int, seed uint64) *Sorter {
	ungrouped := &group{bins: map[uint64]*bin{}}
	return &Sorter{keep: keep, random: rand.New(rand.NewPCG(seed, 0)), groups: map[string]*group{"": ungrouped}}
}

// Add takes the next puzzle, and the name of its group or "".
func (s *Sorter) Add(p *jug.Puzzle, name string) error {
	g := s.groups[name]
	if g == nil {
		if err := CheckName(name); err != nil {
			return fmt.Errorf("group: %w", err)
		}
		if len(s.groups) > mostGroups { // One of them is for the puzzles with no group.
			return fmt.Errorf("group: there are more than %d groups; a group names a family of puzzles, and an id one puzzle", mostGroups)
		}
		g = &group{bins: map[uint64]*bin{}}
		s.groups[name] = g
	}
	size := p.Size()
	if name == "" {
		size = nextPowerOfTen(size)
	}
	b := g.bin(size)
	b.total++
	if lot := s.random.Uint64(); lot <= b.highest {
		b.kept = append(b.kept, ticket{new(*p), lot, s.added})
	}
	if len(b.kept)/2 > s.keep {
		b.thin(s.keep)
	}
	s.added++
	for len(g.bins) > mostSizes {
		g.coarsen()
	}
	return nil
}

func nextPowerOfTen(size int64) int64 {
	power := int64(1)
	for power < size {
		power *= 10
	}
	return power
}

// bin returns the bin of a size, which it makes or stretches.
func (g *group) bin(size int64) *bin {
	key := uint64(size)
	if g.shift > 0 {
		// The bits of a positive float grow as its logarithm, near enough.
		key = math.Float64bits(float64(size)) >> g.shift
	}
	if g.bins[key] == nil {
		g.bins[key] = &bin{highest: math.MaxUint64}
	}
	b := g.bins[key]
	b.size = max(b.size, size)
	return b
}

func (g *group) coarsen() {
	finer := g.bins
	g.bins = map[uint64]*bin{}
	g.shift++
	for _, old := range finer {
		b := g.bin(old.size)
		b.total += old.total
		b.kept = append(b.kept, old.kept...)
		b.highest = min(b.highest, old.highest)
	}
}

func (b *bin) thin(keep int) {
	if len(b.kept) <= keep {
		return
	}
	slices.SortFunc(b.kept, func(x, y ticket) int { return cmp.Compare(x.lot, y.lot) })
	b.kept = slices.Delete(b.kept, keep, len(b.kept))
	b.highest = b.kept[keep-1].lot
}

// Sets returns the sets in the order shown.
func (s *Sorter) Sets() (samples []PuzzleSet) {
	for name, g := range s.groups {
		for _, b := range g.bins {
			b.thin(s.keep)
			slices.SortFunc(b.kept, func(x, y ticket) int { return x.index - y.index })
			puzzles := lists.Map(b.kept, func(t ticket) jug.Puzzle { return *t.puzzle })
			samples = append(samples, PuzzleSet{Set{Kind: Cases, Group: name, Shape: Given, Size: b.size}, puzzles, b.total})
		}
	}
	slices.SortFunc(samples, func(a, b PuzzleSet) int { return CompareSets(a.Set, b.Set) })
	return samples
}
