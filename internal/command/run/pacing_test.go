package run

import (
	"slices"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
)

// roundsOf plays a schedule on made-up times until a round, and returns the
// rounds that each solver took part in.
func roundsOf(s *schedule, times map[string]time.Duration, until int) map[string][]int {
	var all measure.Group
	for solver := range times {
		all = append(all, workload.Cell{Task: made.Task(10), Solver: solver})
	}
	rounds := map[string][]int{}
	for round := 1; round <= until; round++ {
		for _, cell := range s.due(round, all) {
			c := made.Cell(cell.Solver, 10, float64(times[cell.Solver]), 0)
			c.Samples = c.Samples[:1]
			c.Samples[0].Round = round
			s.run.Add(c)
			rounds[cell.Solver] = append(rounds[cell.Solver], round)
		}
	}
	return rounds
}

func TestSlowCellsSitRoundsOut(t *testing.T) {
	const ms = time.Millisecond
	every, half, quarter := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, []int{1, 3, 5, 7, 9, 11}, []int{1, 5, 9}
	for name, c := range map[string]struct {
		best, other time.Duration
		adaptive    bool
		want        []int
	}{
		"16 puzzles of 2 ms":    {time.Microsecond, 32 * ms, true, every},
		"slower":                {time.Microsecond, 50 * ms, true, half},
		"slow":                  {time.Microsecond, 900 * ms, true, quarter},
		"too slow for 3":        {time.Microsecond, 5000 * ms, true, []int{1}},
		"a contender":           {25 * ms, 75 * ms, true, every},
		"a slow contender":      {5000 * ms, 9000 * ms, true, half},
		"the rounds were given": {time.Microsecond, 5000 * ms, false, every},
	} {
		s := &schedule{Settings: record.Settings{Rounds: 12, Adaptive: c.adaptive}, run: made.Run()}
		if got := roundsOf(s, map[string]time.Duration{"best": c.best, "other": c.other}, 12)["other"]; !slices.Equal(got, c.want) {
			t.Errorf("%s: got the rounds %v", name, got)
		}
	}
}

func TestAResumedRunTakesOnlyWhatItLacks(t *testing.T) {
	times := map[string]time.Duration{"quick": time.Microsecond, "slow": time.Second}
	settings, run := record.Settings{Rounds: 12, Adaptive: true}, made.Run()
	roundsOf(&schedule{Settings: settings, run: run}, times, 7)
	got := roundsOf(&schedule{Settings: settings, run: run}, times, 12)
	if !slices.Equal(got["quick"], []int{8, 9, 10, 11, 12}) || !slices.Equal(got["slow"], []int{9}) {
		t.Errorf("got %v", got)
	}
}
