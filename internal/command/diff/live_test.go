package diff

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

// livePair returns a cell's two versions after so many rounds.
func livePair(ratio float64, rounds int) (old, now record.CellResult) {
	old, now = made.Cell("bfs", 10, 1000, 0), made.Cell("bfs", 10, 1000*ratio, 0)
	slices.Reverse(now.Samples) // so that the noise of the two does not cancel
	old.Samples = slices.Repeat(old.Samples, rounds)[:rounds]
	now.Samples = slices.Repeat(now.Samples, rounds)[:rounds]
	return old, now
}

func TestALiveCellHasAVerdictOnlyOnceItIsSettled(t *testing.T) {
	for name, c := range map[string]struct {
		ratio  float64
		rounds int
		want   Verdict
	}{
		"the same":                         {1, LiveRounds, Same},
		"far past the threshold":           {2, LiveRounds, Slower},
		"too few rounds":                   {1, LiveRounds - 1, Unclear},
		"far past it, in few rounds":       {2, analysis.LeastRounds, Slower},
		"far below it, in few rounds":      {0.5, analysis.LeastRounds, Faster},
		"the threshold is in the interval": {1.103, LiveRounds, Unclear},
		"and still is at the last round":   {1.103, MostLiveRounds, Slower},
	} {
		m := &Measurement{Options: Options{Threshold: 0.1}}
		header := record.NewHeader(record.Settings{Rounds: LiveRounds, Adaptive: true, SampleTime: 1, TimeLimit: 1, MemoryLimit: 1})
		old, now := livePair(c.ratio, c.rounds)
		for i, cell := range []record.CellResult{old, now} {
			m.records[i].WriteString(header.Lines() + cell.Line() + cell.SampleLines(header.Procs))
		}
		if d, err := m.Compare(); err != nil || d.Rows[0].Verdict != c.want {
			t.Errorf("%s: got %+v, %v", name, d, err)
		}
	}
}

func TestOnlyACellThatIsTheSameStopsEarly(t *testing.T) {
	options, settings := Options{Threshold: 0.1}, &record.Settings{Rounds: LiveRounds, Adaptive: true}
	for ratio, want := range map[float64]int{1: LiveRounds, 2: confirmRounds, 0.5: confirmRounds, 1.1001: MostLiveRounds, 1.0999: confirmRounds} {
		rounds := 1
		for old, now := livePair(ratio, rounds); !options.settled(settings, &old, &now); old, now = livePair(ratio, rounds) {
			rounds++
		}
		if rounds != want {
			t.Errorf("a ratio of %v got %d rounds, want %d", ratio, rounds, want)
		}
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
