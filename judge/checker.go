package judge

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/jugbench/jugbench/internal/notation/text"
	"github.com/jugbench/jugbench/jug"
)

// NoPlan is the fewest moves of a puzzle that has no plan.
const NoPlan = -1

// ErrWrong is matched by every verdict against an answer.
var ErrWrong = errors.New("wrong answer")

// A Checker judges a file of answers, in constant memory. It forgives spacing
// and encoding, and nothing else.
type Checker struct {
	// Shortest refuses a plan that has more than the fewest moves.
	Shortest bool
	// ID is that of the next puzzle, as [Reader.ID] returns it. An answer need
	// not have an id, and must not have another.
	ID string

	form *definition
	text text.Cleaner
	in   stream
	json *jsontext.Decoder // reads from in; nil before the first answer in JSONL

	puzzle jug.Puzzle // the one being answered
	replay jug.Replay
	last   claim
	line   int    // of the last text taken, or 0 before any
	layout string // the first fault in the layout
	inJugA int    // the first line to end a uva571 plan with the amount in jug A
}

// NewChecker returns a Checker of answers in a format.
func NewChecker(answers io.Reader, f Format) *Checker {
	c := &Checker{form: f.find()}
	c.text = text.Cleaner{Source: answers, Quotes: f == JSONL}
	if u, ok := c.form.answers.(unknown); ok {
		c.text.Wait = func() error { return u } // Every read fails.
	}
	c.in = stream{Reader: bufio.NewReaderSize(&c.text, chunk), line: 1}
	return c
}

// A claim is what an answer says. Unless its plan has been replayed, it can be
// right only by being the fewest moves.
type claim struct {
	moves    int64 // or NoPlan
	replayed bool
	// shortest and longer are what it says of itself, if anything.
	shortest, longer bool
}

// Check judges the next answer, and returns its moves or NoPlan. It calls
// fewest only if it needs the fewest moves of p. A verdict matches [ErrWrong];
// any other error is from fewest or from reading.
func (c *Checker) Check(p jug.Puzzle, fewest func() (int64, error)) (moves int64, err error) {
	// An empty answer is refused here, so that no format can accept one.
	if _, err := c.in.peek(); errors.Is(err, io.EOF) {
		c.line = min(c.line+1, c.in.line)
		return 0, c.wrong("the answer is missing")
	} else if err != nil {
		return 0, c.unreadable(err)
	}
	c.puzzle = p
	c.last, err = c.form.answers.check(c)
	if err != nil {
		return 0, err
	}
	if !c.last.replayed || c.last.shortest || c.Shortest || c.form.asks != anyPlan {
		err = c.compare(c.last, fewest)
	}
	return c.last.moves, err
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
	case a.longer && !a.replayed && a.moves > want && !c.Shortest:
		return c.wrong(`it gives %d, but the fewest moves are %d; a count with "shortest":false needs its plan, so leave out --count`,
			a.moves, want)
	}
	return c.wrong("it gives %d, but the fewest moves are %d", a.moves, want)
}

// Done returns a verdict if anything follows the last answer.
func (c *Checker) Done() error {
	word, err := c.word(startsLine)
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return err
	case c.last.replayed:
		return c.wrong("there is extra output, %.40q, after the %d moves of the last answer", word, c.last.moves)
	}
	return c.wrong("there is extra output, %.40q, after the last answer", word)
}

// Note describes what some judges would refuse in the answers so far, though they
// are right: answers that are not one to a line, or a uva571 plan that ends in
// jug A. It is "" if there is nothing of the kind.
func (c *Checker) Note() string {
	var notes []string
	if c.layout != "" {
		notes = append(notes, "the answers are not laid out one to a line, which some judges refuse: "+c.layout)
	}
	if c.inJugA > 0 {
		notes = append(notes, fmt.Sprintf("the plan that ends on line %d leaves the amount in jug A; "+
			"the statement allows either jug in one place, and names jug B in another", c.inJugA))
	}
	return strings.Join(notes, "; and ")
}

// wrong returns a verdict, unless the trouble is that reading failed.
func (c *Checker) wrong(format string, args ...any) error {
	if err := c.text.Failure(); err != nil {
		return err
	}
	return fmt.Errorf("%w on line %d: %w", ErrWrong, c.line, fmt.Errorf(format, args...))
}

// wrongMove returns a verdict on the text of the move that c.replay is due.
func (c *Checker) wrongMove(format string, args ...any) error {
	return c.wrong("%w", c.atMove(fmt.Errorf(format, args...)))
}

func (c *Checker) atMove(err error) error {
	return fmt.Errorf("move %d, with the jugs holding %s: %w", c.replay.Moves()+1, c.puzzle.Format(c.replay.State()), err)
}

// progress says how far c.replay has come.
func (c *Checker) progress() string {
	return fmt.Sprintf("after move %d, with the jugs holding %s", c.replay.Moves(), c.puzzle.Format(c.replay.State()))
}

// A position is where the judge expects a piece of text.
type position bool

const (
	startsLine position = true
	withinLine position = false
)

// reach moves on to the line that has been scanned, and keeps the first fault
// in the layout.
func (c *Checker) reach(want position) {
	line := c.in.line
	switch got := position(line > c.line); {
	case got == want || c.layout != "":
	case want == startsLine:
		c.layout = fmt.Sprintf("line %d has what belongs on several lines", line)
	default:
		c.layout = fmt.Sprintf("line %d has what belongs on line %d", line, c.line)
	}
	c.line = line
}

// word returns the next word, or io.EOF. It is valid until the next call.
func (c *Checker) word(want position) ([]byte, error) {
	word, err := c.in.word()
	if err != nil {
		return nil, c.unreadable(err)
	}
	c.reach(want)
	return word, nil
}

// unreadable makes a verdict of err if the text is at fault, and not its source.
func (c *Checker) unreadable(err error) error {
	if !isBadText(err) {
		return err
	}
	c.line = c.in.line
	return c.wrong("%w", err)
}
