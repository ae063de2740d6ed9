// Package judge reads puzzles, and writes and checks answers, in the formats
// of contest problems and in JSON Lines. It solves nothing: its caller supplies
// the answers. docs/formats.md describes the formats.
//
// Each format is one file, which has its definition.
package judge

import (
	"fmt"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/jug"
)

// A Format is a way of writing puzzles and their answers.
type Format string

// A definition is all that is known of a format. Every field must be set.
type definition struct {
	name    Format
	asks    demand
	about   string // what an input looks like, in a few words
	puzzles puzzleForm
	answers answerForm
}

// A demand is what a format asks of an answer.
type demand uint8

const (
	anyPlan      demand = iota + 1
	shortestPlan        // any plan with the fewest moves
	fewestMoves         // their number alone
)

// A puzzleForm is how a format writes its puzzles.
type puzzleForm interface {
	// read puts the next puzzle in r.spec, or returns io.EOF.
	read(r *Reader) error
	// input returns the puzzles as a file.
	input(f Format, puzzles []jug.Puzzle) (string, error)
}

// An answerForm is how a format writes its answers.
type answerForm interface {
	saysNoPlan() bool
	// write writes an answer that the format can say.
	write(w *Writer, a *Answer) error
	// check reads an answer to c.puzzle, of which there is some text, and
	// replays its plan if it has one.
	check(c *Checker) (claim, error)
}

// definitions are the formats, in the order shown.
var definitions = []*definition{comoara2, hdu1495, boj14867, pour1, poj3414, uva571, jsonl}

// Formats returns every format.
func Formats() []Format {
	return lists.Map(definitions, func(d *definition) Format { return d.name })
}

// find returns the format's definition. Every use of an unknown one is an error.
func (f Format) find() *definition {
	for _, d := range definitions {
		if d.name == f {
			return d
		}
	}
	return &definition{name: f, asks: anyPlan, about: "unknown", puzzles: unknown(f), answers: unknown(f)}
}

// An unknown stands for a format that has no definition. It is also the error
// that every use of that format returns.
type unknown Format

func (u unknown) Error() string {
	return fmt.Sprintf("unknown format %q: the choices are %v", string(u), Formats())
}

func (unknown) saysNoPlan() bool                             { return false }
func (u unknown) read(*Reader) error                         { return u }
func (u unknown) input(Format, []jug.Puzzle) (string, error) { return "", u }
func (u unknown) write(*Writer, *Answer) error               { return u }
func (u unknown) check(*Checker) (claim, error)              { return claim{}, u }

// AsksFewest reports whether an answer is the fewest moves, and not a plan.
func (f Format) AsksFewest() bool { return f.find().asks == fewestMoves }

// NeedsShortest reports whether an answer must be the fewest moves, or a plan
// that has no more.
func (f Format) NeedsShortest() bool { return f.find().asks != anyPlan }

// SaysNoPlan reports whether an answer can be that there is no plan. Where it
// cannot, such a puzzle is bad input.
func (f Format) SaysNoPlan() bool { return f.find().answers.saysNoPlan() }

// SaysFailure reports whether the format can write an error in place of an
// answer, with [Writer.WriteFailure], so that more answers may follow it.
func (f Format) SaysFailure() bool { return f == JSONL }

// Describe says in a few words what an input looks like: "lines of a b c d".
func (f Format) Describe() string { return f.find().about }

// Puzzle returns the puzzle that a problem writes as these numbers.
func (f Format) Puzzle(numbers ...int64) (jug.Puzzle, error) {
	switch form := f.find().puzzles.(type) {
	case unknown:
		return jug.Puzzle{}, form
	case *numberLines:
		if len(numbers) == form.perPuzzle() {
			return form.puzzle(numbers)
		}
	}
	return jug.Puzzle{}, fmt.Errorf("%s has no puzzle of %d numbers", f, len(numbers))
}

// Input returns the puzzles as an input file, or an error if the format
// cannot say one of them.
func (f Format) Input(puzzles ...jug.Puzzle) (string, error) {
	return f.find().puzzles.input(f, puzzles)
}
