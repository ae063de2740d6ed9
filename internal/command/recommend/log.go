package recommend

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// An Entry is a puzzle of a workload, and where it stands in a user's file.
type Entry struct {
	Puzzle jug.Puzzle
	File   string
	Line   int
	// ID is the puzzle's id as JSON, or "".
	ID string
}

func (e *Entry) name() string {
	switch {
	case e.ID != "":
		return fmt.Sprintf("id %s (%s, line %d)", e.ID, e.File, e.Line)
	case e.Line > 0:
		return fmt.Sprintf("line %d of %s", e.Line, e.File)
	}
	return e.Puzzle.String()
}

// A Log yields a user's puzzles from the start, each time that it is ranged
// over. They need never all be in memory.
type Log = iter.Seq2[Entry, error]

// An item is an entry as a solver is given it.
type item struct {
	Entry
	output workload.Output
	place  int // in the log, from 0
	// weight is its share in the mean time, and standsFor its share in a percentile.
	// In a sample of a log, both are the number of puzzles that it stands for.
	weight, standsFor float64
}

// A source has the puzzles of a workload: a user's log, or seeded ones.
type source interface {
	// sample returns a part's puzzles in a round, from 1.
	sample(p part, round int) ([]item, error)
	// all yields every puzzle, and total counts them.
	all(yield func(item, error) bool)
	total() int
}

const (
	// sampled is how many puzzles of each power of ten a log's sample has.
	sampled = 64
	// leastRead is how many puzzles are read however short the time is.
	leastRead = 4096
)

// A userLog is a log that has been read once. Its sample is the same in every round.
type userLog struct {
	entries Log
	output  workload.Output
	read    int  // the puzzles that there was time to read
	unread  bool // it has more
	// classes has the puzzles by the next power of ten of their size.
	classes map[int64]*sizeClass
	// unsupported and onlyValid say which of the solvers that were asked do not handle
	// some puzzle, and which do not promise the fewest moves for some.
	unsupported, onlyValid map[string]bool
}

type sizeClass struct {
	total  int
	sample []item
}

// readLog counts and samples a log until the context ends. It asks some solvers
// about each puzzle, so that no time goes on one that the last line rules out.
func readLog(ctx context.Context, entries Log, output workload.Output, seed uint64, ask []algorithms.Solver) (*userLog, error) {
	l := &userLog{entries: entries, output: output, classes: map[int64]*sizeClass{}, unsupported: map[string]bool{}, onlyValid: map[string]bool{}}
	random := rand.New(rand.NewPCG(seed, 0))
	promises := slices.Repeat([]algorithms.Guarantee{algorithms.Shortest}, len(ask))
	for e, err := range entries {
		if err != nil {
			return nil, err
		}
		if l.read >= leastRead && ctx.Err() != nil {
			l.unread = true
			break
		}
		l.classOf(&e.Puzzle).add(item{Entry: e, output: output, place: l.read}, random)
		l.read++
		for i, s := range ask {
			if promises[i] != algorithms.Unsupported {
				promises[i] = min(promises[i], s.Supports(e.Puzzle))
			}
		}
	}
	for i, s := range ask {
		l.unsupported[s.Name()] = promises[i] == algorithms.Unsupported
		l.onlyValid[s.Name()] = promises[i] == algorithms.Valid
	}
	for _, c := range l.classes {
		c.finish()
	}
	return l, nil
}

func (l *userLog) classOf(p *jug.Puzzle) *sizeClass {
	power, size := int64(1), p.Size()
	for power < size {
		power *= 10
	}
	if l.classes[power] == nil {
		l.classes[power] = &sizeClass{}
	}
	return l.classes[power]
}

// add is reservoir sampling: every puzzle so far is equally likely to be in the sample.
func (c *sizeClass) add(it item, random *rand.Rand) {
	c.total++
	if len(c.sample) < sampled {
		c.sample = append(c.sample, it)
	} else if i := random.IntN(c.total); i < sampled {
		c.sample[i] = it
	}
}

// finish puts the sample in the log's order, and gives its puzzles their weights.
func (c *sizeClass) finish() {
	slices.SortFunc(c.sample, func(a, b item) int { return cmp.Compare(a.place, b.place) })
	weight := float64(c.total) / float64(len(c.sample))
	for i := range c.sample {
		c.sample[i].weight, c.sample[i].standsFor = weight, weight
	}
}

// parts returns a part for each power of ten, the smallest first.
func (l *userLog) parts() (parts []part) {
	for _, size := range slices.Sorted(maps.Keys(l.classes)) {
		set := workload.Set{Kind: workload.Cases, Shape: workload.Given, Size: size}
		parts = append(parts, part{workload.Task{Set: set, Output: l.output}, float64(l.classes[size].total)})
	}
	return parts
}

func (l *userLog) sample(p part, _ int) ([]item, error) { return l.classes[p.Size].sample, nil }

func (l *userLog) total() int { return l.read }

func (l *userLog) all(yield func(item, error) bool) {
	place := 0
	for e, err := range l.entries {
		if !yield(item{Entry: e, output: l.output, place: place, weight: 1, standsFor: 1}, err) {
			return
		}
		place++
	}
}
