package scan

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// ErrCutOff reports JSON that ends too soon.
var ErrCutOff = errors.New("the JSON is cut off; write each object whole, on one line")

// shown is how many bytes are kept of a text that only a message needs.
const shown = 512

// take takes the next byte if it is b.
func (s *Scanner) take(b byte) bool {
	if s.at < len(s.buffer) && s.buffer[s.at] == b {
		s.at++
		return true
	}
	return s.takeAfterSpace(b)
}

func (s *Scanner) takeAfterSpace(b byte) bool {
	next, err := s.Peek()
	if err != nil || next != b {
		return false
	}
	s.at++
	return true
}

// cutOff returns the error for a text that has no more.
func (s *Scanner) cutOff() error {
	if err := s.failure(); err != nil {
		return err
	}
	return ErrCutOff
}

// isBare reports whether b can be a part of a number or of a word such as true.
func isBare(b byte) bool {
	return b-'0' <= 9 || (b|0x20)-'a' < 26 || b == '-' || b == '+' || b == '.'
}

// unexpected returns the error for whatever comes next, in place of what.
func (s *Scanner) unexpected(what string) error {
	next, err := s.Peek()
	switch {
	case err != nil:
		return s.cutOff()
	case next == '{' || next == '[':
		return fmt.Errorf("want %s, not %c", what, next)
	case next == '"':
		text, err := s.Head(what)
		if err != nil {
			return err
		}
		return fmt.Errorf("want %s, not %.40q", what, text)
	case isBare(next):
		word, err := s.span(shown, isBare)
		if err != nil {
			return err
		}
		return fmt.Errorf("want %s, not %.40s", what, word)
	}
	s.at++
	rest, _ := s.span(utf8.UTFMax-1, func(b byte) bool { return !utf8.RuneStart(b) }) // It only ends the character.
	return fmt.Errorf("this is not JSON: want %s, not %q", what, append([]byte{next}, rest...))
}

// Array calls read for each element of an array, which an error calls what.
func (s *Scanner) Array(what string, read func() error) error {
	if !s.take('[') {
		return s.unexpected(what)
	}
	if s.take(']') {
		return nil
	}
	for {
		if err := read(); err != nil {
			return err
		}
		if s.take(',') {
			continue
		}
		if s.take(']') {
			return nil
		}
		return s.unexpected("a comma or ]")
	}
}

// Object calls read for the value of each field of an object. A field must be
// one of the known, of which there are at most 64, and must not be repeated.
func (s *Scanner) Object(known []string, read func(field string) error) error {
	if !s.take('{') {
		return s.notAnObject()
	}
	if s.take('}') {
		return nil
	}
	var seen uint64
	for {
		i, err := s.field(known)
		if err != nil {
			return err
		}
		if seen&(1<<i) != 0 {
			return fmt.Errorf("%s: the field is repeated", known[i])
		}
		seen |= 1 << i
		if err := read(known[i]); err != nil {
			return fmt.Errorf("%s: %w", known[i], err)
		}
		if s.take(',') {
			continue
		}
		if s.take('}') {
			return nil
		}
		return s.unexpected("a comma or }")
	}
}

func (s *Scanner) notAnObject() error {
	if s.take('[') {
		return errors.New("want an object, not [; JSON Lines has one object on each line")
	}
	return s.unexpected("an object")
}

// field takes a field's name and its colon, and returns its place in known.
func (s *Scanner) field(known []string) (int, error) {
	name, err := s.Head("a field")
	if err != nil {
		return 0, err
	}
	i := index(known, name)
	if i < 0 {
		i = index(known, narrow(name))
	}
	if i < 0 {
		return 0, fmt.Errorf("unknown field %.40q: the fields are %s", name, strings.Join(known, ", "))
	}
	if !s.take(':') {
		return 0, s.unexpected("a colon")
	}
	return i, nil
}

func index(known []string, name []byte) int {
	for i, k := range known {
		if k == string(name) {
			return i
		}
	}
	return -1
}

// Bool takes true or false.
func (s *Scanner) Bool() (bool, error) {
	const what = "true or false"
	if next, err := s.Peek(); err != nil || !isBare(next) {
		return false, s.unexpected(what)
	}
	word, err := s.span(shown, isBare)
	switch {
	case err != nil:
		return false, err
	case string(word) == "true":
		return true, nil
	case string(word) == "false":
		return false, nil
	case !s.more():
		return false, s.cutOff()
	}
	return false, fmt.Errorf("want %s, not %.40s", what, word)
}

// An Extent finds where a JSON value ends, in text that comes in pieces. It
// matches quotes and counts brackets, and checks nothing.
type Extent struct {
	depth           int
	quoted, escaped bool
}

// Find returns how many bytes of the next piece are in the value, and whether
// the value ends there.
func (e *Extent) Find(piece []byte) (n int, ended bool) {
	for i, b := range piece {
		switch {
		case e.escaped:
			e.escaped = false
		case e.quoted:
			e.escaped = b == '\\'
			e.quoted = b != '"' && b != '\n' // A quote left open spoils one line only.
		case b == '"':
			e.quoted = true
		case b == '{' || b == '[':
			e.depth++
		case e.depth == 0 && (b == ',' || b == '}' || b == ']'):
			return i, true
		case b == '}' || b == ']':
			e.depth--
			if e.depth == 0 {
				return i + 1, true
			}
		}
	}
	return len(piece), false
}
