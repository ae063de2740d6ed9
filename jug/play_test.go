package jug_test

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/internal/tuning"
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

// replayedMoves is the plain twin of LegalMoves: it asks the verifier about every move.
func replayedMoves(p jug.Puzzle, s jug.State) iter.Seq2[jug.Move, jug.State] {
	return func(yield func(jug.Move, jug.State) bool) {
		here, err := p.From(s)
		if err != nil {
			return
		}
		for from := 0; from <= p.Jugs(); from++ {
			for to := 0; to <= p.Jugs(); to++ {
				if from == to || !p.Tap() && (from == 0 || to == 0) {
					continue
				}
				m, r := jug.Pour(from, to), jug.NewReplay(here)
				if r.Do(m) == nil && r.State() != s && !yield(m, r.State()) {
					return
				}
			}
		}
	}
}

func TestLegalMovesKeepTheirOrderAndStop(t *testing.T) {
	type step struct {
		move jug.Move
		next jug.State
	}
	first := func(n int, moves iter.Seq2[jug.Move, jug.State]) (steps []step) {
		for m, next := range moves {
			steps = append(steps, step{m, next})
			if len(steps) == n {
				break
			}
		}
		return steps
	}
	for _, supply := range []jug.Supply{jug.Tap, jug.Closed} {
		p := jug.Must(jug.Spec{Jugs: []int64{2, 3, 4}, Supply: supply, Goal: jug.Amount(1)})
		for amounts := range naive.Tuples(-1, 3, 4, 5, 1) {
			var s jug.State
			copy(s[:], amounts)
			for n := range 12 {
				if got, want := first(n, p.LegalMoves(s)), first(n, replayedMoves(p, s)); !slices.Equal(got, want) {
					t.Fatalf("%v at %v: got %v, want %v", p, s, got, want)
				}
			}
		}
	}
}

// BenchmarkLegalMoves lists the moves from every state of four jugs, in turns with
// the plain twin. It reports the fastest pass for a state, and its speed over the twin's.
func BenchmarkLegalMoves(b *testing.B) {
	tuning.Only(b)
	for name, supply := range map[string]jug.Supply{"tap": jug.Tap, "closed": jug.Closed} {
		b.Run("supply="+name, func(b *testing.B) {
			p := jug.Must(jug.Spec{Jugs: []int64{24, 13, 11, 5}, Supply: supply, Goal: jug.Amount(1)})
			var states []jug.State
			for s := range naive.States(p) {
				states = append(states, s)
			}
			ours, plain := time.Hour, time.Hour
			for b.Loop() {
				var got, want int64
				began := time.Now()
				for _, s := range states {
					for m, next := range p.LegalMoves(s) {
						got += int64(m) * next[0]
					}
				}
				between := time.Now()
				for _, s := range states {
					for m, next := range replayedMoves(p, s) {
						want += int64(m) * next[0]
					}
				}
				ours, plain = min(ours, between.Sub(began)), min(plain, time.Since(between))
				if got != want {
					b.Fatalf("the moves add up to %d, and the twin's to %d", got, want)
				}
			}
			b.ReportMetric(0, "ns/op") // Zero hides the unit, which stands for one puzzle.
			b.ReportMetric(float64(ours)/float64(len(states)), "ns/state")
			b.ReportMetric(float64(plain)/float64(ours), "speedup")
		})
	}
}
