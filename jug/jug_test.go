package jug_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/jug"
)

func ExampleVerify() {
	p := jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(2)})
	fmt.Println(jug.Verify(p, jug.Moves{jug.Fill(2), jug.Pour(2, 1)}))
	fmt.Println(jug.Verify(p, jug.Moves{jug.Fill(1), jug.Pour(1, 2)}))
	// Output:
	// <nil>
	// after move 2, the last, the jugs hold 0, 3, and the goal is 2 in any jug
}

func TestNewRefuses(t *testing.T) {
	two, one := []int64{3, 5}, jug.Amount(1)
	for want, spec := range map[string]jug.Spec{
		"jugs: a puzzle has 2 to 8 jugs, not 1":      {Jugs: []int64{3}, Goal: one},
		"jugs: a puzzle has 2 to 8 jugs, not 9":      {Jugs: make([]int64, 9), Goal: one},
		"jugs: a capacity must be at least 1, not 0": {Jugs: []int64{3, 0}, Goal: one},
		"jugs: a capacity must be at most 10^18":     {Jugs: []int64{3, 1e18 + 1}, Goal: one},
		"start: 2 jugs need 2 amounts, not 0":        {Jugs: two, Start: []int64{}, Goal: one},
		"start: jug 1 holds 0 to 3, so 4":            {Jugs: two, Start: []int64{4, 0}, Goal: one},
		"start: jug 2 holds 0 to 5, so -1":           {Jugs: two, Start: []int64{0, -1}, Goal: one},
		"tap: the supply":                            {Jugs: two, Supply: 7, Goal: one},
		"goal: there is none":                        {Jugs: two},
		"amount: an amount must be from 0":           {Jugs: two, Goal: jug.Amount(-1)},
		"in: there is no jug 3":                      {Jugs: two, Goal: jug.AmountIn(1, 3)},
		"in: there is no jug 0":                      {Jugs: two, Goal: jug.AmountIn(1, 0)},
		"state: 2 jugs need 2 amounts, not 9":        {Jugs: two, Goal: jug.Exactly(make([]int64, 9)...)},
		"state: an amount must be from 0":            {Jugs: two, Goal: jug.Exactly(0, 1e18+1)},
		"halves: this goal needs a closed puzzle":    {Jugs: two, Goal: jug.Halves()},
		"total: this goal needs a tap":               {Jugs: []int64{3, 5, 8}, Goal: jug.Total(4)},
		"total: a total must be from 0":              {Jugs: two, Goal: jug.Total(-1)},
		"total: a total must be from 0 to 8*10^18":   {Jugs: two, Goal: jug.Total(8e18 + 1)},
	} {
		if _, err := jug.New(spec); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDefaults(t *testing.T) {
	for _, c := range []struct {
		spec  jug.Spec
		tap   bool
		start jug.State
		text  string
	}{
		{jug.Spec{Jugs: []int64{3, 5}, Goal: jug.AmountIn(4, 2)}, true, jug.State{}, `{"jugs":[3,5],"amount":4,"in":2}`},
		{jug.Spec{Jugs: []int64{3, 8, 8}, Goal: jug.Halves()}, false, jug.State{0, 8}, `{"jugs":[3,8,8],"halves":true}`},
		{
			jug.Spec{Jugs: []int64{3, 5}, Supply: jug.Closed, Goal: jug.Amount(2)},
			false, jug.State{0, 5}, `{"jugs":[3,5],"tap":false,"amount":2}`,
		},
		{
			jug.Spec{Jugs: []int64{1, 2, 3}, Supply: jug.Tap, Start: []int64{1, 0, 0}, Goal: jug.Exactly(0, 1, 2)},
			true, jug.State{1}, `{"jugs":[1,2,3],"tap":true,"start":[1,0,0],"state":[0,1,2]}`,
		},
	} {
		p := jug.Must(c.spec)
		if p.Tap() != c.tap || p.Start() != c.start || p.String() != c.text || jug.Must(p.Spec()) != p {
			t.Errorf("got %v with tap %v and start %v, want %+v", p, p.Tap(), p.Start(), c)
		}
	}
}

func TestNewDoesNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() {
		jug.Must(jug.Spec{Jugs: []int64{3, 5}, Start: []int64{1, 1}, Goal: jug.Exactly(3, 2)})
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestParseMove(t *testing.T) {
	for i := range 256 {
		m := jug.Move(i)
		got, err := jug.ParseMove(m.String())
		if valid := m != 0 && max(m.From(), m.To()) <= jug.MaxJugs; valid != (err == nil) || valid && got != m {
			t.Errorf("%v: got %v, %v", m, got, err)
		}
	}
	for _, text := range []string{"", "fill", "pour 1", "pour 1 0", "Fill 1", "fill 1 "} {
		if m, err := jug.ParseMove(text); err == nil {
			t.Errorf("%q read as %v", text, m)
		}
	}
}

type misreported struct {
	jug.Moves
	length int64
}

func (m misreported) Len() int64 { return m.length }

func TestVerify(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{4, 1, 3}, Goal: jug.Halves()})
	good := jug.Moves{jug.Pour(1, 3), jug.Pour(3, 2), jug.Pour(2, 1)}
	if err := jug.Verify(p, append(jug.Moves{jug.Pour(2, 3)}, good...)); err != nil {
		t.Errorf("a move that changes nothing was refused: %v", err)
	}
	for want, plan := range map[string]jug.Plan{
		"the jugs hold 1, 1, 2":                       good[:2],
		"move 1 (fill 2), with the jugs holding 4, 0": jug.Moves{jug.Fill(2)},
		"into itself":                                 jug.Moves{jug.Pour(1, 1)},
		"(pour 1 4)":                                  jug.Moves{jug.Pour(1, 4)},
		"no such jug":                                 jug.Moves{jug.Pour(1, 18)},
		"has more":                                    misreported{good, 2},
		"has 4 moves, and has 3":                      misreported{good, 4},
		"no plan":                                     nil,
	} {
		if err := jug.Verify(p, plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
