package judge

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/jug"
)

// answerObjects are a JSON object on each line.
type answerObjects struct{}

func (answerObjects) saysNoPlan() bool { return true }

// moveText holds each move as a JSON string.
var moveText = sync.OnceValue(func() *[256]string {
	text := new([256]string)
	for m := range text {
		text[m] = strconv.Quote(jug.Move(m).String())
	}
	return text
})

// appendString appends a JSON string.
func appendString(line []byte, s string) []byte {
	line, _ = jsontext.AppendQuote(line, s) // What is not UTF-8 becomes U+FFFD.
	return line
}

// openObject returns the start of an object, with the id if there is one.
func (w *Writer) openObject() []byte {
	line := append(w.out.AvailableBuffer(), '{')
	if w.ID != "" {
		line = append(line, `"id":`...)
		line = append(line, w.ID...)
		line = append(line, ',')
	}
	return line
}

func (w *Writer) closeObject(line []byte) error {
	_, err := w.out.Write(append(line, "}\n"...))
	return err
}

// WriteFailure writes what stands for a puzzle that failed, or nothing unless
// the format [Format.SaysFailure].
func (w *Writer) WriteFailure(failure error) error {
	if !w.format.SaysFailure() {
		return nil
	}
	line := append(w.openObject(), `"error":`...)
	return w.closeObject(appendString(line, failure.Error()))
}

func (answerObjects) write(w *Writer, a *Answer) error {
	line := w.openObject()
	if !a.Solvable {
		line = appendString(append(line, `"solvable":false,"solver":`...), a.Solver)
		line = appendString(append(line, `,"reason":`...), a.Reason)
		return w.closeObject(line)
	}
	line = strconv.AppendInt(append(line, `"solvable":true,"moves":`...), a.Moves, 10)
	line = strconv.AppendBool(append(line, `,"shortest":`...), a.Shortest)
	line = appendString(append(line, `,"solver":`...), a.Solver)
	if a.Plan == nil {
		return w.closeObject(line)
	}
	return w.closeWithPlan(line, a.Plan)
}

func (w *Writer) closeWithPlan(line []byte, plan jug.Plan) error {
	line = append(line, `,"plan":[`...)
	comma, text := "", moveText()
	for m := range plan.All() {
		if _, err := w.out.Write(line); err != nil {
			return err
		}
		line = append(w.out.AvailableBuffer(), comma...)
		line = append(line, text[m]...)
		comma = ","
	}
	return w.closeObject(append(line, ']'))
}

var answerFields = fieldNames{known: []string{"solvable", "moves", "shortest", "solver", "plan", "reason", "error", "id"}}

// An answerFeed gives a Checker's text to its decoder, in pieces that end with a
// line or an object. So the decoder never reads ahead into the next answer, and
// the Checker knows which line it is on.
type answerFeed struct{ *Checker }

func (f answerFeed) Read(p []byte) (int, error) {
	if len(f.json.UnreadBuffer()) > longestLine { // The decoder holds each value whole.
		return 0, errors.New("a value, with the space before it, is longer than the limit of 1 MiB")
	}
	piece, err := f.in.buffered()
	if err != nil {
		return 0, err
	}
	piece = piece[:min(len(piece), len(p))]
	if end := bytes.IndexByte(piece, '}'); end >= 0 {
		piece = piece[:end+1]
	}
	if end := bytes.IndexByte(piece, '\n'); end >= 0 {
		piece = piece[:max(1, end)]
	}
	return copy(p, f.in.take(piece)), nil
}

// An answerObject is what has been read of an answer.
type answerObject struct {
	claim
	solvable bool
	// Which fields it has. One with a plan is replayed.
	decided, counted bool
}

func (answerObjects) check(c *Checker) (claim, error) {
	var a answerObject
	c.reach(startsLine)
	c.replay = jug.NewReplay(c.puzzle)
	if c.json == nil {
		c.json = jsontext.NewDecoder(answerFeed{c}, decoding...)
	}
	err := readObject(c.json, &answerFields, func(field string) error { return a.read(c, field) })
	c.reach(withinLine)
	if err == nil {
		err = a.settle(c)
	}
	if err != nil {
		return claim{}, c.wrong("%w", err)
	}
	return a.claim, nil
}

func (a *answerObject) read(c *Checker, field string) error {
	if field == "plan" && c.json.PeekKind() != 'n' {
		a.replayed = true
		return readItems(c.json, '[', ']', "a list of moves", c.replayString)
	}
	value, err := readValue(c.json)
	if err != nil || isNull(value) {
		return err
	}
	switch field {
	case "solvable":
		a.decided = true
		a.solvable, err = number.Bool(value)
	case "moves":
		a.counted = true
		a.moves, err = number.Whole(value)
		if _, plain := natural(bytes.Trim(value, `"`)); value.Kind() == '"' && !plain {
			err = number.Unwanted("a number", value)
		}
	case "shortest":
		a.shortest, err = number.Bool(value)
		a.longer = !a.shortest
	case "id":
		err = c.checkID(value)
	case "error":
		err = fmt.Errorf("%.80s is no answer", value)
	default:
		_, err = stringOf(value)
	}
	return err
}

// settle checks that the fields agree, and leaves their claim.
func (a *answerObject) settle(c *Checker) error {
	switch {
	case !a.decided:
		return errors.New("the field solvable is missing")
	case !a.solvable && (a.counted || a.replayed):
		return errors.New("it has moves, and says that there is no plan")
	case !a.solvable:
		a.moves = NoPlan
		return nil
	case !a.replayed && (!a.counted || a.moves < 0):
		return errors.New("it has neither a plan nor a count of moves")
	case !a.replayed:
		return nil
	case a.counted && a.moves != c.replay.Moves():
		return fmt.Errorf("the count is %d, but the plan ends %s", a.moves, c.progress())
	}
	a.moves = c.replay.Moves()
	return c.replay.Done()
}

func (c *Checker) checkID(value jsontext.Value) error {
	id, err := idOf(value)
	switch {
	case err != nil || sameID(id, c.ID):
		return err
	case c.ID == "":
		return fmt.Errorf("the answer has %s, and the puzzle has none", showID(id))
	}
	return fmt.Errorf("the answer has %s, and the puzzle has %s", showID(id), showID(c.ID))
}

// replayString makes the next move of a plan.
func (c *Checker) replayString() error {
	value, err := readValue(c.json)
	if err != nil {
		return c.atMove(err)
	}
	text, err := stringOf(value)
	if err != nil {
		return c.atMove(err)
	}
	m, err := jug.ParseMove(string(text))
	if err != nil {
		m, err = jug.ParseMove(strings.Join(strings.Fields(string(text)), " "))
	}
	if err != nil {
		return c.atMove(err)
	}
	return c.replay.Do(m)
}
