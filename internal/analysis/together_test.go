package analysis_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/analysis"
)

// The twin is Student's interval on each round's mean share.
func TestCellsOfTheSameRoundsAreTheirMeanInEachRound(t *testing.T) {
	random, rounds := rand.New(rand.NewPCG(1, 0)), []int{1, 2, 3, 4, 5}
	const cells, student = 4, 2.776445 // for 4 degrees of freedom
	var sides [2][]analysis.Timing
	shares, value := make([]float64, len(rounds)), 1.0
	for side, sign := range []float64{1, -1} {
		for range cells {
			cell := analysis.Timing{Rounds: rounds}
			for range rounds {
				cell.Ns = append(cell.Ns, 1+random.Float64())
			}
			mean := stat.Mean(cell.Ns, nil)
			value *= math.Pow(mean, sign/cells)
			for i, ns := range cell.Ns {
				shares[i] += sign * ns / mean / cells
			}
			sides[side] = append(sides[side], cell)
		}
	}
	high := value * math.Exp(student*stat.StdDev(shares, nil)/math.Sqrt(float64(len(rounds))))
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
