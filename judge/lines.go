package judge

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/jugbench/jugbench/jug"
)

// numberLines is the form of a contest's input, in which a puzzle is a few numbers.
type numberLines struct {
	// layout names the numbers, with a line break where the judge has one.
	layout string
	// end, if set, is the line of zeros that ends the input.
	end string
	// counted is set if the input starts with t, the number of puzzles.
	counted bool
	// spec fills in a Spec, which is slow to return by value. numbers undoes it.
	spec    func(numbers []int64, s *jug.Spec) error
	numbers func(*jug.Puzzle) []int64
}

// A numberState is what a Reader keeps for numberLines.
type numberState struct {
	list      []int64
	perPuzzle int // 0 before the first read

	// For a counted input.
	promised, found int64
	promiseLine     int
}

func (f *numberLines) perPuzzle() int { return len(strings.Fields(f.layout)) }

func (f *numberLines) puzzle(numbers []int64) (jug.Puzzle, error) {
	var s jug.Spec
	if err := f.spec(numbers, &s); err != nil {
		return jug.Puzzle{}, err
	}
	return jug.New(s)
}

func (f *numberLines) input(name Format, puzzles []jug.Puzzle) (string, error) {
	var separators, file []byte
	for _, b := range []byte(f.layout + "\n") {
		if b == ' ' || b == '\n' {
			separators = append(separators, b)
		}
	}
	if f.counted {
		file = fmt.Appendln(file, len(puzzles))
	}
	for i := range puzzles {
		numbers := f.numbers(&puzzles[i])
		if same, err := f.puzzle(numbers); err != nil || same != puzzles[i] {
			return "", fmt.Errorf("%v is not a %s puzzle", puzzles[i], name)
		}
		for j, v := range numbers {
			file = strconv.AppendInt(file, v, 10)
			file = append(file, separators[j])
		}
	}
	if f.end != "" {
		file = append(file, f.end+"\n"...)
	}
	return string(file), nil
}

// read takes lines until they make exactly one puzzle.
func (f *numberLines) read(r *Reader) error {
	s := &r.numbers
	if s.perPuzzle == 0 {
		s.perPuzzle = f.perPuzzle()
	}
	s.list = s.list[:0]
	for len(s.list) < s.perPuzzle {
		had := len(s.list)
		line, err := r.nextLine()
		if err != nil {
			return f.ended(r, err)
		}
		if had == 0 {
			r.first = r.line
		}
		if list, plain := plainNumbers(s.list, line); plain {
			s.list = list
		} else if err := f.take(r, line); err != nil {
			return err
		}
		if !r.begun && len(s.list) > 0 {
			if err := f.begin(r); err != nil {
				return err
			}
		}
		if len(s.list) > s.perPuzzle {
			return f.tooMany(r, had, line)
		}
	}
	if s.list[0] == 0 && f.end != "" && slices.Max(s.list) == 0 {
		f.noteRest(r)
		return io.EOF
	}
	s.found++
	if f.counted && s.found > s.promised {
		return f.pastCount(r)
	}
	if err := f.spec(s.list, &r.spec); err != nil {
		return r.Fault(err)
	}
	return nil
}

// begin is given the first line of numbers. It takes t off a counted input, whose
// first puzzle may share that line.
func (f *numberLines) begin(r *Reader) error {
	s := &r.numbers
	r.begun = true
	if !f.counted {
		return nil
	}
	if len(s.list) != 1 && len(s.list) != 1+s.perPuzzle {
		return r.Fault(fmt.Errorf("a %s file starts with t, the number of puzzles, and this line has %d numbers", r.format, len(s.list)))
	}
	s.promised, s.promiseLine, s.list = s.list[0], r.line, s.list[1:]
	return nil
}

func (f *numberLines) pastCount(r *Reader) error {
	s := &r.numbers
	return r.Fault(fmt.Errorf("t is %d on line %d, and more follows that many puzzles; t must be their number", s.promised, s.promiseLine))
}

// take adds the numbers of a line to the list, unless the line is a title.
func (f *numberLines) take(r *Reader, line []byte) error {
	if !r.begun && isTitle(string(line), f.whole) {
		r.noteTitle(line)
		return nil
	}
	list, err := parseNumbers(r.numbers.list, string(line), f.whole)
	if err != nil {
		return &InputError{r.line, err}
	}
	r.numbers.list = list
	return nil
}

// whole reports whether n numbers are a puzzle, or the first line of one. One
// number is too little to tell by.
func (f *numberLines) whole(n int) bool {
	first, _, _ := strings.Cut(f.layout, "\n")
	return n == f.perPuzzle() || n > 1 && n == len(strings.Fields(first))
}

// ended returns the error for a line that could not be read.
func (f *numberLines) ended(r *Reader, err error) error {
	s := &r.numbers
	switch {
	case !errors.Is(err, io.EOF):
	case len(s.list) > 0 && f.counted && s.found == s.promised:
		return f.pastCount(r)
	case len(s.list) > 0 && f.counted:
		return f.miscount(r, len(s.list), "; the file may be cut off, or lack t, the number of puzzles")
	case len(s.list) > 0:
		return f.miscount(r, len(s.list), "; the file may be cut off")
	case s.found < s.promised:
		return &InputError{s.promiseLine, fmt.Errorf("t is %d, and the file has only %d; it may be cut off", s.promised, s.found)}
	}
	return err
}

// tooMany returns the error for a line with more numbers than the puzzle still
// needs. had is how many numbers came from the lines before it.
func (f *numberLines) tooMany(r *Reader, had int, line []byte) error {
	total := len(r.numbers.list)
	switch {
	case had > 0:
		return f.miscount(r, had, fmt.Sprintf("; line %d has %d, which do not complete it", r.line, total-had))
	case bytes.Contains(line, []byte(",")):
		return f.miscount(r, total, "; a comma separates numbers, and is no decimal or thousands separator")
	}
	return f.miscount(r, total, "")
}

func (f *numberLines) miscount(r *Reader, n int, more string) error {
	return r.Fault(fmt.Errorf("a %s puzzle is %d numbers, %s, and this has %d%s", r.format, f.perPuzzle(), strings.ReplaceAll(f.layout, "\n", " "), n, more))
}

// noteRest reports data after the line that ends the input. It does not wait
// for more from a terminal or a pipe, which may stay open.
func (f *numberLines) noteRest(r *Reader) {
	if !isSeekable(r.text.Source) {
		r.text.Wait = func() error { return io.EOF }
	}
	for {
		line, err := r.nextLine()
		var fault *InputError
		if errors.As(err, &fault) || len(bytes.TrimFunc(line, isSeparator)) > 0 {
			r.note("skipped the data after " + f.end)
			return
		}
		if err != nil {
			return
		}
	}
}

func isSeekable(source io.Reader) bool {
	file, ok := source.(io.Seeker)
	if !ok {
		return false
	}
	_, err := file.Seek(0, io.SeekCurrent)
	return err == nil
}

func checkSum(rule string, a, b, sum int64) error {
	if a+b == sum {
		return nil
	}
	return fmt.Errorf("the sum is wrong: %s must hold, but %d + %d is %d, not %d", rule, a, b, a+b, sum)
}
