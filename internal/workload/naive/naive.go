// Package naive is the plain breadth-first search that the solvers are held
// to. It shares no code with them.
package naive

import (
	"context"
	"fmt"
	"iter"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/jug"
)

// States yields every state that p can reach with its distance from the
// start, nearest first. It ignores the goal.
func States(p jug.Puzzle) iter.Seq2[jug.State, int64] {
	return func(yield func(jug.State, int64) bool) {
		seen := map[jug.State]bool{p.Start(): true}
		level := []jug.State{p.Start()}
		for distance := int64(0); len(level) > 0; distance++ {
			var next []jug.State
			for _, s := range level {
				if !yield(s, distance) {
					return
				}
				for t := range Successors(&p, s) {
					if !seen[t] {
						seen[t] = true
						next = append(next, t)
					}
				}
			}
			level = next
		}
	}
}

// Successors yields the result of each move that changes s.
func Successors(p *jug.Puzzle, s jug.State) iter.Seq[jug.State] {
	return func(yield func(jug.State) bool) {
		for i := range p.Jugs() {
			for j := range p.Jugs() {
				t := s
				if poured := min(s[i], p.Capacity(j+1)-s[j]); i != j && poured > 0 {
					t[i] -= poured
					t[j] += poured
					if !yield(t) {
						return
					}
				}
			}
			for _, amount := range [2]int64{0, p.Capacity(i + 1)} {
				t := s
				if t[i] = amount; p.Tap() && amount != s[i] && !yield(t) {
					return
				}
			}
		}
	}
}

// NoPlan is the count of a puzzle that has no plan.
const NoPlan = -1

// Fewest returns the fewest moves, or NoPlan. It takes each state that it
// sees from the budget, and ok is false if that runs out.
func Fewest(p jug.Puzzle, budget *int) (moves int64, ok bool) {
	for s, distance := range States(p) {
		if p.Met(&s) {
			return distance, true
		}
		if *budget--; *budget < 0 {
			return 0, false
		}
	}
	return NoPlan, true
}

// Moves returns a result's count, or NoPlan.
func Moves(r algorithms.Result) int64 {
	if !r.Solvable {
		return NoPlan
	}
	return r.Moves
}

// Describe writes a count for a message.
func Describe(moves int64) string {
	if moves == NoPlan {
		return "no plan"
	}
	return units.Count(moves, "move")
}

// IsRight reports whether a count is the fewest moves, or is more from a solver that
// promises only a valid plan.
func IsRight(moves, fewest int64, onlyValid bool) bool {
	return moves == fewest || onlyValid && fewest != NoPlan && moves > fewest
}

// CheckCount returns an error unless a solver's result [IsRight].
func CheckCount(s algorithms.Solver, p *jug.Puzzle, r algorithms.Result, fewest int64) error {
	got := Moves(r)
	onlyValid := got != fewest && s.Supports(*p) == algorithms.Valid // Asking takes time, so a right count is spared it.
	if IsRight(got, fewest, onlyValid) {
		return nil
	}
	return fmt.Errorf("it gives %s, and the answer is %s", Describe(got), Describe(fewest))
}

// variationTries is how often a solver is asked again before its lengths count as steady.
// The odds that chance keeps two random lengths steady for so long are at most 1 in 4^16.
const variationTries = 16

// LengthsVary reports whether Count or Solve, asked again, gives another length than it did.
// It calls beforeTry ahead of each pair of calls.
func LengthsVary(ctx context.Context, s algorithms.Solver, p jug.Puzzle, l algorithms.Limits, counted, planned int64, beforeTry func()) (bool, error) {
	for range variationTries {
		beforeTry()
		count, err := s.Count(ctx, p, l)
		if err != nil {
			return false, err
		}
		plan, err := s.Solve(ctx, p, l)
		if err != nil {
			return false, err
		}
		if count.Moves != counted || plan.Moves != planned {
			return true, nil
		}
	}
	return false, nil
}
