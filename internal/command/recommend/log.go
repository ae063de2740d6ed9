package recommend

import (
	"context"
	"fmt"
	"iter"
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

	output workload.Output // if it is not that of the whole workload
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

// A Log yields a workload's puzzles from the start, each time that it is ranged
// over. They need never all be in memory.
type Log = iter.Seq2[Entry, error]

func logOf(entries ...Entry) Log {
	return func(yield func(Entry, error) bool) {
		for i := 0; i < len(entries) && yield(entries[i], nil); i++ {
		}
	}
}

const (
	// sampled is how many puzzles of each power of ten the solvers are ranked on.
	sampled = 64
	// leastRead is how many puzzles are read however short the time is.
	leastRead = 4096
)

// readLog counts the log's puzzles until the context ends, notes what each solver
// promises for them, and returns a sample of them.
func (m *measurement) readLog(ctx context.Context, req *Request) ([]workload.PuzzleSet, error) {
	sorter := workload.NewSorter(sampled, req.Seed)
	promises := slices.Repeat([]algorithms.Guarantee{algorithms.Shortest}, len(req.Known))
	for e, err := range m.log {
		if err != nil {
			return nil, err
		}
		if m.unread = m.total >= leastRead && ctx.Err() != nil; m.unread {
			break
		}
		m.total++
		_ = sorter.Add(&e.Puzzle, "") // Only a group can be refused.
		for i, s := range req.Known {
			promises[i] = min(promises[i], s.Supports(e.Puzzle))
		}
	}
	for i, s := range req.Known {
		m.promises[s.Name()] = promises[i]
	}
	return sorter.Sets(), nil
}
