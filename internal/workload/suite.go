package workload

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/jug"
)

// A Suite is a named choice of tasks.
type Suite string

// The suites.
const (
	Quick    Suite = "quick"
	Standard Suite = "standard"
	Full     Suite = "full"
	// Gate has every family of Full at one small size, so it times every solver.
	// The quickest solvers get large sizes too.
	Gate Suite = "gate"
)

// Suites lists the suites. Each has the families of those before it.
var Suites = []Suite{Quick, Standard, Full, Gate}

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
	// Searches names those that the gate times at LargestSearched, on the three problems.
	// It is stored so that a record says by itself which cells it should have.
	Searches []string `json:"searches,omitempty"`
}

func or[T any](given, usual []T) []T {
	if len(given) > 0 {
		return given
	}
	return usual
}

// kinds returns those that the suite has unasked.
func (s Suite) kinds() (kinds []Kind) {
	for _, f := range families {
		if f.From != "" && slices.Index(Suites, f.From) <= slices.Index(Suites, s) {
			kinds = append(kinds, f.Kind)
		}
	}
	return kinds
}

// Sets returns the seeded sets that the selection has. One that names an
// unknown kind gives an error when it is drawn.
func (s Selection) Sets() (sets []Set) {
	shapes := []Shape{Typical}
	if s.Suite == Full {
		shapes = Shapes
	}
	for _, kind := range or(s.Kinds, s.Suite.kinds()) {
		usual := []int64{0}
		if f := kind.Family(); f != nil && kind != Cases {
			usual = or(f.sizes[s.Suite], f.sizes[Quick][:1])
		}
		for _, shape := range or(s.Shapes, shapes) {
			for _, size := range or(s.Sizes, usual) {
				sets = append(sets, Set{Kind: kind, Shape: shape, Size: size})
			}
		}
	}
	return sets
}

// DrawAll returns the puzzles that some sets have in their first round.
func DrawAll(sets []Set, seed uint64) (drawn []PuzzleSet, err error) {
	for _, set := range sets {
		puzzles, err := set.Round(seed, 1)
		if err != nil {
			return nil, err
		}
		drawn = append(drawn, PuzzleSet{Set: set, Puzzles: puzzles, Total: len(puzzles)})
	}
	return drawn, nil
}

// Tasks returns the set with each output that the selection has. A suite asks
// for no plans at its sizes past search, since they would fit no buffer.
func (s Selection) Tasks(set Set) []Task {
	usual := Outputs
	if len(s.Sizes) == 0 && set.Kind != Cases && set.Size > LargestSearched {
		usual = Outputs[:1]
	}
	return lists.Map(or(s.Outputs, usual), func(output Output) Task { return Task{set, output} })
}

// largestSmall is the largest size of the gate that every solver gets.
const largestSmall = 100

// Recorded returns the selection as a new run stores it.
func (s Selection) Recorded() Selection {
	if s.Suite == Gate {
		s.Searches = []string{"bfs", "bidirectional"}
	}
	return s
}

// GivesTo reports whether a solver gets a set. The large sizes of the gate are for
// the solvers that are quick there, so that the gate stays quick.
func (s Selection) GivesTo(set Set, name string, solver algorithms.Description) bool {
	switch {
	case s.Suite != Gate || len(s.Sizes) > 0 || set.Kind == Cases || set.Size <= largestSmall:
		return true
	case solver.Time == algorithms.Logarithmic || solver.Delegates:
		return true
	case set.Size > LargestSearched:
		return false
	}
	return solver.Memory == algorithms.Constant || slices.Contains(s.Searches, name) && slices.Contains(Problems(), set.Kind)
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
