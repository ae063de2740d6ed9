// Package scan reads words and JSON, from bytes or from a stream, and holds
// the one parser of a puzzle's JSON form.
//
// It stands in for encoding/json, whose decoder holds each token whole, takes
// half a microsecond over one, and lets fields be repeated or differ in case.
// Here memory is constant, fields are known and single, and numbers are exact.
package scan

import "io"

// A Scanner reads one text. The bytes that a method returns are valid until
// the next call.
type Scanner struct {
	// Padded allows plus signs and leading zeros on numbers, which JSON forbids.
	Padded bool

	source io.Reader
	buffer []byte // buffer[at:] is read from the source and not yet scanned
	at     int
	err    error // what follows the buffer
	breaks int   // line ends passed
	kept   []byte
}

const chunk = 64 << 10

// Reset starts on a text in memory.
func (s *Scanner) Reset(text []byte) {
	s.source, s.buffer, s.at, s.err, s.breaks = nil, text, 0, io.EOF, 0
}

// Stream starts on a text that is read as it is needed.
func (s *Scanner) Stream(source io.Reader) {
	s.source, s.buffer, s.at, s.err, s.breaks = source, make([]byte, 0, chunk), 0, nil, 0
}

// Line returns the line that the Scanner is on.
func (s *Scanner) Line() int { return s.breaks + 1 }

// Rest returns what is left of a text in memory.
func (s *Scanner) Rest() []byte { return s.buffer[s.at:] }

// more reports whether there is a byte at s.at. If not, s.err says why.
func (s *Scanner) more() bool { return s.at < len(s.buffer) || s.refill() }

func (s *Scanner) refill() bool {
	for s.err == nil {
		var n int
		n, s.err = s.source.Read(s.buffer[:cap(s.buffer)])
		s.buffer, s.at = s.buffer[:n], 0
		if n > 0 {
			return true
		}
	}
	return false
}

// Peek skips white space, and returns the next byte without taking it.
func (s *Scanner) Peek() (byte, error) {
	for s.more() {
		b := s.buffer[s.at]
		if b > ' ' || !isSpace(b) {
			return b, nil
		}
		if b == '\n' {
			s.breaks++
		}
		s.at++
	}
	return 0, s.err
}

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\t' || b == '\r' }

// Word takes the bytes up to the next white space, but no more than limit. At
// the end it returns io.EOF.
func (s *Scanner) Word(limit int) ([]byte, error) {
	if _, err := s.Peek(); err != nil {
		return nil, err
	}
	return s.span(limit, func(b byte) bool { return b > ' ' })
}

// span takes up to limit bytes that belong.
func (s *Scanner) span(limit int, belongs func(byte) bool) ([]byte, error) {
	s.kept = s.kept[:0]
	for len(s.kept) < limit {
		if !s.more() {
			return s.kept, s.failure()
		}
		b := s.buffer[s.at]
		if !belongs(b) {
			break
		}
		s.kept = append(s.kept, b)
		s.at++
	}
	return s.kept, nil
}

// failure returns why there is no more text, unless that is its end.
func (s *Scanner) failure() error {
	if s.err == io.EOF { //nolint:errorlint // A Reader returns io.EOF itself.
		return nil
	}
	return s.err
}
