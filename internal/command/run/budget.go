package run

import (
	"fmt"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// UsualRounds is the fewest that give a time its interval.
const UsualRounds = 6

// pacing keeps each suite within its promised time. Sample is the length of a
// sample, and no extra round starts later than spare after the run did.
var pacing = map[workload.Suite]struct{ sample, spare time.Duration }{
	workload.Quick:    {1500 * time.Microsecond, 11 * time.Second},
	workload.Standard: {6 * time.Millisecond, 100 * time.Second},
	workload.Full:     {6 * time.Millisecond, 15 * time.Minute},
}

// SampleTime returns the usual length of a sample in a suite.
func SampleTime(s workload.Suite) time.Duration { return pacing[s].sample }

// In an adaptive run, time goes where a comparison is still open.
const (
	// mostRoundsFactor bounds the extra rounds.
	mostRoundsFactor = 3
	// preciseEnough is the ratio of an interval's ends at which it is settled.
	preciseEnough = 1.07
	// farBehind is the ratio to the fastest from which a slow cell gets little.
	farBehind = 100
	// A sample is slow if it takes slowSample. A slow cell that is far behind
	// stops after fewRounds, or once it has taken longestInAll.
	slowSample   = 100 * time.Millisecond
	fewRounds    = analysis.LeastRounds
	longestInAll = 4 * time.Second
)

// A budget says which cells get another sample, from those that a run has.
type budget struct {
	record.Settings
	run *record.Run
}

func (b budget) mostRounds() int {
	if b.Adaptive {
		return mostRoundsFactor * b.Rounds
	}
	return b.Rounds
}

// DescribeRound names a round, of so many that every cell gets.
func DescribeRound(round, rounds int) string {
	if round > rounds {
		return "rounds for the comparisons that are still open"
	}
	return fmt.Sprintf("round %d of %d", round, rounds)
}

// due returns the cells of a heat that take part in a round. A cell that sits
// one out has left, so the n-th samples of a heat's cells are of one round.
func (b budget) due(h heat, round int) (due heat) {
	comparison := b.comparison(h)
	open := false
	for _, key := range h {
		if b.run.Cells[key] == nil {
			due = append(due, key)
			continue
		}
		c := comparison.Cell(key.Solver)
		if c.OK() && len(c.Samples) == round-1 && (!b.Adaptive || !hasEnough(c, comparison.Timed[0])) {
			due = append(due, key)
			open = open || isOpen(c, comparison.Timed[0])
		}
	}
	if round > b.Rounds && (!open || len(due) < 2) {
		return nil
	}
	return due
}

// comparison analyses the samples that a heat has so far.
func (b budget) comparison(h heat) *analysis.Comparison {
	part := record.NewRun(record.Header{}, b.run.Machine)
	for _, key := range h {
		if c := b.run.Cells[key]; c != nil {
			part.Cells[key] = c
		}
	}
	if len(part.Cells) == 0 {
		return nil
	}
	return analysis.New(part).Comparisons[0]
}

func hasEnough(c, first *analysis.CellStats) bool {
	sample := time.Duration(c.Time.Value * float64(c.Samples[0].Iterations))
	rounds := len(c.Samples)
	switch {
	case sample < slowSample:
		return false
	case c.Over(first).Value < farBehind:
		return rounds >= UsualRounds && c.Standing != analysis.Unclear
	}
	return rounds >= fewRounds || time.Duration(rounds)*sample >= longestInAll
}

func isOpen(c, first *analysis.CellStats) bool {
	r := c.Over(first)
	return !r.Bounded() || r.Hi/r.Lo > preciseEnough || c.Standing == analysis.Unclear
}
