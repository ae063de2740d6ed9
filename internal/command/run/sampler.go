package run

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// A Sampler makes the entrants of a round, from settings and puzzles.
type Sampler struct {
	Settings record.Settings
	Solvers  catalog.Solvers
	Puzzles  map[workload.Set][]jug.Puzzle
	oracle   *oracle.Oracle
	sets     map[workload.Set]*answered
}

// An answered set has its reference answers, or the limit that prevented them.
type answered struct {
	oracle.Answers
	err error
}

// leastAnswerTime is what each way to a reference answer gets under a short time
// limit, so that a solver which passes that limit can be seen to.
const leastAnswerTime = time.Second

// Prepare finds the reference answers of a set, within the memory limit. It must
// be called before the set is sampled.
func (s *Sampler) Prepare(ctx context.Context, set workload.Set) (record.Workload, error) {
	puzzles := s.Puzzles[set]
	answers, err := s.Oracle().Find(ctx, puzzles)
	s.sets[set] = &answered{answers, err}
	return record.NewWorkload(set, puzzles, answers.Fewest), ctx.Err()
}

// Oracle returns the source of the reference answers.
func (s *Sampler) Oracle() *oracle.Oracle {
	if s.oracle == nil {
		s.oracle = oracle.New(max(s.Settings.TimeLimit, leastAnswerTime), algorithms.Limits{Memory: s.Settings.MemoryLimit})
		s.sets = map[workload.Set]*answered{}
	}
	return s.oracle
}

// OwnProgram names compare solve, timed as a whole process beside other programs.
const OwnProgram = "compare-solve"

// ownCommand is not recorded, since go run builds it in a new place each time.
func (s *Sampler) ownCommand() []string {
	self, _ := os.Executable() // If this fails, so does the command.
	command := []string{self, "solve", "--format", string(s.Settings.Format)}
	if workload.OutputOf(s.Settings.Format) == workload.Count {
		command = append(command, "--count")
	}
	return command
}

// Program returns the outside program with that name, or nil.
func (s *Sampler) Program(name string) *program.Program {
	for _, p := range s.Settings.Programs {
		if p.Name != name {
			continue
		}
		if name == OwnProgram {
			p.Command = s.ownCommand()
		}
		return &program.Program{
			Command: p.Command, Format: s.Settings.Format, Dir: s.Settings.Dir, Batch: s.Settings.Batch,
			TimeLimit: s.Settings.TimeLimit, MemoryLimit: s.Settings.MemoryLimit,
		}
	}
	return nil
}

// Refusal returns the failure of a cell that need not or cannot be tried.
func (s *Sampler) Refusal(key workload.Cell) (cell record.CellResult, refused bool) {
	cell = record.CellResult{Cell: key, Process: s.Program(key.Solver) != nil}
	if solver := s.Solvers.Find(key.Solver); solver != nil {
		if err := trial.Supported(solver, s.Puzzles[key.Set]); err != nil {
			cell.Status, cell.Detail = record.Unsupported, record.DetailOf(err)
			return cell, true
		}
	}
	err := s.sets[key.Set].err
	if err == nil {
		return cell, false
	}
	cell.Status, cell.Detail = record.Unchecked, record.DetailOf(err)
	cell.Detail.Cause += ", in finding the answer to check against; the solver was not run"
	if errors.Is(err, oracle.ErrConflict) { // Some solver of ours is wrong, and the run must fail.
		cell.Status = record.Wrong
	}
	return cell, true
}

// Entrant returns a cell's next sample, after those that a run has of it. It is
// taken by a build of the command, or by this one if that is "".
func (s *Sampler) Entrant(run *record.Run, key workload.Cell, build string) measure.Entrant {
	puzzles := s.Puzzles[key.Set]
	e := s.EntrantOn(key, puzzles, s.sets[key.Set].Answers, build)
	e.Length, e.Brief = s.Settings.SampleTime, measure.IsBrief(run.Cells[key], len(puzzles))
	return e
}

// EntrantOn returns a cell with other puzzles than its set's.
func (s *Sampler) EntrantOn(key workload.Cell, puzzles []jug.Puzzle, answers oracle.Answers, build string) measure.Entrant {
	return measure.Entrant{
		Key: key,
		Job: worker.Job{
			Solver: key.Solver, Program: s.Program(key.Solver), Puzzles: puzzles, Answers: answers,
			Output: key.Output, Memory: s.Settings.MemoryLimit, TimeLimit: s.Settings.TimeLimit,
		},
		Start: func(ctx context.Context) (worker.Worker, error) {
			p, err := worker.Start(ctx, build)
			if err != nil {
				return nil, err
			}
			return p, nil
		},
	}
}
