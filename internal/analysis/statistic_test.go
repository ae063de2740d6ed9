package analysis_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

func timing(times ...float64) (t analysis.Timing) {
	for i, ns := range times {
		t.Ns, t.Rounds = append(t.Ns, ns), append(t.Rounds, i+1)
	}
	return t
}

func TestAWinATieAndACallThatIsTooNoisy(t *testing.T) {
	// The machine changes speed by 1.7× between the rounds.
	base := timing(100, 170, 100, 170, 170, 100)
	for _, c := range []struct {
		other analysis.Timing
		want  analysis.Standing
	}{
		{timing(110, 188, 111, 186, 187, 109), analysis.Behind},
		{timing(110, 188, 111, 186, 900, 109), analysis.Unclear},
		{timing(101, 170, 102, 172, 171, 100), analysis.Tied},
		{timing(130, 150, 80, 230, 170, 140), analysis.Unclear},
		{timing(90, 175, 91, 172, 160, 101), analysis.Unclear}, // Only the upper end is within the band.
		{timing(190), analysis.Unclear},
		{timing(1000), analysis.Behind},
	} {
		if r := analysis.Compare(c.other, base); r.Standing() != c.want {
			t.Errorf("%v: got %v, %s; want %s", c.other, r, r.Standing(), c.want)
		}
	}
}

func TestIntervalsHoldTheTrueRatio(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func(deviation float64) float64 {
		return math.Exp(deviation*random.NormFloat64() - deviation*deviation/2) // Its mean is 1.
	}
	for name, draw := range map[string]func() (a, b analysis.Timing){
		"paired": func() (a, b analysis.Timing) {
			var x, y []float64
			for range 6 {
				speed := 1 + random.Float64()
				x, y = append(x, 2*speed*noise(0.1)), append(y, speed*noise(0.1))
			}
			return timing(x...), timing(y...)
		},
		"some rounds in common": func() (a, b analysis.Timing) {
			for round := range 24 {
				speed := 1 + random.Float64()/2
				b.Ns, b.Rounds = append(b.Ns, speed*noise(0.1)), append(b.Rounds, round)
				if round%8 == 0 {
					a.Ns, a.Rounds = append(a.Ns, 2*speed*noise(0.2)), append(a.Rounds, round)
				}
			}
			return a, b
		},
		"unpaired": func() (a, b analysis.Timing) {
			for range 5 {
				a.Ns, b.Ns = append(a.Ns, 2*noise(0.3)), append(b.Ns, noise(0.1), noise(0.1))
			}
			return a, b
		},
	} {
		const trials = 4000
		held := 0
		for range trials {
			if r := analysis.Compare(draw()); r.Lo < 2 && 2 < r.Hi {
				held++
			}
		}
		if share := float64(held) / trials; share < 0.935 || share > 0.965 {
			t.Errorf("%s: they hold it in %.1f%% of the trials", name, 100*share)
		}
	}
}

// The first case is the worked example of docs/method.md.
func TestTheStatisticByHand(t *testing.T) {
	a, b := timing(200, 330, 260), timing(100, 150, 125)
	unpaired := analysis.Timing{Ns: b.Ns}
	for name, c := range map[string]struct{ got, want analysis.Estimate }{
		"paired":   {analysis.Estimate(analysis.Compare(a, b)), analysis.Estimate{Value: 2.1067, Lo: 1.8586, Hi: 2.3878}},
		"unpaired": {analysis.Estimate(analysis.Compare(a, unpaired)), analysis.Estimate{Value: 2.1067, Lo: 0.9497, Hi: 4.6733}},
		"a time":   {a.Time(), analysis.Estimate{Value: 263.33, Lo: 141.51, Hi: 490.03}},
	} {
		if !floats.EqualApprox([]float64{c.got.Value, c.got.Lo, c.got.Hi}, []float64{c.want.Value, c.want.Lo, c.want.Hi}, 1e-4) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestOnlySamplesOfTheSameRoundsArePaired(t *testing.T) {
	inRounds := record.Settings{Rounds: 6, SampleTime: 1, TimeLimit: 1, MemoryLimit: 1}
	for name, c := range map[string]struct {
		settings record.Settings
		shift    int
		paired   bool
	}{"in rounds": {inRounds, 0, true}, "in other rounds": {inRounds, 6, false}, "go test": {record.Settings{}, 0, false}} {
		slow := made.Cell("bfs", 10, 200, 0)
		for i := range slow.Samples {
			slow.Samples[i].Round = 1 + i + c.shift
		}
		run := made.Run(made.Cell("euclid", 10, 100, 0), slow)
		run.Settings = c.settings
		// The two cells have the same noise, which pairing cancels.
		if r := analysis.New(run).Comparisons[0].Cell("bfs").Ratio; (r.Hi/r.Lo < 1.001) != c.paired {
			t.Errorf("%s: got %v", name, r)
		}
	}
}

func TestOneSlowRoundCountsInFull(t *testing.T) {
	if got := timing(1, 1, 1, 997).Time().Value; got != 250 {
		t.Errorf("got %v", got)
	}
}

// These are the microseconds of two solvers that run the same code. The tenth round has a
// hard puzzle, which each solved once, so the 7% between their times is the noise of one call.
func TestARatioThatRestsOnOneRoundIsUnclear(t *testing.T) {
	a := timing(113, 35, 63, 112, 56, 28, 40, 680, 198, 14942, 147, 36)
	b := timing(104, 30, 50, 99, 58, 42, 40, 675, 186, 13850, 136, 43)
	if r := analysis.Compare(a, b); r.Standing() != analysis.Unclear {
		t.Errorf("got %v, %s", r, r.Standing())
	}
}

// No interval from so few rounds holds 95% of the time here, but one that misses the
// weight of the slowest round holds only 70%.
func TestIntervalsMostlyHoldWithRareHardPuzzles(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	const trials = 2000
	held := 0
	for range trials {
		var a, b []float64
		for range 12 {
			hardness := math.Exp(2 * random.NormFloat64())
			a = append(a, hardness*math.Exp(0.07*random.NormFloat64()))
			b = append(b, hardness*math.Exp(0.07*random.NormFloat64()))
		}
		if r := analysis.Compare(timing(a...), timing(b...)); r.Lo < 1 && 1 < r.Hi {
			held++
		}
	}
	if share := float64(held) / trials; share < 0.85 {
		t.Errorf("they hold it in %.1f%% of the trials", 100*share)
	}
}

func TestAHugeSampleLeavesAnInterval(t *testing.T) {
	if got := timing(1, 2, 1e19).Time(); !got.Bounded() || !(got.Lo < got.Value && got.Value < got.Hi) {
		t.Errorf("got %v", got)
	}
}

// The twin is one timing, of the weighted mean in each round. A mix weighs each part by its
// share of the time, which is exact only for small changes, so these samples differ little.
func TestAMixOfTheSameRoundsIsTheirWeightedMean(t *testing.T) {
	mixed := analysis.Mix([]analysis.Timing{timing(19_999, 20_001, 20_000), timing(300_020, 299_980, 300_000)}, []float64{9, 1})
	if got, want := mixed.Time(), timing(48_001.1, 47_998.9, 48_000).Time(); !sameEstimate(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMixJoinsSamplesByTheirRound(t *testing.T) {
	// The machine is twice as slow in the even rounds. Beside a part that has only those, the
	// samples at the same places in their lists are of different rounds.
	speeds := timing(1, 2, 1, 2.2, 1, 1.8)
	even := analysis.Timing{Ns: []float64{2, 2.2, 1.8}, Rounds: []int{2, 4, 6}}
	mixed := analysis.Mix([]analysis.Timing{speeds, even}, []float64{1, 1})
	if got := mixed.Time().Value; math.Abs(got-1.75) > 1e-9 {
		t.Errorf("got the time %v", got)
	}
	if r := analysis.Compare(analysis.Mix([]analysis.Timing{even, speeds}, nil), mixed); !sameEstimate(analysis.Estimate(r), analysis.Estimate{Value: 1, Lo: 1, Hi: 1}) {
		t.Errorf("against itself, got %v", r)
	}
}

func sameEstimate(a, b analysis.Estimate) bool {
	return floats.EqualApprox([]float64{a.Value, a.Lo, a.Hi}, []float64{b.Value, b.Lo, b.Hi}, 1e-7)
}
