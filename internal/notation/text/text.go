// Package text reads text as people save it: with any line ends, in UTF-8 or
// UTF-16, with a byte-order mark, odd spaces or a closing Ctrl-Z.
package text

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/jugbench/jugbench/internal/notation/scan"
)

// ErrBinary reports bytes that cannot be read as text.
var ErrBinary = errors.New("the file is not plain text")

// A Cleaner turns text into UTF-8 whose only white space is
// ' ' and '\n'. It passes on all that it can before it reads again, so a line
// typed at a terminal arrives at once.
type Cleaner struct {
	Source io.Reader
	// Wait, if set, is called before each read from the source, and can refuse it.
	Wait func() error
	// Narrow turns full-width digits and punctuation into ASCII.
	Narrow bool
	// Quotes keeps what is not ASCII as it is, within a string of JSON.
	Quotes bool
	// Log reads control bytes, such as colour codes, as spaces.
	Log bool

	clean io.Reader // nil before the first read
	err   error     // what ended the source
}

const chunk = 64 << 10

func (c *Cleaner) Read(p []byte) (int, error) {
	if c.clean == nil {
		raw := bufio.NewReaderSize(source{c}, chunk)
		decoded := transform.NewReader(raw, encoding.BOMOverride(unmarked(raw)))
		c.clean = transform.NewReader(decoded, &cleaning{Cleaner: c})
	}
	return c.clean.Read(p)
}

// Failure returns the error of the source, if reading it has failed.
func (c *Cleaner) Failure() error {
	if errors.Is(c.err, io.EOF) {
		return nil
	}
	return c.err
}

// A source reads from a Cleaner's Source, up to the first error.
type source struct{ *Cleaner }

func (s source) Read(p []byte) (n int, _ error) {
	if s.err == nil && s.Wait != nil {
		s.err = s.Wait()
	}
	if s.err == nil {
		n, s.err = s.Source.Read(p)
	}
	return n, s.err
}

// unmarked returns the decoder for a text with no byte-order mark. It knows
// UTF-16 by the zero byte that its first character has.
func unmarked(raw *bufio.Reader) transform.Transformer {
	switch first, _ := raw.Peek(2); { // An error comes again.
	case len(first) < 2:
	case first[1] == 0:
		return encoding.UTF16(encoding.LittleEndian, encoding.IgnoreBOM).NewDecoder()
	case first[0] == 0:
		return encoding.UTF16(encoding.BigEndian, encoding.IgnoreBOM).NewDecoder()
	}
	return transform.Nop
}

// A cleaning transforms decoded text as its Cleaner asks. Bytes that are not
// UTF-8 pass, since a title in an older encoding is no error.
type cleaning struct {
	*Cleaner
	transform.NopResetter

	afterCR bool
	broken  bool // the last character is what the decoder gives for half of one
	closed  bool // by a Ctrl-Z
	quoted  bool // within a string, if Quotes is set
	escaped bool // and just after a backslash
}

func (c *cleaning) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if len(dst) < len(src) { // Cleaning never lengthens a text.
		return 0, 0, transform.ErrShortDst
	}
	if !c.afterCR && !c.broken && !c.closed && plain(src) {
		if c.Quotes {
			for _, b := range src[max(0, bytes.LastIndexByte(src, '\n')):] {
				c.follow(rune(b))
			}
		}
		return copy(dst, src), len(src), nil
	}
	out := dst[:0]
	for read < len(src) && err == nil {
		if !atEOF && !utf8.FullRune(src[read:]) {
			return len(out), read, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(src[read:])
		c.broken = r == utf8.RuneError && size > 1
		if src[read] == 0xA0 { // the non-breaking space of Windows-1252
			r = ' '
		}
		out, err = c.put(out, r, src[read:read+size])
		read += size
	}
	if atEOF && c.broken && err == nil {
		err = fmt.Errorf("%w: it is cut off within a UTF-16 character", ErrBinary)
	}
	return len(out), read, err
}

// put appends what stands for a character.
func (c *cleaning) put(out []byte, r rune, encoded []byte) ([]byte, error) {
	afterCR := c.afterCR
	c.afterCR = r == '\r'
	if c.Quotes {
		c.follow(r)
	}
	switch {
	case c.quoted && r >= utf8.RuneSelf && !c.closed:
		out = append(out, encoded...)
	case r == '\n' && afterCR, r == '\uFEFF', r == '\u200B':
	case r == '\n' || r == '\r':
		out = append(out, '\n')
	case unicode.IsSpace(r) || c.Log && r < ' ':
		out = append(out, ' ')
	case r == '\x1A':
		c.closed = true
	case r < ' ':
		return out, fmt.Errorf("%w: it has the control byte 0x%02X, as a binary file would", ErrBinary, r)
	case c.closed:
		return out, fmt.Errorf("%w: it goes on after a Ctrl-Z, as a binary file would", ErrBinary)
	case c.Narrow && scan.Narrow(r) != r:
		out = append(out, byte(scan.Narrow(r)))
	default:
		out = append(out, encoded...)
	}
	return out, nil
}

// follow keeps track of whether the text is within a string. A string that is
// not closed ends with its line.
func (c *cleaning) follow(r rune) {
	switch {
	case r == '\n' || r == '\r':
		c.quoted, c.escaped = false, false
	case c.escaped:
		c.escaped = false
	case r == '"':
		c.quoted = !c.quoted
	case r == '\\':
		c.escaped = c.quoted
	}
}

// plain reports whether text is all ASCII, with no control but '\n'. It tests
// eight bytes at once. While each is below 0x80, adding up to 0x80 to each
// carries into its own top bit and no further.
func plain(text []byte) bool {
	const each, tops = 0x0101010101010101, 0x8080808080808080
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		fromSpace := word + (0x80-' ')*each
		notNewline := (word ^ '\n'*each) + 0x7F*each
		if (word|notNewline&^fromSpace)&tops != 0 {
			return false
		}
	}
	for _, b := range text {
		if b >= utf8.RuneSelf || b < ' ' && b != '\n' {
			return false
		}
	}
	return true
}
