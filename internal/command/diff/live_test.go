package diff

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
)

// liveDiff judges one solver's cells after so many rounds. Each cell has a ratio, and
// noise that differs from the others'.
func liveDiff(rounds int, noise float64, ratios ...float64) *Diff {
	old, now := made.Run(), made.Run()
	now.Settings.Adaptive = true
	for i, ratio := range ratios {
		for round := range rounds {
			a, b := made.Cell("bfs", int64(10+i), 1000, 0), made.Cell("bfs", int64(10+i), 1000*ratio*math.Pow(noise, float64((round+i)%3-1)), 0)
			a.Samples, b.Samples = a.Samples[:1], b.Samples[:1]
			old.Add(a)
			now.Add(b)
		}
	}
	d := &Diff{Options: Options{Threshold: 0.1}, Live: true}
	d.compare(old, now)
	return d
}

func TestRoundsGoToWhatIsOpen(t *testing.T) {
	lone := append(slices.Repeat([]float64{1}, 11), 1.2)
	for name, c := range map[string]struct {
		last, now *Diff
		want      int
	}{
		"the same":                   {&Diff{}, liveDiff(6, 1.01, 1, 1), 0},
		"faster":                     {&Diff{}, liveDiff(6, 1.01, 0.5, 0.5), 0},
		"an unclear solver":          {liveDiff(24, 2, 1, 1), liveDiff(48, 2, 1, 1), 2},
		"slower at one look":         {&Diff{}, liveDiff(6, 1.01, 2, 2), 2},
		"slower at two":              {liveDiff(6, 1.01, 2, 2), liveDiff(12, 1.01, 2, 2), 0},
		"one cell that looks slower": {&Diff{}, liveDiff(6, 1.2, lone...), 1},
	} {
		if got := c.now.unsettled(c.last); len(got) != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestACellThatWouldGetMoreRoundsIsNoPass(t *testing.T) {
	d := liveDiff(24, 1.01, slices.Repeat([]float64{1}, 40)...)
	if d.Outcome() != Pass {
		t.Fatalf("got\n%s", d.Text())
	}
	d.Rows[0].Ratio, d.Rows[0].Verdict = analysis.Ratio{Value: 1.45, Lo: 1.06, Hi: 1.98}, Unclear
	d.timeRanOut = true
	if len(d.unsettled(d)) != 1 || d.Outcome() != Undecided {
		t.Errorf("got\n%s", d.Text())
	}
}

// A cell is settled after 8 rounds, but the gate may only see that when it looks, after 12.
func TestTheGateLooksOnlyWhenTheRoundsHaveDoubled(t *testing.T) {
	old, now := made.Run(), made.Run()
	now.Settings = record.Settings{Rounds: LiveRounds, Adaptive: true}
	taken := 0
	take := func(round int, _ []workload.Cell) error {
		a, b := made.Cell("bfs", 10, 1000, 0), made.Cell("bfs", 10, 1000*(1+0.035*float64(round%2*2-1)), 0)
		a.Samples, b.Samples = a.Samples[:1], b.Samples[:1]
		old.Add(a)
		now.Add(b)
		taken = round
		return nil
	}
	live := Live{Options: Options{Threshold: 0.07}}
	if err := live.untilSettled(old, now, []workload.Cell{made.Failed("bfs", 10, "").Cell}, take); err != nil || taken != 2*LiveRounds {
		t.Errorf("it took %d rounds: %v", taken, err)
	}
}

// The states are too noisy for the first look to show that they have doubled.
func TestAVaryingAmountIsMeasuredUntilItIsSettled(t *testing.T) {
	old, now := made.Run(), made.Run()
	now.Settings = record.Settings{Rounds: LiveRounds, Adaptive: true}
	take := func(round int, _ []workload.Cell) error {
		states := map[*record.Run]float64{old: 1000, now: 2000 + 1500*float64(round%3-1)}
		for run, n := range states {
			c := made.Cell("bfs", 10, 1000, 0, func(s *record.Sample) { s.States = n })
			c.Samples, c.Varies = c.Samples[:1], true
			run.Add(c)
		}
		return nil
	}
	live := Live{Options: Options{Threshold: 0.1, Exact: true}}
	if err := live.untilSettled(old, now, []workload.Cell{made.Failed("bfs", 10, "").Cell}, take); err != nil {
		t.Fatal(err)
	}
	d := &Diff{Options: live.Options, Live: true}
	d.compare(old, now)
	if d.Outcome() != Regression {
		t.Errorf("got\n%s", d.Text())
	}
}

func TestRepeatedLooksWidenTheInterval(t *testing.T) {
	d := liveDiff(12, 1.2, 1)
	// Student's t for 11 degrees of freedom, with 5% divided among 12 looks, is 3.60.
	samples := slices.Repeat([]float64{1 / 1.2, 1, 1.2}, 4)
	spread := stat.StdDev(samples, nil) / stat.Mean(samples, nil) / math.Sqrt(12)
	ratio := d.Rows[0].Ratio
	if got := math.Log(ratio.Hi/ratio.Value) / spread; math.Abs(got-3.60) > 0.01 {
		t.Errorf("got t = %v", got)
	}
}

// testdata/v1 is a folder as the release 2268331 kept it. It must never be edited.
func TestAKeptFolderOfVersion1OpensWhole(t *testing.T) {
	m, err := Open("testdata/v1")
	if err != nil {
		t.Fatal(err)
	}
	d, err := m.Compare()
	if err != nil || d.Threshold != 0.5 || d.damaged || d.Notes != nil || len(d.Rows) != 2 {
		t.Fatalf("got %+v, %v", d, err)
	}
	if r := d.Rows[0]; r.Solver != "bfs" || math.Abs(r.Old-706.5733) > 1e-3 || math.Abs(r.New-981.5467) > 1e-3 {
		t.Errorf("got %+v", r)
	}
}

func TestACutOffRecordIsNoPassAndNoLackOfTime(t *testing.T) {
	for tenths := range 10 {
		m, err := Open("testdata/v1")
		if err != nil {
			t.Fatal(err)
		}
		m.Threshold = 1000
		m.records[1].Truncate(m.records[1].Len() * tenths / 10)
		if d, err := m.Compare(); err != nil || d.Outcome() != Undecided || strings.Contains(d.Text(), "time ran out") {
			t.Errorf("cut at %d tenths: got %+v, %v", tenths, d, err)
		}
	}
}

func TestTheLoserOfAFolderLeavesItAlone(t *testing.T) {
	dir := t.TempDir()
	release, err := Claim(dir)
	if err != nil {
		t.Fatal(err)
	}
	release()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("a claim that kept nothing left %v", left)
	}
	if release, err = Claim(dir); err != nil {
		t.Fatal(err)
	}
	if _, err := Claim(dir); err == nil {
		t.Error("the folder was claimed twice")
	}
	if err := (&Measurement{Options: Options{Threshold: 0.2}, TimeRanOut: true}).Keep(dir); err != nil {
		t.Fatal(err)
	}
	release()
	if m, err := Open(dir); err != nil || m.Threshold != 0.2 || !m.TimeRanOut {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestAKeptMeasurementNeedsItsThreshold(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, optionsFile), []byte(`{"threshold":null}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "threshold is missing") {
		t.Errorf("got %v", err)
	}
}
