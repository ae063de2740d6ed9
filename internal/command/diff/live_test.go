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
		"the threshold is in the interval": {1.103, LiveRounds, Unclear},
		"and still is at the last round":   {1.103, MostLiveRounds, Slower},
	} {
		m := &Measurement{Options: Options{Threshold: 0.1}}
		header := record.NewHeader(record.Settings{Rounds: LiveRounds, Adaptive: true, SampleTime: 1, TimeLimit: 1, MemoryLimit: 1})
		old, now := made.Cell("bfs", 10, 1000, 0), made.Cell("bfs", 10, 1000*c.ratio, 0)
		slices.Reverse(now.Samples) // so that the noise of the two does not cancel
		for i, cell := range []record.CellResult{old, now} {
			cell.Samples = slices.Repeat(cell.Samples, MostLiveRounds)[:c.rounds]
			m.records[i].WriteString(header.Lines() + cell.Line() + cell.SampleLines(header.Procs))
		}
		if d, err := m.Compare(); err != nil || d.Rows[0].Verdict != c.want {
			t.Errorf("%s: got %+v, %v", name, d, err)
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
