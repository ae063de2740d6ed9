package worker

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
)

var errNoWarming = errors.New("a program needs no warming")

// processes times a program. Every answer of every process is judged.
type processes struct {
	*Job
	batch    int
	moves    []int64 // of the checked pass so far
	resident float64
}

func screen(ctx context.Context, j *Job) (Reply, error) {
	o, err := j.Program.Screen(ctx, j.Puzzles...)
	if err == nil && o.Status != record.OK {
		err = &Failure{o.Status, record.Detail{Puzzle: o.Puzzle, Cause: o.Detail + " (an edge case, tried before any timing)"}}
	}
	return Reply{Note: o.Note}, err
}

func judge(ctx context.Context, j *Job) (Reply, error) {
	if len(j.Puzzles) == 0 {
		return Reply{}, j.Program.Validate()
	}
	o, err := j.Program.Run(ctx, j.Puzzles, j.Answers.Fewest)
	o.Resident = known(o.Resident)
	return Reply{Outcome: o}, err
}

// newProcesses runs one process that warms the caches.
func newProcesses(ctx context.Context, j *Job) (*processes, error) {
	p := &processes{Job: j, batch: min(len(j.Puzzles), j.Program.PerProcess())}
	if !j.Program.Format.SaysNoPlan() && slices.Contains(j.Answers.Fewest, oracle.NoPlan) {
		return p, &Failure{record.Unsupported, record.Detail{Cause: "a puzzle has no plan, which " + string(j.Program.Format) + " cannot say"}}
	}
	_, err := p.run(ctx, 0)
	return p, err
}

// run gives one process the batch that starts at a puzzle.
func (p *processes) run(ctx context.Context, from int) (program.Outcome, error) {
	to := min(from+p.batch, len(p.Puzzles))
	o, err := p.Program.Run(ctx, p.Puzzles[from:to], p.Answers.Fewest[from:to])
	if err != nil {
		return o, err
	}
	if o.Status != record.OK {
		// Of a batch, only a wrong answer can be laid to one puzzle.
		if to-from == 1 || o.Status == record.Wrong && len(o.Moves) < to-from {
			o.Puzzle = p.Puzzles[min(from+len(o.Moves), to-1)].String()
		}
		return o, &Failure{o.Status, record.Detail{Puzzle: o.Puzzle, Cause: o.Detail}}
	}
	p.resident = max(p.resident, known(o.Resident))
	return o, nil
}

// check runs one process, which is long enough for any turn.
func (p *processes) check(ctx context.Context, _ time.Duration) (r Reply, err error) {
	o, err := p.run(ctx, len(p.moves))
	if err != nil {
		return r, err
	}
	for range o.Moves {
		r.Solved = append(r.Solved, trial.Solved{Cost: trial.Cost{Ns: float64(o.Time) / float64(len(o.Moves))}})
	}
	p.moves = append(p.moves, o.Moves...)
	if len(p.moves) == len(p.Puzzles) {
		r.Facts = &trial.Facts{Moves: record.MeanMoves(p.moves), Check: p.how(), Answers: workload.Digest(p.moves)}
	}
	return r, nil
}

func (p *processes) how() record.Check {
	switch {
	case !p.Answers.Independent:
		return record.Properties
	case p.Output == workload.Plan:
		return record.Replayed
	}
	return record.Matched
}

// touch and warm are never asked for: a program's checked pass is as warm as any.
func (p *processes) touch(_, _ float64) {}

func (p *processes) warm(context.Context, time.Duration) (Reply, error) { return Reply{}, errNoWarming }

func (p *processes) time(ctx context.Context, slices []Slice) (r Reply, err error) {
	r.Times = make([]float64, len(slices))
	for i, s := range slices {
		for range s.Repeats {
			for from := s.From; from < s.To; from += p.batch {
				o, err := p.run(ctx, from)
				if err != nil {
					return r, err
				}
				r.Times[i] += float64(o.Time)
			}
		}
	}
	return r, nil
}

// end measures apart a program that was too small to be measured as it ran.
func (p *processes) end(ctx context.Context, slowest int) (Reply, error) {
	if p.resident == 0 {
		from := slowest - slowest%p.batch
		resident, err := p.Program.Resident(ctx, p.Puzzles[from:min(from+p.batch, len(p.Puzzles))])
		if err != nil {
			return Reply{}, err
		}
		p.resident = known(resident)
	}
	if p.resident > float64(p.Memory) {
		return Reply{}, &Failure{record.Memory, record.Detail{Cause: p.Program.TooLarge()}}
	}
	return Reply{Resident: p.resident}, nil
}
