package judge

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/jugbench/jugbench/internal/text"
	"github.com/jugbench/jugbench/jug"
)

// NoPlan is the fewest moves of a puzzle that has no plan.
const NoPlan = -1

// ErrWrong is matched by every verdict against an answer.
var ErrWrong = errors.New("wrong answer")

var errMissing = errors.New("the answer is missing")

// A Checker judges a file of answers, in constant memory. It forgives spacing
// and encoding, and nothing else.
type Checker struct {
	// Shortest refuses a plan that has more than the fewest moves.
	Shortest bool

	format Format
	text   text.Cleaner
	in     *bufio.Reader
	json   decoder
	last   []byte // the last word read
	// line is that of the last word, and breaks counts the line ends since.
	line, breaks int
}

// NewChecker returns a Checker of answers in a format.
func NewChecker(answers io.Reader, f Format) *Checker {
	c := &Checker{format: f, text: text.Cleaner{Source: answers}, line: 1}
	c.in, c.json = bufio.NewReader(&c.text), newDecoder(&c.text)
	return c
}

// A claim is a count of moves or NoPlan, and whether it must be the fewest.
type claim struct {
	moves  int64
	fewest bool
}

// Check judges the next answer, and returns its moves or NoPlan. It calls
// fewest only if it needs the fewest moves of p. A verdict matches [ErrWrong];
// any other error is from fewest or from reading.
func (c *Checker) Check(p jug.Puzzle, fewest func() (int64, error)) (moves int64, err error) {
	var a claim
	switch c.format {
	case Comoara2:
		a.moves, err = c.checkPours(&p)
	case HDU1495, BOJ14867:
		a, err = c.readCount()
	case JSONL:
		if a, err = c.checkObject(&p); err != nil {
			err = c.wrong("%w", err)
		}
	default:
		err = c.format.check()
	}
	if err == nil && (a.fewest || c.Shortest) {
		err = c.compare(a, fewest)
	}
	return a.moves, err
}

func (c *Checker) compare(a claim, fewest func() (int64, error)) error {
	want, err := fewest()
	switch {
	case err != nil || a.moves == want:
		return err
	case want == NoPlan:
		return c.wrong("it gives %d, but there is no plan", a.moves)
	case a.moves == NoPlan:
		return c.wrong("it gives no plan, but there is one of %d moves", want)
	}
	return c.wrong("it gives %d, but the fewest moves are %d", a.moves, want)
}

// Done returns a verdict if anything follows the last answer.
func (c *Checker) Done() error {
	if c.format == JSONL {
		if _, err := c.json.Token(); !errors.Is(err, io.EOF) {
			return c.wrong("there is extra output after the last answer")
		}
		return nil
	}
	word, err := c.word()
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return err
	case c.format == Comoara2:
		return c.wrong("there is extra output, %.40q, after as many pours as the count gives", word)
	}
	return c.wrong("there is extra output, %.40q, after the last answer", word)
}

// wrong returns a verdict, unless the trouble is that reading failed.
func (c *Checker) wrong(format string, args ...any) error {
	if err := c.text.Failure(); err != nil {
		return err
	}
	if c.format == JSONL {
		return fmt.Errorf("%w: %w", ErrWrong, fmt.Errorf(format, args...))
	}
	return fmt.Errorf("%w on line %d: %w", ErrWrong, c.line, fmt.Errorf(format, args...))
}

func (c *Checker) readCount() (claim, error) {
	word, err := c.answer()
	if err != nil {
		return claim{}, err
	}
	if moves, ok := natural(word); ok {
		return claim{moves, true}, nil
	}
	if noPlan := c.format.problem().noPlan; string(word) != noPlan {
		return claim{}, c.wrong("%.40q is neither a number of moves nor %s", word, noPlan)
	}
	return claim{NoPlan, true}, nil
}

// answer returns the first word of an answer.
func (c *Checker) answer() ([]byte, error) {
	word, err := c.word()
	if errors.Is(err, io.EOF) {
		c.line += min(1, c.breaks)
		err = c.wrong("%w", errMissing)
	}
	return word, err
}

// longestWord is longer than any word of a right answer.
const longestWord = 64

// word returns the next word, or io.EOF.
func (c *Checker) word() ([]byte, error) {
	for c.last = c.last[:0]; len(c.last) < longestWord; {
		b, err := c.in.ReadByte()
		if len(c.last) == 0 && (err == nil && b > ' ' || errors.Is(err, text.ErrBinary)) {
			c.line, c.breaks = c.line+c.breaks, 0
		}
		switch {
		case errors.Is(err, text.ErrBinary):
			return nil, c.wrong("%w", err)
		case err != nil && (len(c.last) == 0 || !errors.Is(err, io.EOF)):
			return nil, err
		case err == nil && b > ' ':
			c.last = append(c.last, b)
			continue
		case b == '\n':
			c.breaks++
		}
		if len(c.last) > 0 {
			break
		}
	}
	return c.last, nil
}

// natural reads a number as a program prints it: no sign, no leading zero.
func natural(word []byte) (int64, bool) {
	v, err := strconv.ParseUint(string(word), 10, 63)
	return int64(v), err == nil && (word[0] != '0' || len(word) == 1)
}
