package judge

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/jugbench/jugbench/internal/notation/text"
)

// A stream is cleaned text whose lines may be of any length, as they are in a file
// of answers or an array of puzzles. It counts the lines that it passes.
type stream struct {
	*bufio.Reader
	line     int
	lastWord []byte
}

// longestWord is longer than any word of a right answer.
const longestWord = 64

var errLongSpace = errors.New("there are more spaces in a row than the limit of 64 MiB")

// isBadText reports whether an error in reading is the fault of the text.
func isBadText(err error) bool {
	return errors.Is(err, text.ErrBinary) || errors.Is(err, errLongSpace)
}

// buffered returns at least one byte of what comes next, without taking it.
func (s *stream) buffered() ([]byte, error) {
	if _, err := s.Peek(1); err != nil {
		return nil, err
	}
	return s.Peek(s.Buffered())
}

// take moves past a piece, which is the start of what buffered returned.
func (s *stream) take(piece []byte) []byte {
	s.line += bytes.Count(piece, []byte("\n"))
	_, _ = s.Discard(len(piece)) // The piece is in the buffer, so this cannot fail.
	return piece
}

// peek skips white space, and returns the next byte without taking it.
func (s *stream) peek() (byte, error) {
	b, err := s.takeAfterSpace()
	if err != nil {
		return 0, err
	}
	return b, s.UnreadByte()
}

func (s *stream) takeAfterSpace() (byte, error) {
	for range longestSkip {
		b, err := s.ReadByte()
		switch {
		case err != nil:
			return 0, err
		case b == '\n':
			s.line++
		case b != ' ':
			return b, nil
		}
	}
	return 0, errLongSpace
}

// word takes the next word, or the first longestWord bytes of it. At the end it
// returns io.EOF. The word is valid until the next call.
func (s *stream) word() ([]byte, error) {
	b, err := s.takeAfterSpace()
	for s.lastWord = s.lastWord[:0]; err == nil; b, err = s.ReadByte() {
		if b <= ' ' || len(s.lastWord) == longestWord {
			return s.lastWord, s.UnreadByte()
		}
		s.lastWord = append(s.lastWord, b)
	}
	if len(s.lastWord) > 0 && errors.Is(err, io.EOF) {
		return s.lastWord, nil
	}
	return nil, err
}
