package judge

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/jugbench/jugbench/jug"
)

func (r *Reader) readObject() (jug.Puzzle, error) {
	for {
		line, err := r.nextLine()
		if err != nil {
			return jug.Puzzle{}, err
		}
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if !r.begun && !bytes.ContainsAny(line, "{}") && line[0] != '[' && isTitle(string(line), func(int) bool { return false }) {
			r.note("skipped the title %.40q", string(line))
			continue
		}
		r.begun, r.first = true, r.line
		p, err := parsePuzzle(dropPadding(line))
		if err != nil {
			return p, &InputError{r.line, err}
		}
		return p, nil
	}
}

var puzzleFields = []string{"jugs", "start", "tap", "amount", "in", "state", "halves"}

func parsePuzzle(line []byte) (jug.Puzzle, error) {
	var f Fields
	d := newDecoder(bytes.NewReader(line))
	_, err := d.object(puzzleFields, func(field string) (err error) {
		switch field {
		case "jugs":
			f.Jugs, err = d.integers()
		case "start":
			f.Start, err = d.integers()
		case "state":
			f.State, err = d.integers()
		case "halves":
			f.Halves, err = d.boolean()
		case "tap":
			f.Tap = new(bool)
			*f.Tap, err = d.boolean()
		case "amount":
			f.Amount = new(int64)
			*f.Amount, err = d.integer(jug.MaxCapacity)
		case "in":
			f.In = new(int64)
			*f.In, err = d.integer(jug.MaxCapacity)
		}
		return err
	})
	if err != nil {
		return jug.Puzzle{}, err
	}
	if rest := line[d.InputOffset():]; len(rest) > 0 {
		return jug.Puzzle{}, fmt.Errorf("%.40q follows the object; write one puzzle on each line", rest)
	}
	return f.Puzzle()
}

// moveText holds each move as a JSON string.
var moveText = sync.OnceValue(func() (text *[256]string) {
	text = new([256]string)
	for m := range text {
		text[m] = strconv.Quote(jug.Move(m).String())
	}
	return text
})

func appendField(line []byte, name, value string) []byte {
	text, _ := json.Marshal(value) // Every string can be written.
	return append(append(line, name...), text...)
}

func (w *Writer) writeObject(a *Answer) error {
	line := strconv.AppendBool(append(w.out.AvailableBuffer(), `{"solvable":`...), a.Solvable)
	if a.Solvable {
		line = strconv.AppendInt(append(line, `,"moves":`...), a.Moves, 10)
		line = strconv.AppendBool(append(line, `,"shortest":`...), a.Shortest)
	}
	if line = appendField(line, `,"solver":`, a.Solver); !a.Solvable {
		line = appendField(line, `,"reason":`, a.Reason)
	} else if a.Plan != nil {
		line = append(line, `,"plan":[`...)
		comma, text := "", moveText()
		for m := range a.Plan.All() {
			if _, err := w.out.Write(line); err != nil {
				return err
			}
			line, comma = append(append(w.out.AvailableBuffer(), comma...), text[m]...), ","
		}
		line = append(line, ']')
	}
	_, err := w.out.Write(append(line, "}\n"...))
	return err
}

var answerFields = []string{"solvable", "moves", "shortest", "solver", "plan", "reason", "error"}

// checkObject replays the plan of an answer, if it has one.
func (c *Checker) checkObject(p *jug.Puzzle) (a claim, err error) {
	d, replay, solvable := c.json, jug.NewReplay(*p), false
	if !d.More() {
		if _, err := d.Token(); errors.Is(err, io.EOF) {
			return a, errMissing
		}
	}
	seen, err := d.object(answerFields, func(field string) (err error) {
		switch field {
		case "solvable":
			solvable, err = d.boolean()
		case "moves":
			a.moves, err = d.integer(math.MaxInt64)
		case "shortest":
			a.fewest, err = d.boolean()
		case "plan":
			err = d.each('[', "a list of moves", func() error { return replayMove(d, p, &replay) })
		default:
			var text string
			if text, err = expect[string](d, "a string"); err == nil && field == "error" {
				err = fmt.Errorf("%.80q is no answer", text)
			}
		}
		return err
	})
	counted, planned := slices.Contains(seen, "moves"), slices.Contains(seen, "plan")
	switch {
	case err != nil:
		return a, err
	case !slices.Contains(seen, "solvable"):
		return a, errors.New("the field solvable is missing")
	case !solvable && (counted || planned):
		return a, errors.New("it has moves, and says that there is no plan")
	case !solvable:
		return claim{NoPlan, true}, nil
	case !planned && (!counted || a.moves < 0):
		return a, errors.New("it has neither a plan nor a count of moves")
	case !planned: // Only the fewest moves can be checked without a plan.
		return claim{a.moves, true}, nil
	case counted && a.moves != replay.Moves():
		return a, fmt.Errorf("the count is %d, but the plan ends after move %d, with the jugs holding %s",
			a.moves, replay.Moves(), p.Format(replay.State()))
	}
	return claim{replay.Moves(), a.fewest}, replay.Done()
}

func replayMove(d decoder, p *jug.Puzzle, replay *jug.Replay) error {
	var m jug.Move
	text, err := expect[string](d, "a move")
	if err == nil {
		m, err = jug.ParseMove(strings.Join(strings.Fields(text), " "))
	}
	if err != nil {
		return fmt.Errorf("move %d, with the jugs holding %s: %w", replay.Moves()+1, p.Format(replay.State()), err)
	}
	return replay.Do(m)
}
