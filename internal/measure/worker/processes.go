package worker

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// processes times a program. Every answer of every process is judged.
type processes struct {
	*Job
	startupNs, resident float64
	slowest             []jug.Puzzle // the input that took longest
	slowestNs           float64
}

func screenProgram(ctx context.Context, j *Job) (Reply, error) {
	o, err := j.Program.Screen(ctx, j.Puzzles...)
	if err == nil && o.Status != record.OK {
		err = &Failure{Status: o.Status, Detail: record.Detail{Puzzle: o.Puzzle, Cause: o.Detail + " (an edge case, tried before any timing)"}}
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

func newProcesses(j *Job) (*processes, error) {
	if !j.Program.Format.SaysNoPlan() && slices.Contains(j.Answers.Fewest, naive.NoPlan) {
		return nil, &Failure{Status: record.Unsupported, Detail: record.Detail{Cause: "a puzzle has no plan, which " + string(j.Program.Format) + " cannot say"}}
	}
	return &processes{Job: j}, nil
}

// run gives some puzzles to one process.
func (p *processes) run(ctx context.Context, puzzles []jug.Puzzle, fewest []int64) (program.Outcome, error) {
	o, err := p.Program.Run(ctx, puzzles, fewest)
	if err != nil || o.Status == record.OK {
		return o, err
	}
	// In a batch, only a wrong answer shows which puzzle is to blame.
	if len(puzzles) == 1 || o.Status == record.Wrong && len(o.Moves) < len(puzzles) {
		o.Puzzle = puzzles[min(len(o.Moves), len(puzzles)-1)].String()
	}
	return o, &Failure{Status: o.Status, Detail: record.Detail{Puzzle: o.Puzzle, Cause: o.Detail}}
}

// trivialStates is the most states that a trivial puzzle has.
const trivialStates = 1000

// timeStartup gives the program its smallest edge case twice. The first process
// warms the caches, and the second shows what it costs just to start.
func (p *processes) timeStartup(ctx context.Context) error {
	edges := workload.Edges(p.Program.Format, p.Puzzles)
	trivial := slices.MinFunc(append(edges, p.Puzzles[0]), func(a, b jug.Puzzle) int { return cmp.Compare(a.Size(), b.Size()) })
	fewest, isTrivial := naive.Fewest(trivial, new(trivialStates))
	for i := 0; i < 2 && isTrivial; i++ {
		o, err := p.run(ctx, []jug.Puzzle{trivial}, []int64{fewest})
		if err != nil {
			return err
		}
		p.startupNs = float64(o.Time)
	}
	return nil
}

func (p *processes) turn(ctx context.Context, from, to int) (r Reply, err error) {
	if from == 0 {
		err = p.timeStartup(ctx)
	}
	for from < to && err == nil {
		var rows []trial.Row
		rows, err = p.rows(ctx, from, min(to, from+p.Program.PerProcess()))
		r.Rows, from = append(r.Rows, rows...), from+len(rows)
	}
	if to == len(p.Puzzles) && err == nil {
		r.StartupNs = p.startupNs
		r.Resident, err = p.peakResident(ctx)
	}
	return r, err
}

// rows times one input, for its share of the sample. Its puzzles share the time equally.
func (p *processes) rows(ctx context.Context, from, to int) (rows []trial.Row, err error) {
	var o program.Outcome
	var spent time.Duration
	runs, share := 0, p.Share*time.Duration(to-from)
	for ; runs == 0 || spent < share; runs++ {
		o, err = p.run(ctx, p.Puzzles[from:to], p.Answers.Fewest[from:to])
		if err != nil {
			return nil, err
		}
		spent, p.resident = spent+o.Time, max(p.resident, known(o.Resident))
	}
	ns := float64(spent) / float64(runs)
	if ns > p.slowestNs {
		p.slowest, p.slowestNs = p.Puzzles[from:to], ns
	}
	each := trial.Cost{Ns: ns / float64(to-from)}
	return lists.Map(o.Moves, func(moves int64) trial.Row { return trial.Row{Cost: each, Moves: moves, Check: p.check()} }), nil
}

func (p *processes) check() record.Check {
	switch {
	case !p.Answers.Independent:
		return record.Properties
	case p.Output == workload.Plan:
		return record.Replayed
	}
	return record.Matched
}

// peakResident runs the program once more if it was too small to be measured as it ran.
func (p *processes) peakResident(ctx context.Context) (float64, error) {
	if p.resident == 0 {
		resident, err := p.Program.Resident(ctx, p.slowest)
		if err != nil {
			return 0, err
		}
		p.resident = known(resident)
	}
	if p.resident > float64(p.Memory) {
		return 0, &Failure{Status: record.Memory, Detail: record.Detail{Cause: p.Program.TooLarge()}}
	}
	return p.resident, nil
}
