package jug

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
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
	var s Spec
	if err := s.UnmarshalJSON(text); err != nil || string(text) == null {
		return err
	}
	puzzle, err := New(s)
	if err == nil {
		*p = puzzle
	}
	return err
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
// that they make one.
func (s *Spec) UnmarshalJSON(text []byte) error {
	if string(text) == null {
		return nil
	}
	// Decoding into a struct would accept a field that is repeated, or spelt in capitals.
	d := json.NewDecoder(bytes.NewReader(text))
	if open, _ := d.Token(); open != json.Delim('{') || !json.Valid(text) {
		return fmt.Errorf("want an object, not %.40s", text)
	}
	var fields Fields
	seen := map[string]bool{}
	for d.More() { // The text is valid, so reading it cannot fail.
		token, _ := d.Token()
		name, _ := token.(string)
		var value json.RawMessage
		_ = d.Decode(&value)
		switch isLabel := name == "id" || name == "group"; {
		case !isLabel && !slices.Contains(FieldNames(), name):
			return fmt.Errorf("unknown field %.40q", name)
		case seen[name]:
			return fmt.Errorf("%s: the field is repeated", name)
		case !isLabel && string(value) != null:
			if err := fields.Set(name, value); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		seen[name] = true
	}
	return fields.Spec(s)
}

// MarshalJSON writes an object with the goal's fields, such as {"amount":4}.
func (g Goal) MarshalJSON() ([]byte, error) { return Spec{Goal: g}.MarshalJSON() }

// UnmarshalJSON reads what [Goal.MarshalJSON] writes.
func (g *Goal) UnmarshalJSON(text []byte) error {
	s := Spec{Goal: *g}
	if err := s.UnmarshalJSON(text); err != nil {
		return err
	}
	if s.Jugs != nil || s.Start != nil || s.Supply != DefaultSupply {
		return errors.New("goal: it cannot have jugs, start or tap")
	}
	*g = s.Goal
	return nil
}

// MarshalText writes a move such as "pour 2 1", so in JSON [Moves] are a list of
// strings. A move that no puzzle has is an error.
func (m Move) MarshalText() ([]byte, error) {
	text := m.String()
	_, err := ParseMove(text)
	return []byte(text), err
}

// UnmarshalText reads what [Move.MarshalText] writes.
func (m *Move) UnmarshalText(text []byte) error {
	move, err := ParseMove(string(text))
	if err == nil {
		*m = move
	}
	return err
}

// UnmarshalJSON reads a list of moves. Without this method, encoding/json would
// also take a string, and misread it as the moves' bytes in base64.
func (m *Moves) UnmarshalJSON(text []byte) error {
	if bytes.HasPrefix(text, []byte(`"`)) {
		return fmt.Errorf(`want a list of moves such as ["fill 2"], not %.40s`, text)
	}
	return json.Unmarshal(text, (*[]Move)(m))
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
	case TotalGoal:
		field("total", strconv.FormatInt(g.Amount(), 10))
	case HalvesGoal:
		field("halves", "true")
	}
	return append(out, '}')
}
