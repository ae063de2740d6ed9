package record

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// NoPlan is the number of moves of a puzzle that has no plan.
const NoPlan = -1

// A DrawKey names the puzzles of a set in one round. A user's puzzles are the
// same in every round, and are stored once, as round 0.
type DrawKey struct {
	workload.Set
	Round int `json:"round,omitempty"`
}

// KeyOf returns the key of the puzzles that a set has in a round.
func KeyOf(set workload.Set, round int) DrawKey {
	if set.Kind == workload.Cases {
		round = 0
	}
	return DrawKey{set, round}
}

// A Draw is the puzzles of a set in one round, which every solver gets, and the
// fewest moves of each.
type Draw struct {
	DrawKey
	Puzzles []jug.Puzzle `json:"puzzles"`
	Fewest  []int64      `json:"fewest"`
}

// Columns are a sample's figures for each puzzle of its [Draw], in that order.
// To keep a record small, Moves is nil if all are the fewest, and States is nil
// if all are 0.
type Columns struct {
	Ns     []float64 `json:"ns,omitempty"`
	Moves  []int64   `json:"moves,omitempty"`
	States []int64   `json:"states,omitempty"`
}

// A Row is what one solver did on one puzzle.
type Row struct {
	Round  int
	Puzzle *jug.Puzzle
	// Fewest is the fewest moves, and Moves the solver's own. Both are NoPlan if
	// there is no plan.
	Fewest, Moves int64
	States        int64
	// Ns is the time of one call.
	Ns float64
}

// Rows yields the rows of all of a cell's samples. There are none in a record of
// version 1 or of go test, nor for a program that got many puzzles in one process.
func (c *CellResult) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for _, s := range c.Samples {
			for i, ns := range s.Each.Ns {
				row := Row{Round: s.Round, Puzzle: &s.Draw.Puzzles[i], Fewest: s.Draw.Fewest[i], Moves: s.Draw.Fewest[i], Ns: ns}
				if s.Each.Moves != nil {
					row.Moves = s.Each.Moves[i]
				}
				if s.Each.States != nil {
					row.States = s.Each.States[i]
				}
				if !yield(row) {
					return
				}
			}
		}
	}
}

// A sampleNote is the comment before a sample's line. It holds what the
// benchmark format cannot.
type sampleNote struct {
	Round int `json:"round"`
	Columns
}

// attach gives a sample its round, its puzzles and its rows.
func (n *sampleNote) attach(s *Sample, d *Draw) error {
	if d == nil || n.Round < 1 {
		return fmt.Errorf("the puzzles of its round, %d, are not in the record", n.Round)
	}
	for _, length := range []int{len(n.Ns), len(n.Moves), len(n.States)} {
		if length != 0 && length != len(d.Puzzles) {
			return fmt.Errorf("it has %d rows for the %d puzzles of its round", length, len(d.Puzzles))
		}
	}
	if slices.ContainsFunc(n.Ns, func(ns float64) bool { return ns == 0 || !plausible(ns) }) {
		return errors.New("one of its rows has a time that cannot have been measured")
	}
	s.Round, s.Draw, s.Each = n.Round, d, n.Columns
	return nil
}
