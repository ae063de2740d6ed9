package record

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/jugbench/jugbench/internal/workload"
)

// A Detail says why a cell has no time. Format 1 stores it as one text: the
// puzzle's JSON object and a colon, if there is a puzzle, and then the cause.
type Detail struct {
	// Puzzle is the one that the cell failed on, as JSON, or "".
	Puzzle string
	Cause  string
}

func (d Detail) String() string {
	if d.Puzzle == "" {
		return d.Cause
	}
	return d.Puzzle + ": " + d.Cause
}

// MarshalText returns the detail as it is stored.
func (d Detail) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a stored detail. No other code splits the puzzle from the cause.
func (d *Detail) UnmarshalText(text []byte) error {
	*d = Detail{Cause: string(text)}
	var puzzle json.RawMessage
	if json.NewDecoder(strings.NewReader(d.Cause)).Decode(&puzzle) == nil && text[0] == '{' {
		if cause, ok := strings.CutPrefix(d.Cause[len(puzzle):], ": "); ok {
			*d = Detail{string(puzzle), cause}
		}
	}
	return nil
}

// DetailOf returns the detail of a cell that ended with an error. If the error
// wraps a [workload.PuzzleError], only the PuzzleError is kept.
func DetailOf(err error) Detail {
	if e, ok := errors.AsType[*workload.PuzzleError](err); ok {
		return Detail{e.Puzzle.String(), e.Err.Error()}
	}
	return Detail{Cause: err.Error()}
}
