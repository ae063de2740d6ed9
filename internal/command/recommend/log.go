package recommend

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/billiard"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// An Origin is a puzzle of a workload, and where it stands in a user's file.
type Origin struct {
	File string
	Line int
	// ID is the puzzle's id as JSON, or "".
	ID string

	text   string // the puzzle as JSON, which is a fifth of its size in memory
	output workload.Output
}

// name says which puzzle it is.
func (e Origin) name() string {
	switch {
	case e.ID != "":
		return fmt.Sprintf("id %s (%s, line %d)", e.ID, e.File, e.Line)
	case e.Line > 0:
		return fmt.Sprintf("line %d of %s", e.Line, e.File)
	}
	return e.text
}

// The sample for ranking has randomKept puzzles of each power of ten, and the
// hardestKept that look hardest by each measure.
const (
	randomKept  = 64
	hardestKept = 3
)

// A Log is every puzzle of a workload, and a sample of them.
type Log struct {
	entries  []Origin
	solvers  catalog.Solvers
	promises []algorithms.Guarantee // each solver's least
	sorter   *workload.Sorter
	// largest has the puzzles with the largest tables, and longest the polygons
	// with the longest plans. They matter if time ends before the log does.
	largest, longest []scored
}

type scored struct {
	jug.Puzzle
	score float64
}

// NewLog returns an empty log, for a choice among some solvers.
func NewLog(solvers catalog.Solvers, seed uint64) *Log {
	return &Log{
		solvers: solvers, sorter: workload.NewSorter(randomKept, seed),
		promises: slices.Repeat([]algorithms.Guarantee{algorithms.Shortest}, len(solvers)),
	}
}

// Len returns the number of puzzles.
func (l *Log) Len() int { return len(l.entries) }

// Add takes the next of a user's puzzles.
func (l *Log) Add(p *jug.Puzzle, e Origin) {
	l.note(p, e)
	_ = l.sorter.Add(p, "") // Only a group can be refused.
	l.largest = offer(l.largest, scored{*p, volume(p)})
	// A search takes about as long as the plan, or if there is none, as the size.
	// Neither can pass the size by much, so most puzzles need not be counted.
	if len(l.longest) == hardestKept && plansPerSize*float64(p.Size()) < l.longest[hardestKept-1].score {
		return
	}
	if r, err := (billiard.Solver{}).Count(context.Background(), *p, algorithms.Limits{}); err == nil {
		if !r.Solvable {
			r.Moves = p.Size()
		}
		l.longest = offer(l.longest, scored{*p, float64(r.Moves)})
	}
}

// plansPerSize bounds a polygon's plan, in moves for each unit of its size.
const plansPerSize = 6

func (l *Log) note(p *jug.Puzzle, e Origin) {
	e.text = p.String()
	l.entries = append(l.entries, e)
	for i, s := range l.solvers {
		l.promises[i] = min(l.promises[i], s.Supports(*p))
	}
}

// volume is the logarithm of the number of combinations of amounts.
func volume(p *jug.Puzzle) (v float64) {
	caps := p.Capacities()
	for _, c := range caps[:p.Jugs()] {
		v += math.Log1p(float64(c))
	}
	if !p.Tap() {
		v -= math.Log1p(float64(p.Size()))
	}
	return v
}

func offer(list []scored, p scored) []scored {
	if len(list) == hardestKept && p.score <= list[hardestKept-1].score || slices.Contains(list, p) {
		return list
	}
	list = append(list, p)
	slices.SortStableFunc(list, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	return list[:min(len(list), hardestKept)]
}

// hardest returns those that look hardest and are not in the samples.
func (l *Log) hardest(samples []workload.PuzzleSet) (puzzles []jug.Puzzle) {
	for _, s := range slices.Concat(l.largest, l.longest) {
		sampled := slices.ContainsFunc(samples, func(in workload.PuzzleSet) bool { return slices.Contains(in.Puzzles, s.Puzzle) })
		if !sampled && !slices.Contains(puzzles, s.Puzzle) {
			puzzles = append(puzzles, s.Puzzle)
		}
	}
	return puzzles
}

const unsupported = "unsupported: it does not handle all of these puzzles"

// objection returns what a solver's own word on the puzzles rules it out for.
func (l *Log) objection(solver string, n Needs) string {
	switch l.promises[slices.Index(l.solvers.Names(), solver)] {
	case algorithms.Unsupported:
		return unsupported
	case algorithms.Valid:
		if n.Shortest {
			return notShortest
		}
	}
	return ""
}

// find returns the first entry of a puzzle. A nil log knows only the puzzle.
func (l *Log) find(text string) Origin {
	if l != nil {
		if i := slices.IndexFunc(l.entries, func(e Origin) bool { return e.text == text }); i >= 0 {
			return l.entries[i]
		}
	}
	return Origin{text: text}
}

// puzzlesOf reads entries back.
func puzzlesOf(entries []Origin) ([]jug.Puzzle, error) {
	var text strings.Builder
	for _, e := range entries {
		text.WriteString(e.text + "\n")
	}
	var puzzles workload.List
	err := puzzles.UnmarshalText([]byte(text.String()))
	return puzzles, err
}
