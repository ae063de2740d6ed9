package judge

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/jugbench/jugbench/internal/notation/text"
	"github.com/jugbench/jugbench/jug"
)

const (
	// longestLine is the limit, in bytes, on a line of puzzles.
	longestLine = 1 << 20
	// longestSkip is how far a Reader looks for the end of a puzzle that is too
	// long. Past that it may be endless, so the input ends there.
	longestSkip = 64 << 20
)

// chunk is the size of a buffer.
const chunk = 64 << 10

var (
	errLongLine = errors.New("the line is longer than the limit of 1 MiB")
	errEmpty    = errors.New("the file is empty, or has no puzzle")
)

// An InputError is a fault in a file of puzzles.
type InputError struct {
	Line int
	Err  error
}

func (e *InputError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *InputError) Unwrap() error { return e.Err }

// atLine makes an InputError of err if the text is at fault, and not its source.
func atLine(line int, err error) error {
	if isBadText(err) {
		return &InputError{line, err}
	}
	return err
}

// A Reader reads puzzles one at a time, in constant memory.
type Reader struct {
	// Note, if set, is told of text that is skipped.
	Note func(line int, note string)
	// Wait, if set, is called before each read that may block. An error from
	// it ends the input, and Read returns it.
	Wait func() error
	// Ignore names the fields of JSONL that are passed over, such as a log's "ts".
	Ignore []string

	format  Format
	puzzles puzzleForm

	text  text.Cleaner
	in    stream
	long  []byte // a line that is longer than in's buffer
	line  int    // the last line read
	begun bool   // there has been more than titles and blank lines
	done  bool

	// The last puzzle.
	spec      jug.Spec
	first     int // its first line
	id, group string

	// What each kind of puzzleForm keeps between puzzles.
	numbers numberState
	objects objectState
}

// NewReader returns a Reader of puzzles in a format.
func NewReader(source io.Reader, f Format) *Reader {
	r := &Reader{format: f, puzzles: f.find().puzzles}
	r.text = text.Cleaner{Source: source, Narrow: true, Quotes: f == JSONL, Wait: r.wait}
	r.in = stream{Reader: bufio.NewReaderSize(&r.text, chunk), line: 1}
	return r
}

func (r *Reader) wait() error {
	if r.Wait == nil {
		return nil
	}
	return r.Wait()
}

// Read sets p to the next puzzle, or returns io.EOF after the last. A fault in
// the text, or a file with no puzzle, is an [*InputError]. A format that
// [Format.SaysFailure] goes on after a bad puzzle; after any other error comes
// io.EOF.
func (r *Reader) Read(p *jug.Puzzle) error {
	if r.done {
		return io.EOF
	}
	err := r.puzzles.read(r)
	if err == nil {
		err = p.Set(&r.spec)
		if err == nil {
			return nil
		}
		err = r.Fault(err)
	}
	r.done = r.done || !r.format.SaysFailure()
	return err
}

// Line returns the line on which the last puzzle began.
func (r *Reader) Line() int { return r.first }

// ID returns the last puzzle's id as JSON text, so that a string has its
// quotes, or "" if it has none. A bad puzzle has its id too, if that can be read.
func (r *Reader) ID() string { return r.id }

// Group returns the last puzzle's group, which is printable text, or "" if it
// has none.
func (r *Reader) Group() string { return r.group }

// Place names the last puzzle for a message: by its line, by its number if it
// is in an array, and by its id if it has one.
func (r *Reader) Place() string {
	return strings.Join(append([]string{fmt.Sprint("line ", r.first)}, r.labels()...), ", ")
}

// Fault returns an [*InputError] that blames the last puzzle for err, and names
// it as [Reader.Place] does.
func (r *Reader) Fault(err error) error {
	if labels := r.labels(); labels != nil {
		err = fmt.Errorf("%s: %w", strings.Join(labels, ", "), err)
	}
	return &InputError{r.first, err}
}

func (r *Reader) labels() (labels []string) {
	if r.objects.item > 0 {
		labels = append(labels, fmt.Sprint("item ", r.objects.item))
	}
	if r.id != "" {
		labels = append(labels, "id "+showID(r.id))
	}
	return labels
}

func (r *Reader) note(note string) {
	if r.Note != nil {
		r.Note(r.line, note)
	}
}

func (r *Reader) noteTitle(line []byte) {
	r.note(fmt.Sprintf("skipped the title %.40q", bytes.TrimSpace(line)))
}

// nextLine returns a line without its end. It is valid until the next call.
func (r *Reader) nextLine() ([]byte, error) {
	line, err := r.in.ReadSlice('\n')
	r.line = r.in.line
	r.in.line++
	if err == nil {
		return line[:len(line)-1], nil
	}
	return r.oddLine(line, err)
}

// oddLine is nextLine for a line that is long, or last. Its arguments are what
// ReadSlice gave.
func (r *Reader) oddLine(piece []byte, err error) ([]byte, error) {
	r.long = append(r.long[:0], piece...)
	for length := 0; errors.Is(err, bufio.ErrBufferFull) && length <= longestSkip; length += len(piece) {
		piece, err = r.in.ReadSlice('\n')
		if len(r.long) <= longestLine {
			r.long = append(r.long, piece...)
		}
	}
	line := bytes.TrimSuffix(r.long, []byte("\n"))
	eof := errors.Is(err, io.EOF)
	switch {
	case len(line) > longestLine:
		r.begun, r.done = true, errors.Is(err, bufio.ErrBufferFull)
		return nil, &InputError{r.line, errLongLine}
	case err == nil || eof && len(line) > 0:
		return line, nil
	case eof && !r.begun:
		err = &InputError{max(1, r.line-1), errEmpty}
	}
	r.done = true
	return nil, atLine(r.line, err)
}
