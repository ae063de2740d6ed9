package recommend

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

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

	output workload.Output // if it is not that of the whole workload
}

type timedEntry struct {
	Entry
	ns float64
}

// name says which puzzle it is, or is "" if that is not known.
func (e *Entry) name() string {
	switch {
	case e == nil || e.Puzzle.Jugs() == 0:
		return ""
	case e.ID != "":
		return fmt.Sprintf("id %s (%s, line %d)", e.ID, e.File, e.Line)
	case e.Line > 0:
		return fmt.Sprintf("line %d of %s", e.Line, e.File)
	}
	return e.Puzzle.String()
}

// A Source has a user's puzzles. They are never all in memory.
type Source interface {
	// Entries yields them from the start, each time that it is called.
	Entries() iter.Seq2[Entry, error]
	// Share returns how far the first reading came, from 0 to 1, or 0 if that is not known.
	Share() float64
}

// A log is the puzzles of a workload, as far as there was time to read them.
type log struct {
	entries iter.Seq2[Entry, error]
	len     int
	unread  bool
	// promises has the least that each solver promises for any of them.
	promises map[string]algorithms.Guarantee
}

const (
	// sampled is how many puzzles of each power of ten the solvers are ranked on.
	sampled = 64
	// clockEvery is how many puzzles are read between looks at the clock.
	clockEvery = 4096
)

// readLog reads until the deadline, and returns the log and a sample of it.
func readLog(ctx context.Context, entries iter.Seq2[Entry, error], r *Request, deadline time.Time) (*log, []workload.PuzzleSet, error) {
	l := &log{entries: entries, promises: map[string]algorithms.Guarantee{}}
	sorter := workload.NewSorter(sampled, r.Seed)
	promises := slices.Repeat([]algorithms.Guarantee{algorithms.Shortest}, len(r.Known))
	for e, err := range entries {
		if err != nil {
			return nil, nil, err
		}
		if l.len > 0 && l.len%clockEvery == 0 && (time.Now().After(deadline) || ctx.Err() != nil) {
			l.unread = true
			break
		}
		l.len++
		_ = sorter.Add(&e.Puzzle, "") // Only a group can be refused.
		for i, s := range r.Known {
			if promises[i] != algorithms.Unsupported {
				promises[i] = min(promises[i], s.Supports(e.Puzzle))
			}
		}
	}
	for i, s := range r.Known {
		l.promises[s.Name()] = promises[i]
	}
	return l, sorter.Sets(), ctx.Err()
}

// entries yields the puzzles of a seeded workload.
func (s sets) entries(parts []part) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for _, part := range parts {
			for _, p := range s[part.Set] {
				if !yield(Entry{Puzzle: p, output: part.Output}, nil) {
					return
				}
			}
		}
	}
}
