package screen

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// A List is the puzzles of the check, with their answers. It serves any number of solvers.
type List struct {
	families []family
	puzzles  []jug.Puzzle // all of theirs
	// conflict is set if two ways to a reference answer disagreed.
	conflict error
}

// A family is a [workload.Screening] with its answers.
type family struct {
	edges   []answered
	ladders [][]answered
	dozens  [][]jug.Puzzle
}

type answered struct {
	puzzle jug.Puzzle
	fewest int64
	// small is set if no solver should need more than the short limit for the puzzle.
	small bool
}

func (a answered) step(kind kind, limit time.Duration) Step {
	return Step{Kind: kind, Puzzles: workload.List{a.puzzle}, Fewest: a.fewest, Limit: limit}
}

// feet returns the edge cases, and the foot of each ladder.
func (f family) feet() []answered {
	feet := slices.Clone(f.edges)
	for _, ladder := range f.ladders {
		if len(ladder) > 0 {
			feet = append(feet, ladder[0])
		}
	}
	return feet
}

const (
	// edgeStates is the most states that the plain search may need for an edge case. A
	// larger one would try a solver's speed, and is left out.
	edgeStates = 2000
	// smallSize is the most that a jug of a ladder's small puzzle holds.
	smallSize = 100
	// answerTime is the limit for finding the answer to a puzzle of a ladder.
	answerTime = time.Second
)

// For returns the check for solvers that will be timed on some sets. Each set needs the
// puzzles of one round. An error is the context's.
func For(ctx context.Context, sets []workload.PuzzleSet) (*List, error) {
	answerer := oracle.New(answerTime, algorithms.Limits{})
	answerer.Economize(0, false)
	l := &List{}
	for _, s := range workload.Screenings(sets) {
		f := family{edges: answerEdges(s.Edges), dozens: s.Dozens}
		for _, ladder := range s.Ladders {
			f.ladders = append(f.ladders, l.answerLadder(ctx, answerer, ladder))
		}
		l.families = append(l.families, f)
		l.puzzles = slices.Concat(l.puzzles, s.Edges, slices.Concat(s.Ladders...), slices.Concat(s.Dozens...))
	}
	return l, ctx.Err()
}

// leastLargest is a size whose plans have thousands of moves, and that any search is quick on.
const leastLargest = 10_000

// UpTo returns the list for a solver that is timed only up to some size, though others get
// more. Larger puzzles would mostly make it reach the limit, which takes long and shows nothing.
func (l *List) UpTo(timed int64) *List {
	largest := max(timed, leastLargest)
	smaller := *l
	smaller.families = nil
	for _, f := range l.families {
		part := family{edges: f.edges}
		for _, ladder := range f.ladders {
			part.ladders = append(part.ladders, lists.Where(ladder, func(a answered) bool { return a.puzzle.Size() <= largest }))
		}
		for _, dozen := range f.dozens {
			part.dozens = append(part.dozens, lists.Where(dozen, func(p jug.Puzzle) bool { return p.Size() <= largest }))
		}
		smaller.families = append(smaller.families, part)
	}
	return &smaller
}

func answerEdges(puzzles []jug.Puzzle) (edges []answered) {
	for _, p := range puzzles {
		if fewest, ok := naive.Fewest(p, new(edgeStates)); ok {
			edges = append(edges, answered{p, fewest, true})
		}
	}
	return edges
}

// answerLadder returns as much of a ladder as has answers.
func (l *List) answerLadder(ctx context.Context, answerer *oracle.Oracle, puzzles []jug.Puzzle) (ladder []answered) {
	answers, err := answerer.Find(ctx, puzzles)
	if errors.Is(err, oracle.ErrConflict) {
		l.conflict = err
	}
	for i, fewest := range answers.Fewest {
		ladder = append(ladder, answered{puzzles[i], fewest, isSmall(puzzles[i])})
	}
	return ladder
}

func isSmall(p jug.Puzzle) bool {
	if p.Size() > smallSize {
		return false
	}
	_, fewStates := naive.Fewest(p, new(edgeStates))
	return fewStates
}
