package measure

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// An answeredDraw is a round's puzzles with their reference answers, or with the
// limit that prevented those.
type answeredDraw struct {
	record.Draw
	answers oracle.Answers
	err     error
}

// failure returns what a solver that handles the puzzles gets if they have no answers, or else nil.
func (a *answeredDraw) failure() *worker.Failure {
	if a.err == nil {
		return nil
	}
	f := &worker.Failure{Status: record.Unchecked, Detail: record.DetailOf(a.err)}
	f.Detail.Cause += ", in finding the answer to check against"
	if errors.Is(a.err, oracle.ErrConflict) { // Some solver of ours is wrong, and the run must fail.
		f.Status = record.Wrong
	}
	return f
}

func newOracle(s *record.Settings) *oracle.Oracle {
	return oracle.New(max(s.TimeLimit, oracle.LeastTime), algorithms.Limits{Memory: s.MemoryLimit})
}

// Add lists a set with the puzzles of its first round, which must come before its
// cells are due. A user's set has those in every round.
func (d *Driver) Add(set workload.Set, puzzles []jug.Puzzle) error {
	d.first[set], d.checklist = puzzles, nil
	w := record.Workload{Set: set, Puzzles: len(puzzles)}
	if set.Kind == workload.Cases {
		w.Digest = workload.Digest(puzzles)
	}
	for _, side := range d.Sides {
		known, listed := side.Run.Workloads[set]
		if listed && known != w {
			return otherPuzzles(set)
		}
		if !listed {
			side.Run.Workloads[set] = w
			if _, err := io.WriteString(side.Record, w.Line()); err != nil {
				return err
			}
		}
	}
	return nil
}

func otherPuzzles(set workload.Set) error {
	return fmt.Errorf("the puzzles of %v are not those that the run began with", set)
}

// draw returns a set's puzzles in a round, with their answers.
//
// To confirm answers by search takes longer than to time most solvers, so only the
// first round pays for that. In later rounds an answer is confirmed where that is
// quick, and every solver that is measured must still agree with it.
func (d *Driver) draw(ctx context.Context, set workload.Set, round int) (*answeredDraw, error) {
	key := record.KeyOf(set, round)
	if latest := d.draws[set]; latest != nil && latest.DrawKey == key {
		return latest, nil
	}
	draw, answerer := &answeredDraw{Draw: record.Draw{DrawKey: key, Puzzles: d.first[set]}}, d.Oracle
	if key.Round > 1 {
		var err error
		if draw.Puzzles, err = set.Round(d.Settings.Seed, round); err != nil {
			return nil, err
		}
		answerer = d.laterOracle
	}
	for _, side := range d.Sides {
		if stored := side.Run.Draws[key]; stored != nil && !slices.Equal(stored.Puzzles, draw.Puzzles) {
			return nil, otherPuzzles(set)
		}
	}
	draw.answers, draw.err = answerer.Find(ctx, draw.Puzzles)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	draw.Fewest, d.draws[set] = draw.answers.Fewest, draw
	return draw, nil
}
