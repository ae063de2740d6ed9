package report

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A summaryCell is what summary.json says of a cell's time and standing.
type summaryCell struct {
	workload.Cell
	Baseline, Standing string
	Check              record.Check
	Chosen             bool
	Time               float64 `json:"time_ns"`
	Ratio              float64
	Low                float64 `json:"ratio_low"`
	High               float64 `json:"ratio_high"`
}

func summaryOf(t *testing.T, a *analysis.Analysis) map[workload.Cell]summaryCell {
	var text strings.Builder
	var summary struct{ Cells []summaryCell }
	if err := errors.Join(writeJSON(&text, a), json.Unmarshal([]byte(text.String()), &summary)); err != nil {
		t.Fatal(err)
	}
	cells := map[workload.Cell]summaryCell{}
	for _, c := range summary.Cells {
		cells[c.Cell] = c
	}
	return cells
}

func TestEveryRatioIsTheQuotientOfItsTwoTimes(t *testing.T) {
	cells, ratios := summaryOf(t, referenceRun(t)), 0
	for key, c := range cells {
		if c.Time == 0 {
			continue
		}
		ratios++
		base := cells[workload.Cell{Task: key.Task, Solver: c.Baseline}]
		if c.Ratio != c.Time/base.Time || c.High > 0 && (c.Ratio < c.Low || c.Ratio > c.High) {
			t.Errorf("%+v, against %+v", c, base)
		}
	}
	if ratios < 1000 {
		t.Errorf("got only %d ratios", ratios)
	}
}

func TestStandingsFindingsAndDaggersAgree(t *testing.T) {
	a := referenceRun(t)
	cells, s := summaryOf(t, a), newSubject(a, Options{})
	for _, c := range a.Comparisons {
		if c.Chosen == "" {
			continue
		}
		chosen := cells[workload.Cell{Task: c.Task, Solver: c.Chosen}]
		others := lists.Where(c.Cells, func(cell *analysis.CellStats) bool { return cell.Solver != c.Chosen && cells[cell.Cell].Chosen })
		if !chosen.Chosen || len(others) > 0 || chosen.Baseline != c.Chosen {
			t.Errorf("%v: the summary has %+v", c.Task, chosen)
		}
		finding := s.advice([]*analysis.Comparison{c})[0]
		if !strings.HasPrefix(finding, "Use "+c.Chosen+" ") || strings.Contains(timeOf(c.Cell(c.Chosen)), unconfirmedMark) != (chosen.Check == record.Properties) {
			t.Errorf("%v: %q, and the summary has %+v", c.Task, finding, chosen)
		}
		barred := slices.ContainsFunc(c.Timed, func(cell *analysis.CellStats) bool { return !cell.Shortest })
		if !barred && c.Chosen == c.First && chosen.Standing != string(c.Lead()) {
			t.Errorf("%v: the lead is %s, and the standing %s", c.Task, c.Lead(), chosen.Standing)
		}
		// A standing counts the solvers that may not be deployed too, and the advice does not.
		closeButBarred := slices.ContainsFunc(c.Timed, func(cell *analysis.CellStats) bool { return !cell.Shortest && cell.Standing != analysis.Behind })
		if c.Chosen == c.First && !closeButBarred && strings.Contains(finding, "more than noise") && chosen.Standing != string(analysis.Fastest) {
			t.Errorf("%v: %q, and the standing is %s", c.Task, finding, chosen.Standing)
		}
	}
	five := workload.Set{Kind: workload.Five, Shape: workload.Typical, Size: 300}
	if c := a.Comparison(workload.Task{Set: five, Output: workload.Count}, false); slices.ContainsFunc(c.Cells, unconfirmed) {
		t.Errorf("astar and bfs agree on %v, yet an answer stands alone", five)
	}
}
