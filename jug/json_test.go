package jug_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/jug"
)

func ExamplePuzzle_UnmarshalJSON() {
	var level struct {
		Puzzle jug.Puzzle `json:"puzzle"`
		Played jug.Moves  `json:"played"`
	}
	err := json.Unmarshal([]byte(`{"puzzle": {"jugs": [3, "5"], "amount": 4}, "played": ["fill 2"]}`), &level)
	level.Played = append(level.Played, jug.Pour(2, 1))
	text, _ := json.Marshal(level)
	fmt.Println(string(text), err)
	// Output: {"puzzle":{"jugs":[3,5],"amount":4},"played":["fill 2","pour 2 1"]} <nil>
}

// roundTrip wants a value to be that text, by value and by pointer, and to come back.
func roundTrip[T any](t *testing.T, v T, want string) {
	t.Helper()
	for _, given := range []any{v, &v} {
		if text, err := json.Marshal(given); string(text) != want || err != nil {
			t.Errorf("%T: got %s, %v, want %s", given, text, err, want)
		}
	}
	indented, _ := json.MarshalIndent(v, "", "\t")
	for _, text := range []string{want, string(indented)} {
		var back T
		if err := json.Unmarshal([]byte(text), &back); err != nil || !reflect.DeepEqual(back, v) {
			t.Errorf("%s: got %v, %v, want %v", text, back, err, v)
		}
	}
}

func TestJSONComesBack(t *testing.T) {
	for want, s := range map[string]jug.Spec{
		`{"jugs":[3,5],"amount":4}`:                              {Jugs: []int64{3, 5}, Goal: jug.Amount(4)},
		`{"jugs":[3,999999999999999999],"amount":0,"in":2}`:      {Jugs: []int64{3, 1e18 - 1}, Goal: jug.AmountIn(0, 2)},
		`{"jugs":[3,5,8],"tap":true,"state":[0,1,2]}`:            {Jugs: []int64{3, 5, 8}, Supply: jug.Tap, Goal: jug.Exactly(0, 1, 2)},
		`{"jugs":[3,5],"tap":false,"start":[1,3],"halves":true}`: {Jugs: []int64{3, 5}, Supply: jug.Closed, Start: []int64{1, 3}, Goal: jug.Halves()},
		`{"jugs":[3,5],"total":8000000000000000000}`:             {Jugs: []int64{3, 5}, Goal: jug.Total(8e18)},
	} {
		roundTrip(t, s, want)
		roundTrip(t, jug.Must(s), want)
	}
	roundTrip(t, jug.Spec{Jugs: []int64{3, 5}, Supply: jug.Tap, Start: []int64{0, 0}}, `{"jugs":[3,5],"tap":true,"start":[0,0]}`)
	roundTrip(t, jug.Spec{}, `{}`)
	roundTrip(t, jug.Puzzle{}, `null`)
	roundTrip(t, jug.AmountIn(4, 2), `{"amount":4,"in":2}`)
	roundTrip(t, jug.Moves{jug.Fill(2), jug.Pour(2, 1), jug.Empty(8)}, `["fill 2","pour 2 1","empty 8"]`)
	roundTrip(t, jug.Moves{}, `[]`)
}

func TestBadJSONIsRefused(t *testing.T) {
	good := jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)})
	p := good
	for _, c := range []struct {
		into       any
		text, want string
	}{
		{&p, `{}`, "jugs: a puzzle has 2 to 8 jugs, not 0"},
		{&p, `{"jugs":[3,5]}`, "goal: there is none"},
		{&p, `{"jugs":[3,5],"amont":4}`, `unknown field "amont"`},
		{&p, `{"jugs":[3,5],"amount":4,"halves":true}`, "a puzzle has one goal"},
		{&p, `"3 5 4"`, "want an object"},
		{new(jug.Spec), `{"jugs":[3,5],"jugs":[1,2]}`, "the field is repeated"},
		{new(jug.Spec), `{"Jugs":[3,5],"Amount":4}`, "unknown field"},
		{new(jug.Goal), `{"jugs":[3,5],"amount":4}`, "it cannot have jugs"},
		{new(jug.Move), `"drink 1"`, `"drink 1" is not`},
		{new(jug.Move), `33`, "number"},
		{new(jug.Moves), `"AiE="`, "want a list of moves"},
		{new(jug.Spec), `{"jugs":[3,null]}`, "jugs: want a number, not null"},
		{new(jug.Moves), `["fill 1",true]`, "bool"},
	} {
		if err := json.Unmarshal([]byte(c.text), c.into); err == nil || !strings.Contains(err.Error(), c.want) || p != good {
			t.Errorf("%s: got %v, want %q, and the puzzle is %v", c.text, err, c.want, p)
		}
	}
	for _, s := range []any{jug.Spec{Supply: 7}, jug.Exactly(make([]int64, 9)...), jug.Pour(15, 1)} {
		if text, err := json.Marshal(s); err == nil {
			t.Errorf("%+v gave %s", s, text)
		}
	}
}
