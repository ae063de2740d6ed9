package analysis_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/analysis"
)

// The twin is the jackknife as a textbook has it, which works the whole figure out again without each round.
func TestCellsOfTheSameRoundsAreLeftOutRoundByRound(t *testing.T) {
	random, rounds := rand.New(rand.NewPCG(1, 0)), []int{1, 2, 3, 4, 5}
	const cells, student = 4, 2.776445 // for 4 degrees of freedom
	var sides [2][]analysis.Timing
	for side := range sides {
		for range cells {
			cell := analysis.Timing{Rounds: rounds}
			for range rounds {
				cell.Ns = append(cell.Ns, math.Exp(random.NormFloat64()))
			}
			sides[side] = append(sides[side], cell)
		}
	}
	without := func(round int) float64 {
		weights := make([]float64, len(rounds))
		for i := range rounds {
			if rounds[i] != round {
				weights[i] = 1
			}
		}
		var ratios []float64
		for i := range cells {
			ratios = append(ratios, stat.Mean(sides[0][i].Ns, weights)/stat.Mean(sides[1][i].Ns, weights))
		}
		return stat.GeometricMean(ratios, nil)
	}
	value, squares := without(0), 0.0
	for _, round := range rounds {
		squares += math.Pow(math.Log(without(round)/value), 2)
	}
	n := float64(len(rounds))
	high := value * math.Exp(student*math.Sqrt(squares*(n-1)/n))
	if got := analysis.Together(sides[0], sides[1], analysis.Confidence); math.Abs(got.Value/value-1) > 1e-9 || math.Abs(got.Hi/high-1) > 1e-6 {
		t.Errorf("got %+v, want %v up to %v", got, value, high)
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
					a[i].Ns, a[i].Rounds = append(a[i].Ns, 1+(shared+random.NormFloat64())/8), append(a[i].Rounds, round)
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
