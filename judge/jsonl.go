package judge

import (
	"bytes"
	"math"
	"strings"

	"github.com/jugbench/jugbench/internal/notation/scan"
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

// puzzleObjects are an object on each line, or one array of objects.
type puzzleObjects struct{}

// hasStrings reports whether quotes hold text that must be kept as it is.
func (d *definition) hasStrings() bool { return d.puzzles == puzzleObjects{} }

// An objectState is what a Reader keeps for puzzleObjects.
type objectState struct {
	parser  scan.Puzzle
	inArray bool
	item    int // the number of the array's last item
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
		line, err := r.nextLine()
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
			return line, nil
		}
	}
}

func isJSONTitle(line []byte) bool {
	return !bytes.ContainsAny(line, "{}") && line[0] != '[' && isTitle(string(line), func(int) bool { return false })
}
