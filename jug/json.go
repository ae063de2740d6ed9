package jug

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/jugbench/jugbench/internal/notation/number"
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
// that they make one.
func (s *Spec) UnmarshalJSON(text []byte) error {
	if string(text) == null {
		return nil
	}
	spec, err := parseSpec(text)
	if err == nil {
		*s = spec
	}
	return err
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
		return errors.New("goal: it cannot have jugs, start or tap")
	}
	*g = s.Goal
	return nil
}

// MarshalJSON writes a string such as "pour 2 1", so [Moves] are a list of
// them. A move that no puzzle has is an error.
func (m Move) MarshalJSON() ([]byte, error) {
	text := m.String()
	_, err := ParseMove(text)
	return strconv.AppendQuote(nil, text), err
}

// UnmarshalJSON reads what [Move.MarshalJSON] writes.
func (m *Move) UnmarshalJSON(text []byte) error {
	var words *string
	if err := json.Unmarshal(text, &words); err != nil || words == nil {
		return err
	}
	move, err := ParseMove(*words)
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

// A whole is a number in any form that [number.Whole] reads.
type whole int64

func (w *whole) UnmarshalJSON(text []byte) error {
	v, err := number.Whole(text)
	*w = whole(v)
	return err
}

// int64s returns nil for a list that is absent.
func int64s(list []whole) []int64 {
	if list == nil {
		return nil
	}
	converted := make([]int64, len(list))
	for i, v := range list {
		converted[i] = int64(v)
	}
	return converted
}

func parseSpec(text []byte) (Spec, error) {
	var (
		jugs, start, state []whole
		amount, in, total  *whole
		tap                *bool
		halves             bool
	)
	err := decodeFields(text, map[string]any{
		"jugs": &jugs, "start": &start, "tap": &tap,
		"amount": &amount, "in": &in, "state": &state, "halves": &halves, "total": &total,
		"id": new(json.RawMessage), "group": new(string),
	})
	if err != nil {
		return Spec{}, err
	}
	s := Spec{Jugs: int64s(jugs), Start: int64s(start)}
	if tap != nil && *tap {
		s.Supply = Tap
	} else if tap != nil {
		s.Supply = Closed
	}
	var goals []string
	if amount != nil {
		s.Goal, goals = Amount(int64(*amount)), append(goals, "amount")
	}
	if state != nil {
		s.Goal, goals = Exactly(int64s(state)...), append(goals, "state")
	}
	if halves {
		s.Goal, goals = Halves(), append(goals, "halves")
	}
	if total != nil {
		s.Goal, goals = Total(int64(*total)), append(goals, "total")
	}
	switch {
	case len(goals) > 1:
		return Spec{}, fmt.Errorf("goal: a puzzle has one goal, and this has %s and %s", goals[0], goals[1])
	case in != nil && amount == nil:
		return Spec{}, errors.New("in: it names the jug for an amount, and there is no amount")
	case in != nil:
		// A jug that would not fit an int stays out of every range.
		s.Goal = AmountIn(int64(*amount), int(min(max(*in, math.MinInt32), math.MaxInt32)))
	}
	return s, nil
}

// decodeFields decodes each field of an object into its target. Decoding into a
// struct would accept a field that is repeated, or that is spelt in capitals.
func decodeFields(text []byte, targets map[string]any) error {
	d := json.NewDecoder(bytes.NewReader(text))
	if open, _ := d.Token(); open != json.Delim('{') || !json.Valid(text) {
		return fmt.Errorf("want an object, not %.40s", text)
	}
	seen := map[string]bool{}
	for d.More() {
		token, _ := d.Token() // The text is valid, so this is a name.
		name, _ := token.(string)
		switch {
		case targets[name] == nil:
			return fmt.Errorf("unknown field %.40q", name)
		case seen[name]:
			return fmt.Errorf("%s: the field is repeated", name)
		}
		seen[name] = true
		if err := d.Decode(targets[name]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
