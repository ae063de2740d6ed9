package jug

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/jugbench/jugbench/internal/notation/scan"
)

// JSON takes the form of a line of jsonl, which docs/formats.md describes. As
// everywhere in encoding/json, null leaves a value as it was.

const null = "null"

// String returns the puzzle as one JSON object, with defaults left out.
func (p Puzzle) String() string {
	s := p.Spec()
	if p.tap == (p.n == 2) {
		s.Supply = DefaultSupply
	}
	start := s.Start
	s.Start = nil
	if usual, _ := New(s); usual != p {
		s.Start = start
	}
	return string(s.object())
}

// MarshalJSON writes what [Puzzle.String] does, or null for the zero Puzzle.
func (p Puzzle) MarshalJSON() ([]byte, error) {
	if p.n == 0 {
		return []byte(null), nil
	}
	return []byte(p.String()), nil
}

// UnmarshalJSON reads a line of jsonl, and checks it as [New] does. An id and
// a group are allowed, and dropped. After an error p is as it was.
func (p *Puzzle) UnmarshalJSON(text []byte) error {
	if string(text) == null {
		return nil
	}
	s, err := parseSpec(text)
	if err != nil {
		return err
	}
	puzzle, err := New(s)
	if err != nil {
		return err
	}
	*p = puzzle
	return nil
}

// MarshalJSON writes the fields that are set, as those of a [Puzzle].
func (s Spec) MarshalJSON() ([]byte, error) {
	switch {
	case s.Supply > Closed:
		return nil, errSupply
	case s.Goal.kind == StateGoal && s.Goal.n > MaxJugs:
		return nil, fmt.Errorf("state: a puzzle has at most %d jugs, not %d", MaxJugs, s.Goal.n)
	}
	return s.object(), nil
}

// UnmarshalJSON reads the fields of a [Puzzle], and leaves it to [New] to check
// that they make one. It also reads the Go names Jugs, Start and Supply.
func (s *Spec) UnmarshalJSON(text []byte) error {
	if string(text) == null {
		return nil
	}
	spec, err := parseSpec(text)
	if err == nil {
		*s = spec
		return nil
	}
	if s.readGoNames(text) {
		return nil
	}
	return err
}

// readGoNames reads a Spec as encoding/json lays out a plain struct, which
// stored data may have. There the Goal is always {}.
func (s *Spec) readGoNames(text []byte) bool {
	var plain struct {
		Jugs, Start []int64
		Supply      Supply
		Goal        struct{}
	}
	d := json.NewDecoder(bytes.NewReader(text))
	d.DisallowUnknownFields()
	if !bytes.Contains(text, []byte(`"Jugs"`)) || d.Decode(&plain) != nil {
		return false
	}
	s.Jugs, s.Start, s.Supply = plain.Jugs, plain.Start, plain.Supply
	return true
}

// MarshalJSON writes an object with the goal's fields, such as {"amount":4}.
func (g Goal) MarshalJSON() ([]byte, error) { return Spec{Goal: g}.MarshalJSON() }

// UnmarshalJSON reads what [Goal.MarshalJSON] writes.
func (g *Goal) UnmarshalJSON(text []byte) error {
	if string(text) == null {
		return nil
	}
	s, err := parseSpec(text)
	if err != nil {
		return err
	}
	if s.Jugs != nil || s.Start != nil || s.Supply != DefaultSupply {
		return errors.New("goal: its only fields are amount, in, state and halves")
	}
	*g = s.Goal
	return nil
}

// MarshalJSON writes a string such as "pour 2 1", so [Moves] are a list of
// them. A move that no puzzle has is written as its number.
func (m Move) MarshalJSON() ([]byte, error) {
	text := m.String()
	if _, err := ParseMove(text); err != nil {
		return json.Marshal(uint8(m))
	}
	return strconv.AppendQuote(nil, text), nil
}

// UnmarshalJSON reads a move as a string or as its number. [Moves] may be a
// list of either, or their bytes in base64.
func (m *Move) UnmarshalJSON(text []byte) error {
	if !bytes.HasPrefix(text, []byte(`"`)) {
		return json.Unmarshal(text, (*uint8)(m))
	}
	var words string
	if err := json.Unmarshal(text, &words); err != nil {
		return err
	}
	move, err := ParseMove(words)
	if err != nil {
		return err
	}
	*m = move
	return nil
}

func (s *Spec) object() []byte {
	out := []byte{'{'}
	field := func(name, value string) {
		if len(out) > 1 {
			out = append(out, ',')
		}
		out = append(out, `"`+name+`":`...)
		out = append(out, value...)
	}
	list := func(amounts []int64) string { return "[" + join(amounts, ",") + "]" }
	if s.Jugs != nil {
		field("jugs", list(s.Jugs))
	}
	if s.Supply != DefaultSupply {
		field("tap", strconv.FormatBool(s.Supply == Tap))
	}
	if s.Start != nil {
		field("start", list(s.Start))
	}
	switch g := &s.Goal; g.kind {
	case AmountGoal:
		field("amount", strconv.FormatInt(g.Amount(), 10))
	case AmountInGoal:
		field("amount", strconv.FormatInt(g.Amount(), 10))
		field("in", strconv.Itoa(g.n))
	case StateGoal:
		field("state", list(g.amounts[:g.n]))
	case HalvesGoal:
		field("halves", "true")
	}
	return append(out, '}')
}

func parseSpec(text []byte) (Spec, error) {
	var f scan.Puzzle
	if err := f.Parse(text); err != nil {
		return Spec{}, err
	}
	goal, err := scan.Goal(&f.Fields, Amount, AmountIn, Exactly, Halves)
	return Spec{Jugs: f.Jugs, Start: f.Start, Supply: scan.Supply(&f.Fields, Tap, Closed), Goal: goal}, err
}
