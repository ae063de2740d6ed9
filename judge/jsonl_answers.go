package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/jugbench/jugbench/internal/notation/scan"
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
	for _, b := range []byte(s) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' || b == '<' || b == '>' || b == '&' {
			text, _ := json.Marshal(s) // Every string can be written.
			return append(line, text...)
		}
	}
	line = append(line, '"')
	line = append(line, s...)
	return append(line, '"')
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

func (answerObjects) writeFailure(w *Writer, failure error) error {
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

var answerFields = []string{"solvable", "moves", "shortest", "solver", "plan", "reason", "error", "id"}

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
	err := c.in.Object(answerFields, func(field string) error { return a.read(c, field) })
	c.reach(withinLine)
	if err == nil {
		err = a.settle(c)
	}
	if err != nil {
		return claim{}, c.wrong("%w", err)
	}
	return a.claim, nil
}

func (a *answerObject) read(c *Checker, field string) (err error) {
	switch field {
	case "solvable":
		a.decided = true
		a.solvable, err = c.in.Bool()
	case "moves":
		a.counted = true
		a.moves, err = c.in.Integer(math.MaxInt64)
	case "shortest":
		a.shortest, err = c.in.Bool()
		a.longer = !a.shortest
	case "plan":
		a.replayed = true
		err = c.in.Array("a list of moves", c.replayString)
	case "id":
		err = c.checkID()
	default:
		var text []byte
		text, err = c.in.Head("a string")
		if err == nil && field == "error" {
			err = fmt.Errorf("%.80q is no answer", text)
		}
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

func (c *Checker) checkID() error {
	id, err := c.in.ID()
	switch {
	case err != nil || scan.SameID(id, c.ID):
		return err
	case c.ID == "":
		return fmt.Errorf("the answer has %s, and the puzzle has none", scan.ShowID(id))
	}
	return fmt.Errorf("the answer has %s, and the puzzle has %s", scan.ShowID(id), scan.ShowID(c.ID))
}

// replayString makes the next move of a plan.
func (c *Checker) replayString() error {
	text, err := c.in.String("a move")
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
