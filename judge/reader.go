package judge

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/text"
	"github.com/jugbench/jugbench/jug"
)

// longestLine is the limit, in bytes, on a line of puzzles.
const longestLine = 1 << 20

// chunk is the size of a buffer.
const chunk = 64 << 10

var errLongLine = errors.New("the line is longer than the limit of 1 MiB")

// An InputError is a fault in a file of puzzles.
type InputError struct {
	Line int
	Err  error
}

func (e *InputError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *InputError) Unwrap() error { return e.Err }

// A Reader reads puzzles one at a time, in constant memory.
type Reader struct {
	// Note, if set, is told of text that is skipped.
	Note func(line int, note string)
	// Wait, if set, is called before each read that may block. An error from
	// it ends the input, and Read returns it.
	Wait func() error

	format  Format
	problem *problem
	fields  int
	text    text.Cleaner
	in      *bufio.Reader
	long    []byte // a line that is longer than in's buffer
	numbers []int64
	spec    jug.Spec

	line, first int // the last line read, and the first of the last puzzle
	begun, done bool
	midLine     bool // the rest of a line that is too long is still to come
}

// NewReader returns a Reader of puzzles in a format.
func NewReader(source io.Reader, f Format) *Reader {
	r := &Reader{format: f, problem: f.problem(), text: text.Cleaner{Source: source, Narrow: true}}
	if r.problem != nil {
		r.fields = len(strings.Fields(r.problem.fields))
	}
	r.text.Wait = func() error {
		if r.Wait == nil {
			return nil
		}
		return r.Wait()
	}
	r.in = bufio.NewReaderSize(&r.text, chunk)
	return r
}

// Line returns the line on which the last puzzle began.
func (r *Reader) Line() int { return r.first }

// Read sets p to the next puzzle, or returns io.EOF after the last. A fault in
// the text, or a file with no puzzle, is an [*InputError]. JSONL goes on after
// a bad line; after any other error comes io.EOF.
func (r *Reader) Read(p *jug.Puzzle) (err error) {
	switch {
	case r.done:
		return io.EOF
	case r.problem != nil:
		if err = r.readNumbers(); err == nil {
			if err = r.problem.describe(r.numbers, &r.spec); err == nil {
				err = p.Set(&r.spec)
			}
			if err != nil {
				err = &InputError{r.first, err}
			}
		}
		r.done = err != nil
	case r.format == JSONL:
		*p, err = r.readObject()
	default:
		r.done, err = true, r.format.check()
	}
	return err
}

func (r *Reader) note(format, subject string) {
	if r.Note != nil {
		r.Note(r.line, fmt.Sprintf(format, strings.TrimSpace(subject)))
	}
}

// nextLine returns a line without its end. It is valid until the next call.
func (r *Reader) nextLine() ([]byte, error) {
	line, err := r.in.ReadSlice('\n')
	if err == nil && !r.midLine {
		r.line++
		return line[:len(line)-1], nil
	}
	for ; r.midLine; line, err = r.in.ReadSlice('\n') {
		r.midLine = errors.Is(err, bufio.ErrBufferFull)
	}
	r.line++
	r.long = append(r.long[:0], line...)
	for errors.Is(err, bufio.ErrBufferFull) && len(r.long) <= longestLine {
		line, err = r.in.ReadSlice('\n')
		r.long = append(r.long, line...)
	}
	line, eof := bytes.TrimSuffix(r.long, []byte("\n")), errors.Is(err, io.EOF)
	switch {
	case len(line) > longestLine:
		r.midLine, r.begun = errors.Is(err, bufio.ErrBufferFull), true
		return nil, &InputError{r.line, errLongLine}
	case err == nil || eof && len(line) > 0:
		return line, nil
	case errors.Is(err, text.ErrBinary):
		err = &InputError{r.line, err}
	case eof && !r.begun:
		err = &InputError{max(1, r.line-1), errors.New("the file is empty, or has no puzzle")}
	}
	r.done = true
	return nil, err
}

// whole reports whether n numbers are a puzzle, or the first line of one.
func (r *Reader) whole(n int) bool {
	first, _, _ := strings.Cut(r.problem.fields, "\n")
	return n == r.fields || n == len(strings.Fields(first))
}

// readNumbers reads lines until they make exactly one puzzle.
func (r *Reader) readNumbers() error {
	for r.numbers = r.numbers[:0]; len(r.numbers) < r.fields; {
		had := len(r.numbers)
		line, err := r.nextLine()
		if err != nil {
			if had > 0 && errors.Is(err, io.EOF) {
				return r.miscount(had, "; the file may be cut off")
			}
			return err
		}
		if had == 0 {
			r.first = r.line
		}
		var ok bool
		if r.numbers, ok = plainNumbers(r.numbers, line); !ok {
			if r.numbers = r.numbers[:had]; !r.begun && isTitle(string(line), r.whole) {
				r.note("skipped the title %.40q", string(line))
			} else if r.numbers, err = parseNumbers(r.numbers, string(line), r.whole); err != nil {
				return &InputError{r.line, err}
			}
		}
		switch r.begun = r.begun || len(r.numbers) > 0; {
		case len(r.numbers) <= r.fields:
		case had > 0:
			return r.miscount(had, fmt.Sprintf("; line %d has %d, which do not complete it", r.line, len(r.numbers)-had))
		case bytes.Contains(line, []byte(",")):
			return r.miscount(len(r.numbers), "; a comma separates numbers, and is no decimal or thousands separator")
		default:
			return r.miscount(len(r.numbers), "")
		}
	}
	if r.numbers[0] == 0 && r.problem.end != "" && slices.Max(r.numbers) == 0 {
		r.noteRest()
		return io.EOF
	}
	return nil
}

func (r *Reader) miscount(n int, more string) error {
	fields := strings.ReplaceAll(r.problem.fields, "\n", " ")
	return &InputError{r.first, fmt.Errorf("a %s puzzle is %d numbers, %s, and this has %d%s", r.format, r.fields, fields, n, more)}
}

// noteRest reports data after the line that ends the input. It does not wait
// for more from a terminal or a pipe, which may stay open.
func (r *Reader) noteRest() {
	seekable := false
	if file, ok := r.text.Source.(io.Seeker); ok {
		_, err := file.Seek(0, io.SeekCurrent)
		seekable = err == nil
	}
	if !seekable {
		r.text.Wait = func() error { return io.EOF }
	}
	for {
		line, err := r.nextLine()
		var fault *InputError
		if errors.As(err, &fault) || len(bytes.TrimFunc(line, isSeparator)) > 0 {
			r.note("skipped the data after %s", r.problem.end)
			return
		} else if err != nil {
			return
		}
	}
}
