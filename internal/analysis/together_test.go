package analysis_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
)

// The twin is Student's interval on each round's geometric mean.
func TestCellsOfTheSameRoundsAreTheirMeanInEachRound(t *testing.T) {
	random, rounds := rand.New(rand.NewPCG(1, 0)), []int{1, 2, 3, 4, 5}
	const cells = 4
	var sides [2][]analysis.Timing
	var means [2]analysis.Timing
	for side := range sides {
		means[side] = analysis.Timing{Ns: []float64{1, 1, 1, 1, 1}, Rounds: rounds}
		for range cells {
			cell := analysis.Timing{Rounds: rounds}
			for i := range rounds {
				cell.Ns = append(cell.Ns, 1+random.Float64())
				means[side].Ns[i] *= math.Pow(cell.Ns[i], 1.0/cells)
			}
			sides[side] = append(sides[side], cell)
		}
	}
	got, want := analysis.Together(sides[0], sides[1], analysis.Confidence), analysis.Compare(means[0], means[1])
	if math.Abs(got.Value/want.Value-1) > 1e-9 || math.Abs(got.Hi/want.Hi-1) > 1e-9 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCellsOfDifferentRoundsHoldTheTruthThoughARoundMovesThemAll(t *testing.T) {
	random, held := rand.New(rand.NewPCG(2, 0)), 0
	for range 1000 {
		a, b := make([]analysis.Timing, 6), make([]analysis.Timing, 6)
		for round := range 24 {
			shared := random.NormFloat64()
			for i := range a {
				if round%(1<<(i%3)) == 0 {
					a[i].Ns, a[i].Rounds = append(a[i].Ns, math.Exp(shared+random.NormFloat64())), append(a[i].Rounds, round)
					b[i].Ns, b[i].Rounds = append(b[i].Ns, 1), a[i].Rounds
				}
			}
		}
		if r := analysis.Together(a, b, analysis.Confidence); r.Lo < 1 && 1 < r.Hi {
			held++
		}
	}
	if held < 930 || held > 990 {
		t.Errorf("%d of 1000 intervals held", held)
	}
}
