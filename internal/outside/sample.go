package outside

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/internal/oracle"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// Sample times whole passes over the puzzles for about the given time, after
// one process that warms the caches. Every answer of every pass is judged.
func (p *Program) Sample(ctx context.Context, puzzles []jug.Puzzle, a oracle.Answers, duration time.Duration) (record.Cell, error) {
	step, cell := 1, record.Cell{Process: true, Status: record.OK, Check: record.Matched}
	if p.Batched() {
		step = len(puzzles)
	}
	if p.Format == judge.Comoara2 {
		if cell.Check = record.Replayed; slices.Contains(a.Fewest, oracle.NoPlan) {
			return record.Cell{Process: true, Status: record.Unsupported, Detail: judge.ErrNoPlan.Error()}, nil
		}
	}
	if !a.Independent {
		cell.Check = record.Properties
	}
	s := record.Unmeasured()
	var total time.Duration
	var moves []int64
	best := slices.Repeat([]time.Duration{math.MaxInt64}, len(puzzles)/step)
	for i := -1; i < 0 || i%len(best) != 0 || total < duration; i++ {
		at := max(i, 0) % len(best) * step
		o, err := p.Run(ctx, puzzles[at:at+step], a.Fewest[at:at+step])
		if err != nil {
			return cell, err
		}
		if o.Status != record.OK {
			if step == 1 || len(o.Moves) > 0 || strings.HasPrefix(o.Detail, judge.ErrWrong.Error()) {
				o.Detail = puzzles[at+min(len(o.Moves), step-1)].String() + ": " + o.Detail
			}
			return record.Cell{Process: true, Status: o.Status, Detail: o.Detail}, nil
		}
		if i < 0 {
			continue
		}
		total, s.Iterations, best[at/step] = total+o.Time, s.Iterations+step, min(best[at/step], o.Time)
		if math.IsNaN(s.Resident) || o.Resident > s.Resident {
			s.Resident = o.Resident
		}
		if i < len(best) {
			moves = append(moves, o.Moves...)
		}
	}
	worst := slices.Index(best, slices.Max(best))
	if s.Ns, s.Moves = float64(total)/float64(s.Iterations), record.MeanMoves(moves); step == 1 {
		s.MaxNs, cell.Worst = max(s.Ns, float64(best[worst])), puzzles[worst].String()
	}
	var err error
	if math.IsNaN(s.Resident) {
		s.Resident, err = p.Resident(ctx, puzzles[worst*step:][:step])
	}
	if s.Resident > float64(p.MemoryLimit) {
		return record.Cell{Process: true, Status: record.Memory, Detail: p.tooLarge()}, nil
	}
	cell.Samples, cell.Answers = []record.Sample{s}, workload.Digest(moves)
	return cell, errors.Join(err, ctx.Err())
}
