// Package text reads text as people save it: in UTF-8, or in UTF-16 with a
// byte-order mark, and with any line ends, odd spaces or a closing Ctrl-Z.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
	// Log reads control bytes, such as colour codes, as spaces. It keeps the spaces that
	// are not ASCII, since the names in a record may have them.
	Log bool

	clean io.Reader // nil before the first read
	err   error     // what ended the source
}

const chunk = 64 << 10

func (c *Cleaner) Read(p []byte) (int, error) {
	if c.clean == nil {
		raw := bufio.NewReaderSize(source{c}, chunk)
		decoded := transform.NewReader(raw, encoding.BOMOverride(transform.Nop))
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

// A cleaning transforms decoded text as its Cleaner asks. Bytes that are not
// UTF-8 pass, since a title in an older encoding is no error.
type cleaning struct {
	*Cleaner
	transform.NopResetter

	afterCR bool
	closed  bool // by a Ctrl-Z
	quoted  bool // within a string, if Quotes is set
	escaped bool // and just after a backslash
}

func (c *cleaning) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if len(dst) < len(src) { // Cleaning never lengthens a text.
		return 0, 0, transform.ErrShortDst
	}
	out := dst[:0]
	for read < len(src) && err == nil {
		rest := src[read:]
		endsCRLF := c.afterCR && rest[0] == '\n'
		if isClean[rest[0]] && !endsCRLF && !c.closed {
			run := cleanStart(rest)
			c.follow(run)
			out, read = append(out, run...), read+len(run)
			continue
		}
		if !atEOF && !utf8.FullRune(rest) {
			return len(out), read, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(rest)
		if rest[0] == 0xA0 { // the non-breaking space of Windows-1252
			r = ' '
		}
		out, err = c.put(out, r, rest[:size])
		read += size
	}
	return len(out), read, err
}

// isClean is true for the bytes that need no cleaning.
var isClean = func() (clean [256]bool) {
	for b := range utf8.RuneSelf {
		clean[b] = b >= ' ' || b == '\n'
	}
	return clean
}()

// cleanStart returns the text up to the first byte that may need cleaning.
func cleanStart(text []byte) []byte {
	for i, b := range text {
		if !isClean[b] {
			return text[:i]
		}
	}
	return text
}

// put appends what stands for a character.
func (c *cleaning) put(out []byte, r rune, encoded []byte) ([]byte, error) {
	afterCR := c.afterCR
	c.follow(encoded)
	switch {
	case c.quoted && r >= utf8.RuneSelf && !c.closed:
		out = append(out, encoded...)
	case r == '\n' && afterCR, r == '\uFEFF', r == '\u200B':
	case r == '\n' || r == '\r':
		out = append(out, '\n')
	case c.Log && len(encoded) > 1 && unicode.IsSpace(r):
		out = append(out, encoded...)
	case unicode.IsSpace(r) || c.Log && r < ' ':
		out = append(out, ' ')
	case r == '\x1A':
		c.closed = true
	case r < ' ':
		return out, fmt.Errorf("%w: it has the control byte 0x%02X; if it is text, save it as UTF-8", ErrBinary, r)
	case c.closed:
		return out, fmt.Errorf("%w: it goes on after a Ctrl-Z, as a binary file would", ErrBinary)
	case c.Narrow && Narrow(r) != r:
		out = append(out, byte(Narrow(r)))
	default:
		out = append(out, encoded...)
	}
	return out, nil
}

// follow notes where a piece of text ends: after a CR, or within a string. A
// string that is not closed ends with its line, so only the last line matters.
func (c *cleaning) follow(piece []byte) {
	c.afterCR = piece[len(piece)-1] == '\r'
	if !c.Quotes {
		return
	}
	for _, b := range piece[max(0, bytes.LastIndexByte(piece, '\n')):] {
		switch {
		case b == '\n' || b == '\r':
			c.quoted, c.escaped = false, false
		case c.escaped:
			c.escaped = false
		case b == '"':
			c.quoted = !c.quoted
		case b == '\\':
			c.escaped = c.quoted
		}
	}
}

// Narrow returns the ASCII character for a full-width one, and any other as it is.
func Narrow(r rune) rune {
	if r >= '！' && r <= '～' {
		return r - '！' + '!'
	}
	return r
}
