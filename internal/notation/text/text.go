// Package text reads text as people save it: with any line ends, in UTF-8 or
// UTF-16, with a byte-order mark, odd spaces or a closing Ctrl-Z.
package text

import (
	"bytes"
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
	// Quotes keeps what is not ASCII as it is, within a string of JSON.
	Quotes bool
	// Log reads control bytes, such as colour codes, as spaces.
	Log bool

	raw, clean []byte // read and not yet cleaned; cleaned and not yet passed on
	buffers    [2][]byte
	wide       binary.ByteOrder // set for UTF-16
	sniffed    bool
	afterCR    bool
	closed     bool // by a Ctrl-Z
	quoted     bool // within a string, if Quotes is set
	escaped    bool // and just after a backslash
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
		c.err = c.Wait()
		if c.err != nil {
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
		if c.Quotes {
			c.followQuotes(c.clean)
		}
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
	c.buffers[1] = c.clean
	if len(c.raw) > 0 && errors.Is(c.err, io.EOF) {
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
	r = rune(c.wide.Uint16(c.raw))
	if !utf16.IsSurrogate(r) {
		return r, 2
	}
	if len(c.raw) < 4 {
		return 0, 0
	}
	r = utf16.DecodeRune(r, rune(c.wide.Uint16(c.raw[2:])))
	if r == utf8.RuneError {
		return r, 2
	}
	return r, 4
}

// followQuotes is follow for all of a plain text.
func (c *Cleaner) followQuotes(text []byte) {
	lastLine := text[max(0, bytes.LastIndexByte(text, '\n')):]
	for _, b := range lastLine {
		c.follow(rune(b))
	}
}

// follow keeps track of whether the text is within a string. A string that is
// not closed ends with its line.
func (c *Cleaner) follow(r rune) {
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

// Narrow returns the ASCII character for a full-width one, and any other as it is.
func Narrow(r rune) rune {
	if r >= '！' && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

// keep passes on a character as it is.
func (c *Cleaner) keep(r rune, encoded []byte) {
	if c.wide == nil { // A title in an older encoding is no error.
		c.clean = append(c.clean, encoded...)
	} else {
		c.clean = utf8.AppendRune(c.clean, r)
	}
}

func (c *Cleaner) put(r rune, encoded []byte) error {
	afterCR := c.afterCR
	c.afterCR = r == '\r'
	if c.Quotes {
		c.follow(r)
	}
	switch {
	case c.quoted && r >= utf8.RuneSelf && !c.closed:
		c.keep(r, encoded)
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
	case c.Narrow && Narrow(r) != r:
		c.clean = append(c.clean, byte(Narrow(r)))
	default:
		c.keep(r, encoded)
	}
	return nil
}
