package scan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// longestString is the limit, in bytes, on a string that is needed whole.
const longestString = 1 << 20

var errLongString = errors.New("the string is longer than the limit of 1 MiB")

// String takes a string, which an error calls what.
func (s *Scanner) String(what string) ([]byte, error) {
	raw, escaped, err := s.rawString(what, longestString+1)
	switch {
	case err != nil:
		return nil, err
	case len(raw) > longestString:
		return nil, errLongString
	case escaped:
		return unescape(raw), nil
	}
	return raw, nil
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
	raw, _, err := s.rawString(what, longestString+1)
	switch {
	case err != nil:
		return "", err
	case len(raw) > longestString:
		return "", errLongString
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
