package judge

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/jugbench/jugbench/internal/notation/scan"
	"github.com/jugbench/jugbench/internal/notation/text"
	"github.com/jugbench/jugbench/jug"
)

// JSONL has a JSON object for each puzzle, and one for each answer. It can say
// every puzzle.
const JSONL Format = "jsonl"

func init() {
	register(&definition{
		name: JSONL, place: math.MaxInt, asks: anyPlan,
		puzzles: puzzleObjects{}, answers: answerObjects{},
	})
}

// puzzleObjects are objects that each start a line, or one array of objects.
type puzzleObjects struct{}

// hasStrings reports whether quotes hold text that must be kept as it is.
func (f Format) hasStrings() bool { return f.find().puzzles == puzzleObjects{} }

// An objectState is what a Reader keeps for puzzleObjects.
type objectState struct {
	parser  scan.Puzzle
	inArray bool
	item    int    // the number of the array's last item
	joined  []byte // an object of several lines
	ahead   []byte // the last line read, if it is still to be taken
}

func (puzzleObjects) summary() string { return "a JSON object on each line, or an array of them" }

func (puzzleObjects) input(_ Format, puzzles []jug.Puzzle) (string, error) {
	var b strings.Builder
	for i := range puzzles {
		b.WriteString(puzzles[i].String())
		b.WriteByte('\n')
	}
	return b.String(), nil
}

func (puzzleObjects) read(r *Reader) error {
	r.id, r.group = "", ""
	object, err := r.nextObject()
	if err != nil {
		return err
	}
	parser := &r.objects.parser
	err = parser.Parse(object)
	r.id, r.group = parser.ID, parser.Group
	if err == nil {
		err = fillSpec(&r.spec, &parser.Fields)
	}
	if err != nil {
		return r.Fault(err)
	}
	return nil
}

// nextObject returns the text of the next puzzle.
func (r *Reader) nextObject() ([]byte, error) {
	for {
		if !r.begun && r.opensArray() {
			r.begun, r.objects.inArray = true, true
			r.line++ // From here on it is the line being read.
			r.first = r.line
		}
		if r.objects.inArray {
			item, err := r.nextItem()
			r.done = err != nil
			return item, err
		}
		line, err := r.objects.ahead, error(nil)
		r.objects.ahead = nil
		if line == nil {
			line, err = r.nextLine()
		}
		if err != nil {
			return nil, err
		}
		line = bytes.TrimSpace(line)
		switch {
		case len(line) == 0:
		case !r.begun && isJSONTitle(line):
			r.noteTitle(line)
		default:
			r.begun, r.first = true, r.line
			if runsOn(line) {
				return r.joinLines(line)
			}
			return line, nil
		}
	}
}

// runsOn reports whether a line starts an object, and breaks off where a printer
// of JSON would. Any other is judged at once, for a pipe may wait for its answer.
func runsOn(line []byte) bool {
	last := line[len(line)-1]
	return line[0] == '{' && (last == '{' || last == '[' || last == ',' || last == ':')
}

// joinLines returns the object that starts on a line. No puzzle has an object
// within it, so one that is cut off ends before the next line that starts one.
func (r *Reader) joinLines(line []byte) ([]byte, error) {
	var extent scan.Extent
	s := &r.objects
	s.joined = s.joined[:0]
	for s.ahead == nil {
		if len(s.joined) <= longestLine {
			s.joined = append(append(s.joined, line...), '\n')
		}
		if _, ended := extent.Find(line); ended {
			break
		}
		var err error
		line, err = r.nextLine()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")) {
			s.ahead = line
		}
	}
	if len(s.joined) > longestLine {
		return nil, r.Fault(errors.New("the object is longer than the limit of 1 MiB"))
	}
	return s.joined, nil
}

func isJSONTitle(line []byte) bool {
	return !bytes.ContainsAny(line, "{}") && line[0] != '[' && isTitle(string(line), func(int) bool { return false })
}

// Fields are a puzzle as JSON and flags give it. Nil means absent.
type Fields struct {
	Jugs, Start, State []int64
	Amount, In         *int64
	Tap                *bool
	Halves             bool
}

// Puzzle checks the fields and returns their puzzle. An error starts with the
// name of the field at fault.
func (f Fields) Puzzle() (jug.Puzzle, error) {
	var s jug.Spec
	if err := fillSpec(&s, (*scan.Fields)(&f)); err != nil {
		return jug.Puzzle{}, err
	}
	return jug.New(s)
}

func fillSpec(s *jug.Spec, f *scan.Fields) (err error) {
	s.Jugs, s.Start, s.Supply = f.Jugs, f.Start, scan.Supply(f, jug.Tap, jug.Closed)
	s.Goal, err = scan.Goal(f, jug.Amount, jug.AmountIn, jug.Exactly, jug.Halves)
	return err
}

// opensArray takes the bracket, if the next line starts an array of puzzles. It
// does not read the line, which may be of any length. A line such as [3,5] is
// just a bad one.
func (r *Reader) opensArray() bool {
	bracket := 0 // the bytes up to and with it
	for n := 1; ; n++ {
		ahead, err := r.in.Peek(n)
		if err != nil {
			break
		}
		b := ahead[n-1]
		if b == '[' && bracket == 0 {
			bracket = n
		} else if b == '{' || b == ']' || b == '\n' {
			break
		} else if b != ' ' {
			return false
		}
	}
	_, _ = r.in.Discard(bracket) // These have been peeked at.
	return bracket > 0
}

// nextItem returns the text of the array's next item. After an error, the place
// in the array is lost.
func (r *Reader) nextItem() ([]byte, error) {
	next, err := r.peekInArray()
	switch {
	case err != nil:
		return nil, r.arrayFault(err, "after")
	case next == ']':
		return nil, r.closeArray()
	case r.objects.item > 0 && next != ',':
		return nil, &InputError{r.line, fmt.Errorf("a comma or ] must follow item %d of the array", r.objects.item)}
	case r.objects.item > 0:
		_, _ = r.in.Discard(1) // It has been peeked at.
		next, err = r.peekInArray()
	}
	if err != nil {
		return nil, r.arrayFault(err, "after")
	}
	if next == ']' {
		return nil, &InputError{r.line, errors.New("a comma follows the last item of the array, which JSON forbids")}
	}
	if next == ',' || next == '}' {
		return nil, &InputError{r.line, fmt.Errorf("item %d of the array is missing before %c", r.objects.item+1, next)}
	}
	r.first = r.line
	r.objects.item++
	return r.takeItem()
}

func (r *Reader) takeItem() ([]byte, error) {
	var extent scan.Extent
	r.long = r.long[:0]
	for len(r.long) <= longestLine {
		if _, err := r.in.Peek(1); err != nil {
			return nil, r.arrayFault(err, "within")
		}
		piece, _ := r.in.Peek(r.in.Buffered()) // It reads nothing.
		n, ended := extent.Find(piece)
		r.long = append(r.long, piece[:n]...)
		r.line += bytes.Count(piece[:n], []byte("\n"))
		_, _ = r.in.Discard(n) // These have been peeked at.
		if ended && len(r.long) <= longestLine {
			return r.long, nil
		}
	}
	return nil, r.Fault(errors.New("the item is longer than the limit of 1 MiB, or is not closed"))
}

// peekInArray skips white space, and returns the next byte without taking it.
func (r *Reader) peekInArray() (byte, error) {
	for {
		b, err := r.in.ReadByte()
		switch {
		case err != nil:
			return 0, err
		case b == '\n':
			r.line++
		case b != ' ':
			return b, r.in.UnreadByte()
		}
	}
}

// closeArray takes the closing bracket, and returns io.EOF if all is well.
func (r *Reader) closeArray() error {
	if r.objects.item == 0 {
		return &InputError{r.line, errEmpty}
	}
	_, _ = r.in.Discard(1) // It has been peeked at.
	next, err := r.peekInArray()
	switch {
	case errors.Is(err, io.EOF):
		return io.EOF
	case err != nil:
		return r.arrayFault(err, "after")
	}
	return &InputError{r.line, fmt.Errorf("more follows the array, from %q on; a file is one array, or one object on each line", []byte{next})}
}

// arrayFault returns the error for text that could not be read, within or after
// the last item.
func (r *Reader) arrayFault(err error, where string) error {
	switch {
	case errors.Is(err, text.ErrBinary):
		return &InputError{r.line, err}
	case !errors.Is(err, io.EOF):
		return err
	case r.objects.item == 0:
		return &InputError{r.first, errors.New("the array is cut off before its first item")}
	}
	return &InputError{r.first, fmt.Errorf("the array is cut off %s item %d: it has no closing ]", where, r.objects.item)}
}
