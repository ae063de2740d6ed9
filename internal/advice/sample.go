package advice

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// A sample keeps this many puzzles of each power of ten at random, and this
// many of each sort that look hardest.
const (
	randomKept  = 64
	hardestKept = 3
)

// A Sample is a user's puzzles, thinned as they stream past.
type Sample struct {
	Total   int
	random  *rand.Rand
	seen    map[workload.Set]int
	kept    map[workload.Set][]jug.Puzzle
	hardest map[sort][]scored
}

// A sort is a group of puzzles that the same solvers handle, under one measure
// of hardness. Each keeps its own hardest, so that one odd puzzle is not missed.
type sort struct{ classic, polygon, byMoves bool }

type scored struct {
	jug.Puzzle
	score float64
}

// NewSample returns an empty sample.
func NewSample(seed uint64) *Sample {
	return &Sample{0, rand.New(rand.NewPCG(seed, 0)), map[workload.Set]int{}, map[workload.Set][]jug.Puzzle{}, map[sort][]scored{}}
}

// Add takes the next puzzle.
func (s *Sample) Add(p jug.Puzzle) {
	set := setOf(&p)
	s.Total++
	if s.seen[set]++; len(s.kept[set]) < randomKept {
		s.kept[set] = append(s.kept[set], p)
	} else if i := s.random.IntN(s.seen[set]); i < randomKept {
		s.kept[set][i] = p
	}

	kind := sort{
		classic: euclid.Solver{}.Supports(p) != algorithms.Unsupported,
		polygon: billiard.Solver{}.Supports(p) != algorithms.Unsupported,
	}
	// A table has an entry for each combination of amounts.
	volume, caps := 0.0, p.Capacities()
	for _, c := range caps[:p.Jugs()] {
		volume += math.Log1p(float64(c))
	}
	if !p.Tap() {
		volume -= math.Log1p(float64(p.Size()))
	}
	if s.offer(kind, scored{p, volume}); kind.polygon {
		// A search takes about as long as the plan, or if there is none, as the size.
		r, _ := auto.Solver{}.Count(context.Background(), p, algorithms.Limits{}) // It cannot fail on these.
		if kind.byMoves = true; !r.Solvable {
			r.Moves = p.Size()
		}
		s.offer(kind, scored{p, float64(r.Moves)})
	}
}

func (s *Sample) offer(kind sort, p scored) {
	list := s.hardest[kind]
	if len(list) == hardestKept && p.score <= list[hardestKept-1].score || slices.Contains(list, p) {
		return
	}
	list = append(list, p)
	slices.SortStableFunc(list, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	s.hardest[kind] = list[:min(len(list), hardestKept)]
}

// Parts returns the workload and its puzzles. A random sample has the weight of
// the puzzles that it stands for; the hardest are only held to the needs.
func (s *Sample) Parts(output workload.Output) (parts []Part, puzzles map[workload.Set][]jug.Puzzle) {
	puzzles = maps.Clone(s.kept)
	for _, list := range s.hardest {
		for _, p := range list {
			set := setOf(&p.Puzzle)
			hard := workload.Set{Kind: set.Kind, Shape: workload.Longest, Size: set.Size}
			if !slices.Contains(puzzles[set], p.Puzzle) && !slices.Contains(puzzles[hard], p.Puzzle) {
				puzzles[hard] = append(puzzles[hard], p.Puzzle)
			}
		}
	}
	for set := range puzzles {
		parts = append(parts, Part{workload.Task{Set: set, Output: output}, float64(s.seen[set])})
	}
	slices.SortFunc(parts, func(a, b Part) int { return cmp.Or(cmp.Compare(a.Size, b.Size), cmp.Compare(a.Shape, b.Shape)) })
	return parts, puzzles
}

func setOf(p *jug.Puzzle) workload.Set {
	set := workload.Set{Kind: workload.Cases, Shape: workload.Given, Size: 1}
	for set.Size < p.Size() {
		set.Size *= 10
	}
	return set
}
