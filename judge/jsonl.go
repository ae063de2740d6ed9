package judge

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/jugbench/jugbench/jug"
)

// JSONL has a JSON object for each puzzle, and one for each answer. It can say
// every puzzle.
const JSONL Format = "jsonl"

var jsonl = &definition{
	name: JSONL, asks: anyPlan, about: "a JSON object on each line, or an array of them",
	puzzles: puzzleObjects{}, answers: answerObjects{},
}

// puzzleObjects are objects that each start a line, or one array of objects.
type puzzleObjects struct{}

// An objectState is what a Reader keeps for puzzleObjects.
type objectState struct {
	parser  puzzleParser
	inArray bool
	item    int    // the number of the array's last item
	joined  []byte // an item, or an object of several lines
	ahead   []byte // the last line read, if it is still to be taken
}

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
	if err := r.objects.parser.parse(r, object); err != nil {
		return r.Fault(err)
	}
	return nil
}

// nextObject returns the text of the next puzzle.
func (r *Reader) nextObject() ([]byte, error) {
	for {
		if !r.begun {
			next, _ := r.in.peek() // After an error, nextLine meets it again.
			r.objects.inArray = next == '['
		}
		if r.objects.inArray {
			item, err := r.nextItem()
			r.begun, r.done = true, err != nil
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
// of JSON would. Any other line is taken as a whole puzzle, even if it is cut off,
// since the writer of a pipe may be waiting for its answer.
func runsOn(line []byte) bool {
	last := line[len(line)-1]
	return line[0] == '{' && (last == '{' || last == '[' || last == ',' || last == ':')
}

// joinLines returns the object that starts on a line. One that is cut off ends
// before the next line that starts a puzzle, so it spoils no other.
func (r *Reader) joinLines(line []byte) ([]byte, error) {
	var object extent
	s := &r.objects
	s.joined = s.joined[:0]
	for length := 0; s.ahead == nil && !r.done; length += len(line) + 1 {
		r.done = length > longestSkip
		if len(s.joined) <= longestLine {
			s.joined = append(append(s.joined, line...), '\n')
		}
		if _, ended := object.find(line); ended {
			break
		}
		var err error
		line, err = r.nextLine()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		// An ignored field may hold a list of objects, which a printer indents.
		nested := object.depth > 1 && bytes.HasPrefix(line, []byte(" "))
		if !nested && bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")) {
			s.ahead = line
		}
	}
	if len(s.joined) > longestLine {
		return nil, r.Fault(errors.New("the object is longer than the limit of 1 MiB"))
	}
	return s.joined, nil
}

func isJSONTitle(line []byte) bool {
	return !bytes.ContainsAny(line, "{}") && isTitle(string(line), func(int) bool { return false })
}

// nextItem takes the bracket or comma that comes next, and returns the text of
// the item after it. After an error, the place in the array is lost.
func (r *Reader) nextItem() ([]byte, error) {
	s := &r.objects
	mark, err := r.in.takeAfterSpace()
	if err != nil {
		return nil, r.arrayFault(err)
	}
	if s.item > 0 && mark != ',' && mark != ']' {
		return nil, &InputError{r.in.line, fmt.Errorf("a comma or ] must follow item %d of the array", s.item)}
	}
	next, err := r.in.peek()
	r.first = r.in.line
	switch {
	case mark == ']' && err == nil:
		return nil, &InputError{r.first, errors.New("more follows the array; a file is one array, or one object on each line")}
	case mark == ']':
		return nil, atLine(r.first, err)
	case err != nil:
		return nil, r.arrayFault(err)
	case mark == '[' && next == ']':
		return nil, &InputError{r.first, errEmpty}
	case next == ']':
		return nil, &InputError{r.first, errors.New("a comma follows the last item of the array, which JSON forbids")}
	case next == ',' || next == '}':
		return nil, &InputError{r.first, fmt.Errorf("item %d of the array is missing before %c", s.item+1, next)}
	}
	s.item++
	return r.takeItem()
}

func (r *Reader) takeItem() ([]byte, error) {
	var item extent
	s := &r.objects
	for s.joined = s.joined[:0]; len(s.joined) <= longestLine; {
		piece, err := r.in.buffered()
		if err != nil {
			return nil, r.arrayFault(err)
		}
		n, ended := item.find(piece)
		s.joined = append(s.joined, r.in.take(piece[:n])...)
		if ended && len(s.joined) <= longestLine {
			return s.joined, nil
		}
	}
	return nil, r.Fault(errors.New("the item is longer than the limit of 1 MiB, or is not closed"))
}

// arrayFault returns the error for text that could not be read.
func (r *Reader) arrayFault(err error) error {
	if errors.Is(err, io.EOF) {
		return &InputError{r.first, fmt.Errorf("the array is cut off at item %d: it has no closing ]", max(1, r.objects.item))}
	}
	return atLine(r.in.line, err)
}

// An extent finds where a JSON value ends, in text that comes in pieces. It
// matches quotes and counts brackets, and checks nothing. A decoder could not
// find the end of a puzzle with a fault in it, after which reading goes on.
type extent struct {
	depth           int
	quoted, escaped bool
}

// find returns how many bytes of the next piece are in the value, and whether
// the value ends there.
func (e *extent) find(piece []byte) (n int, ended bool) {
	for i, b := range piece {
		switch {
		case e.escaped:
			e.escaped = false
		case e.quoted:
			e.escaped = b == '\\'
			e.quoted = b != '"' && b != '\n' // A quote left open spoils one line only.
		case b == '"':
			e.quoted = true
		case b == '{' || b == '[':
			e.depth++
		case e.depth == 0 && (b == ',' || b == '}' || b == ']'):
			return i, true
		case b == '}' || b == ']':
			e.depth--
			if e.depth == 0 {
				return i + 1, true
			}
		}
	}
	return len(piece), false
}
