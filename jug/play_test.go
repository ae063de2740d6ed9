package jug_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// A hint is the first move of a shortest plan from where the player is.
func Example_hint() {
	level := jug.Must(jug.Spec{Jugs: []int64{3, 5, 8}, Goal: jug.Halves()})
	here, err := level.From(jug.State{3, 2, 3})
	if err != nil {
		fmt.Println("no such state:", err)
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	r, err := auto.Solver{}.Solve(ctx, here, algorithms.Limits{Memory: 16 << 20})
	switch {
	case err != nil:
		fmt.Println("no hint within the limits:", err)
	case !r.Solvable:
		fmt.Println("start again:", algorithms.Explain(here))
	case r.Moves == 0:
		fmt.Println("solved")
	default:
		for m := range r.Plan.All() {
			fmt.Printf("try %v; %d moves to go\n", m, r.Moves)
			break
		}
	}
	// Output: try pour 1 3; 5 moves to go
}

func ExamplePuzzle_LegalMoves() {
	p := jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)})
	for m, s := range p.LegalMoves(jug.State{0, 5}) {
		fmt.Printf("%v: %s\n", m, p.Format(s))
	}
	// Output:
	// fill 1: 3, 5
	// empty 2: 0, 0
	// pour 2 1: 3, 2
}

func TestLegalMovesAreThoseOfThePlainSearch(t *testing.T) {
	order := func(a, b jug.State) int { return slices.Compare(a[:], b[:]) }
	for _, supply := range []jug.Supply{jug.Tap, jug.Closed} {
		p := jug.Must(jug.Spec{Jugs: []int64{2, 3, 4}, Supply: supply, Goal: jug.Amount(1)})
		for i := range int64(3 * 4 * 5) {
			s := jug.State{i % 3, i / 3 % 4, i / 12}
			here, err := p.From(s)
			if err != nil || here.Start() != s || here.Tap() != p.Tap() || here.Goal() != p.Goal() || here.Capacities() != p.Capacities() {
				t.Fatalf("from %v: got %v, %v", s, here, err)
			}
			var got []jug.State
			for m, next := range p.LegalMoves(s) {
				r := jug.NewReplay(here)
				if err := r.Do(m); err != nil || r.State() != next {
					t.Errorf("%v: %v does not lead to %v: %v", here, m, next, err)
				}
				got = append(got, next)
			}
			slices.SortFunc(got, order)
			if want := slices.SortedFunc(naive.Successors(&p, s), order); !slices.Equal(got, want) {
				t.Errorf("%v: got %v, want %v", here, got, want)
			}
		}
	}
}

func TestAStateMustFit(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)})
	for s, want := range map[jug.State]string{{4, 0}: "4 does not fit", {0, -1}: "-1 does not fit", {0, 0, 1}: "there is no jug 3"} {
		if _, err := p.From(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", s, err, want)
		}
		for m := range p.LegalMoves(s) {
			t.Errorf("%v has the move %v", s, m)
		}
	}
}
