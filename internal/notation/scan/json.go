package scan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// ErrCutOff reports JSON that ends too soon.
var ErrCutOff = errors.New("the JSON is cut off")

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
// One that is null counts as absent.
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
		if next, _ := s.Peek(); next == 'n' { // An error comes again.
			_, err = s.literal("a value", "null")
		} else {
			err = read(known[i])
		}
		if err != nil {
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
	i, err := s.literal("true or false", "false", "true")
	return i == 1, err
}

// literal takes one of some words, and returns which.
func (s *Scanner) literal(what string, words ...string) (int, error) {
	if next, err := s.Peek(); err != nil || !isBare(next) {
		return 0, s.unexpected(what)
	}
	word, err := s.span(shown, isBare)
	switch i := index(words, word); {
	case err != nil || i >= 0:
		return i, err
	case !s.more():
		return 0, s.cutOff()
	}
	return 0, fmt.Errorf("want %s, not %.40s", what, word)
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

// longestString is the limit, in bytes, on a string that is needed whole.
const longestString = 1 << 20

// String takes a string, which an error calls what.
func (s *Scanner) String(what string) ([]byte, error) {
	raw, escaped, err := s.wholeString(what)
	if escaped {
		raw = unescape(raw)
	}
	return raw, err
}

// wholeString is rawString for one that must not be cut short.
func (s *Scanner) wholeString(what string) (raw []byte, escaped bool, err error) {
	raw, escaped, err = s.rawString(what, longestString+1)
	if len(raw) > longestString {
		return nil, false, errors.New("the string is longer than the limit of 1 MiB")
	}
	return raw, escaped, err
}

// Head takes a string of any length, and returns enough of it for a message.
func (s *Scanner) Head(what string) ([]byte, error) {
	raw, escaped, err := s.rawString(what, shown)
	if escaped {
		raw = unescape(raw)
	}
	return raw, err
}

// rawString takes a string, and returns it as it is written between its quotes.
// Of a long one it keeps about limit bytes, and no fewer. No escape is split.
func (s *Scanner) rawString(what string, limit int) (raw []byte, escaped bool, err error) {
	if !s.take('"') {
		return nil, false, s.unexpected(what)
	}
	s.kept = s.kept[:0]
	for s.more() {
		rest := s.buffer[s.at:]
		n := plainRun(rest)
		s.at += n
		if n < len(rest) && rest[n] == '"' && len(s.kept) == 0 { // the usual case, with no copy
			s.at++
			return rest[:min(n, limit)], false, nil
		}
		room := max(0, limit-len(s.kept))
		s.kept = append(s.kept, rest[:min(n, room)]...)
		if n == len(rest) {
			continue
		}
		s.at++
		switch rest[n] {
		case '"':
			return s.kept, escaped, nil
		case '\\':
			escaped = true
			if err := s.escape(len(s.kept) < limit); err != nil {
				return nil, false, err
			}
		default:
			return nil, false, fmt.Errorf("this is not JSON: a string has %q in it, or is not closed", rest[n])
		}
	}
	return nil, false, s.cutOff()
}

// plainRun returns how many bytes stand for themselves in a string.
func plainRun(text []byte) int {
	for i, b := range text {
		if b == '"' || b == '\\' || b < ' ' {
			return i
		}
	}
	return len(text)
}

// escape takes what follows a backslash.
func (s *Scanner) escape(keep bool) error {
	sequence := append(make([]byte, 0, len(`\u0000`)), '\\')
	length, allowed := len(`\n`), `"\/bfnrtu`
	for len(sequence) < length {
		if !s.more() {
			return s.cutOff()
		}
		b := s.buffer[s.at]
		s.at++
		sequence = append(sequence, b)
		if strings.IndexByte(allowed, b) < 0 {
			return fmt.Errorf("this is not JSON: %#q is no escape", string(sequence))
		}
		if b == 'u' {
			length, allowed = len(`\u0000`), "0123456789abcdefABCDEF"
		}
	}
	if keep {
		s.kept = append(s.kept, sequence...)
	}
	return nil
}

// unescape returns the text of what rawString has passed.
func unescape(raw []byte) []byte {
	var text string
	_ = json.Unmarshal([]byte(`"`+string(raw)+`"`), &text) // It has been checked.
	return []byte(text)
}

// Narrow returns the ASCII character for a full-width one, and any other as it is.
func Narrow(r rune) rune {
	if r >= '！' && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

// narrow turns full-width characters into ASCII, in a string that is no free text.
func narrow(s []byte) []byte { return bytes.Map(Narrow, s) }

var errEncoding = errors.New("the text is in neither UTF-8 nor UTF-16")

// ID takes a string or a number, and returns it as JSON text.
func (s *Scanner) ID() (string, error) {
	const what = "a string or a number"
	if next, _ := s.Peek(); next != '"' { // An error comes again from number.
		number, err := s.number(what)
		return string(number), err
	}
	raw, _, err := s.wholeString(what)
	switch {
	case err != nil:
		return "", err
	case !utf8.Valid(raw):
		return "", errEncoding
	}
	return `"` + string(raw) + `"`, nil
}

// idText returns the text of an id that is a string.
func idText(id string) (text string, isString bool) {
	err := json.Unmarshal([]byte(id), &text)
	return text, err == nil
}

// SameID reports whether two ids have the same value, however each is written.
func SameID(a, b string) bool {
	if a == b || a == "" || b == "" {
		return a == b
	}
	textA, stringA := idText(a)
	textB, stringB := idText(b)
	if stringA || stringB {
		return stringA == stringB && textA == textB
	}
	return parseDecimal(a) == parseDecimal(b)
}

// ShowID returns an id as a message gives it: short, and printable.
func ShowID(id string) string {
	if text, isString := idText(id); isString {
		return fmt.Sprintf("%.80q", text)
	}
	return fmt.Sprintf("%.80s", id)
}
