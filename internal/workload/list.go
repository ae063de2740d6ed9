package workload

import (
	"bytes"
	"errors"
	"io"

	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// A List is puzzles whose text is JSON Lines. Within JSON that is one string,
// which is quicker to write and to read than an array of objects.
type List []jug.Puzzle

// MarshalText implements [encoding.TextMarshaler].
func (l List) MarshalText() ([]byte, error) {
	text, err := judge.JSONL.Input(l...)
	return []byte(text), err
}

// UnmarshalText implements [encoding.TextUnmarshaler]. No text is no puzzles.
func (l *List) UnmarshalText(text []byte) error {
	*l = make(List, 0, bytes.Count(text, []byte("\n")))
	if len(text) == 0 {
		return nil
	}
	reader := judge.NewReader(bytes.NewReader(text), judge.JSONL)
	for {
		var p jug.Puzzle
		switch err := reader.Read(&p); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		*l = append(*l, p)
	}
}
