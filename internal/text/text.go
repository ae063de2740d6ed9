// Package text reads text as people save it: with any line ends, in UTF-8 or
// UTF-16, with a byte-order mark, odd spaces or a closing Ctrl-Z.
package text

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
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
	// Log reads control bytes, such as colour codes, as spaces.
	Log bool

	raw, clean []byte // read and not yet cleaned; cleaned and not yet passed on
	buffers    [2][]byte
	wide       binary.ByteOrder // set for UTF-16
	sniffed    bool
	afterCR    bool
	closed     bool // by a Ctrl-Z
	err        error
}

const chunk = 64 << 10

func (c *Cleaner) Read(p []byte) (int, error) {
	for len(c.clean) == 0 {
		if c.err != nil {
			return 0, c.err
		}
		c.fill()
	}
	n := copy(p, c.clean)
	c.clean = c.clean[n:]
	return n, nil
}

// Failure returns the error of the source, if reading it has failed.
func (c *Cleaner) Failure() error {
	if errors.Is(c.err, io.EOF) || errors.Is(c.err, ErrBinary) {
		return nil
	}
	return c.err
}

func (c *Cleaner) fill() {
	if c.Wait != nil {
		if c.err = c.Wait(); c.err != nil {
			return
		}
	}
	if c.buffers[0] == nil {
		c.buffers[0] = make([]byte, chunk)
	}
	kept := copy(c.buffers[0], c.raw)
	n, err := c.Source.Read(c.buffers[0][kept:])
	c.raw, c.err = c.buffers[0][:kept+n], err
	if !c.sniffed {
		if len(c.raw) < 2 && err == nil {
			return
		}
		c.sniff()
	}
	if c.wide == nil && !c.afterCR && !c.closed && plain(c.raw) {
		c.clean, c.raw = c.raw, nil
		return
	}
	c.clean = c.buffers[1][:0]
	for len(c.raw) > 0 {
		r, size := c.decode()
		if size == 0 {
			break
		}
		if err := c.put(r, c.raw[:size]); err != nil {
			c.raw, c.err = nil, err
			break
		}
		c.raw = c.raw[size:]
	}
	if c.buffers[1] = c.clean; len(c.raw) > 0 && errors.Is(c.err, io.EOF) {
		c.err = fmt.Errorf("%w: it is cut off within a UTF-16 character", ErrBinary)
	}
}

// sniff finds UTF-16 by its byte-order mark, or by the zero byte that its
// first character has.
func (c *Cleaner) sniff() {
	switch first := string(c.raw[:min(2, len(c.raw))]); {
	case len(first) < 2:
	case first == "\xff\xfe" || first[1] == 0:
		c.wide = binary.LittleEndian
	case first == "\xfe\xff" || first[0] == 0:
		c.wide = binary.BigEndian
	}
	c.sniffed = true
}

func plain(text []byte) bool {
	for _, b := range text {
		if b-' ' > '~'-' ' && b != '\n' {
			return false
		}
	}
	return true
}

// decode returns the next character, or a size of 0 if it has not all arrived.
func (c *Cleaner) decode() (r rune, size int) {
	switch {
	case c.wide == nil && (utf8.FullRune(c.raw) || c.err != nil):
		if c.raw[0] == 0xA0 { // the non-breaking space of Windows-1252
			return ' ', 1
		}
		return utf8.DecodeRune(c.raw)
	case c.wide == nil || len(c.raw) < 2:
		return 0, 0
	}
	if r = rune(c.wide.Uint16(c.raw)); !utf16.IsSurrogate(r) {
		return r, 2
	}
	if len(c.raw) < 4 {
		return 0, 0
	}
	if r = utf16.DecodeRune(r, rune(c.wide.Uint16(c.raw[2:]))); r == utf8.RuneError {
		return r, 2
	}
	return r, 4
}

func (c *Cleaner) put(r rune, bytes []byte) error {
	afterCR := c.afterCR
	switch c.afterCR = r == '\r'; {
	case r == '\n' && afterCR, r == '\uFEFF', r == '\u200B':
	case r == '\n' || r == '\r':
		c.clean = append(c.clean, '\n')
	case unicode.IsSpace(r) || c.Log && r < ' ':
		c.clean = append(c.clean, ' ')
	case r == '\x1A':
		c.closed = true
	case r < ' ':
		return fmt.Errorf("%w: it has the control byte 0x%02X, as a binary file would", ErrBinary, r)
	case c.closed:
		return fmt.Errorf("%w: it goes on after a Ctrl-Z, as a binary file would", ErrBinary)
	case c.Narrow && r >= '！' && r <= '～':
		c.clean = append(c.clean, byte(r-'！'+'!'))
	case c.wide == nil: // A title in an older encoding is no error.
		c.clean = append(c.clean, bytes...)
	default:
		c.clean = utf8.AppendRune(c.clean, r)
	}
	return nil
}
