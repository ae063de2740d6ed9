// Package judge reads puzzles, and writes and checks answers, in the formats
// of three contest problems and in JSON Lines. It solves nothing: its caller
// supplies the answers. docs/formats.md describes the formats.
package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/jug"
)

// A Format is a way of writing puzzles and their answers.
type Format string

// The formats.
const (
	Comoara2 Format = "comoara2"
	HDU1495  Format = "hdu1495"
	BOJ14867 Format = "boj14867"
	JSONL    Format = "jsonl"
)

// Formats returns every format.
func Formats() []Format { return []Format{Comoara2, HDU1495, BOJ14867, JSONL} }

// A problem is a format whose puzzles are a few numbers.
type problem struct {
	// fields names the numbers, with a line break where the judge has one.
	fields string
	// end, if set, is the line that ends the input.
	end string
	// noPlan is the answer where there is no plan. A problem that has one asks
	// for the fewest moves, and the others ask for a plan.
	noPlan string
	// describe fills in a Spec. A Spec or a Puzzle is slow to return by value.
	describe func(numbers []int64, s *jug.Spec) error
	numbers  func(*jug.Puzzle) []int64
}

func (p *problem) puzzle(numbers []int64) (jug.Puzzle, error) {
	var s jug.Spec
	if err := p.describe(numbers, &s); err != nil {
		return jug.Puzzle{}, err
	}
	return jug.New(s)
}

func (f Format) problem() *problem {
	switch f {
	case Comoara2:
		return &comoara2
	case HDU1495:
		return &hdu1495
	case BOJ14867:
		return &boj14867
	}
	return nil
}

func (f Format) check() error {
	if !slices.Contains(Formats(), f) {
		return fmt.Errorf("unknown format %q: the choices are %v", f, Formats())
	}
	return nil
}

// AsksFewest reports whether an answer is the fewest moves, and not a plan.
func (f Format) AsksFewest() bool { return f.problem() != nil && f.problem().noPlan != "" }

// Puzzle returns the puzzle that a problem writes as these numbers.
func (f Format) Puzzle(numbers ...int64) (jug.Puzzle, error) {
	p := f.problem()
	if p == nil || len(numbers) != len(strings.Fields(p.fields)) {
		return jug.Puzzle{}, fmt.Errorf("%s has no puzzle of %d numbers", f, len(numbers))
	}
	return p.puzzle(numbers)
}

// Input returns the puzzles as an input file, or an error if the format
// cannot say one of them.
func (f Format) Input(puzzles ...jug.Puzzle) (string, error) {
	if err := f.check(); err != nil {
		return "", err
	}
	var b strings.Builder
	form := f.problem()
	for _, p := range puzzles {
		if form == nil {
			b.WriteString(p.String() + "\n")
			continue
		}
		numbers := form.numbers(&p)
		if same, err := form.puzzle(numbers); err != nil || same != p {
			return "", fmt.Errorf("%v is not a %s puzzle", p, f)
		}
		for i, v := range numbers {
			// Each field is one letter, followed by its separator.
			fmt.Fprintf(&b, "%d%c", v, (form.fields + "\n")[2*i+1])
		}
	}
	if form != nil && form.end != "" {
		b.WriteString(form.end + "\n")
	}
	return b.String(), nil
}

func checkSum(rule string, a, b, sum int64) error {
	if a+b == sum {
		return nil
	}
	return fmt.Errorf("the sum is wrong: %s must hold, but %d + %d is %d, not %d", rule, a, b, a+b, sum)
}

// NeedsShortest reports whether an answer must be the fewest moves, or a plan
// that has no more.
func (f Format) NeedsShortest() bool { return f.AsksFewest() }

// SaysNoPlan reports whether an answer can be that there is no plan. Where it
// cannot, such a puzzle is bad input.
func (f Format) SaysNoPlan() bool { return f.AsksFewest() || f == JSONL }

// SaysFailure reports whether [Writer.WriteFailure] holds the place of an
// answer, so that more answers may follow it.
func (f Format) SaysFailure() bool { return f == JSONL }

// Describe says in a few words what an input looks like: "lines of a b c d".
func (f Format) Describe() string {
	if p := f.problem(); p != nil {
		return "lines of " + strings.ReplaceAll(p.fields, "\n", " ")
	}
	return "a JSON object on each line"
}
