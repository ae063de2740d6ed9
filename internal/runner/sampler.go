package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/oracle"
	"github.com/jugbench/jugbench/internal/outside"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/trial"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// A Sampler takes samples, each in a process of its own.
type Sampler struct {
	Settings record.Settings
	Solvers  catalog.Solvers
	Puzzles  map[workload.Set][]jug.Puzzle
	sets     map[workload.Set]*answered
}

// An answered set has its reference answers, or the limit that prevented them.
type answered struct {
	oracle.Answers
	text string
	err  error
}

// Prepare finds the reference answers of a set, with the given time for each
// way to an answer. It must be called before the set is sampled.
func (s *Sampler) Prepare(ctx context.Context, set workload.Set, limit time.Duration) (record.Workload, error) {
	var a answered
	puzzles, memory := s.Puzzles[set], max(s.Settings.MemoryLimit, algorithms.DefaultMemory)
	a.Answers, a.err = oracle.Find(ctx, puzzles, limit, algorithms.Limits{Memory: memory})
	if errors.Is(a.err, oracle.ErrConflict) {
		a.err = fmt.Errorf("%w: %w", trial.ErrWrong, a.err)
	}
	var err error
	if a.text, err = judge.JSONL.Input(puzzles...); s.sets == nil {
		s.sets = map[workload.Set]*answered{}
	}
	s.sets[set] = &a
	return record.NewWorkload(set, puzzles, a.Fewest), errors.Join(err, ctx.Err())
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
func (s *Sampler) Program(name string) *outside.Program {
	for _, p := range s.Settings.Programs {
		if p.Name == name {
			if name == OwnProgram {
				p.Command = s.ownCommand()
			}
			return &outside.Program{
				Command: p.Command, Format: s.Settings.Format, Dir: s.Settings.Dir, Batch: s.Settings.Batch,
				TimeLimit: s.Settings.TimeLimit, MemoryLimit: s.Settings.MemoryLimit,
			}
		}
	}
	return nil
}

// Sample returns the cell with one sample, or with its failure. An error is
// the context's, or means that no process could be started.
func (s *Sampler) Sample(ctx context.Context, key workload.Cell) (record.Cell, error) {
	cell, err := s.sample(ctx, key)
	cell.Cell, cell.Process = key, s.Program(key.Solver) != nil
	return cell, err
}

func (s *Sampler) sample(ctx context.Context, key workload.Cell) (record.Cell, error) {
	set, program := s.sets[key.Set], s.Program(key.Solver)
	if solver := s.Solvers.Find(key.Solver); solver != nil {
		if err := trial.Supported(solver, s.Puzzles[key.Set]); err != nil {
			return failure(err), nil
		}
	}
	if set.err != nil {
		return failure(fmt.Errorf("not measured, for want of an answer to check against: %w", set.err)), nil
	}
	if key.Kind == workload.Cases {
		key.Shape = workload.Given // the only shape that the reply can name
	}
	input, err := json.Marshal(job{
		key, program, set.text, set.Answers, s.Settings.MemoryLimit, s.Settings.TimeLimit, s.Settings.SampleTime,
	})
	if err != nil {
		return record.Cell{}, err
	}
	self, err := os.Executable()
	if err != nil {
		return record.Cell{}, err
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, self, WorkerCommand)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, 2*time.Second
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return record.Cell{}, err
	}
	cmd.Cancel = stdin.Close
	if err := cmd.Start(); err != nil {
		return record.Cell{}, err
	}
	_, _ = stdin.Write(input) // If the worker is gone, Wait says why.
	err = cmd.Wait()
	if _, reply, ok := strings.Cut(stdout.String(), replyWord); ok && err == nil {
		if run, err := record.Read(strings.NewReader(reply), "the worker's reply"); err == nil && run.Cells[key] != nil {
			return *run.Cells[key], nil
		}
	}

	// A Ctrl-C may reach the worker first, and is no fault of the cell.
	select {
	case <-ctx.Done():
		return record.Cell{}, ctx.Err()
	case <-time.After(100 * time.Millisecond):
	}
	cause, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
	if program != nil {
		return record.Cell{}, fmt.Errorf("%v: %s (%w)", key, strings.TrimPrefix(cause, "compare: "), err)
	}
	if cause == "" {
		cause = fmt.Sprintf("the process ended with no answer (%v)", cmd.ProcessState)
	}
	if strings.Contains(cause, "out of memory") || strings.Contains(cause, "signal: killed") {
		return record.Cell{Status: record.Memory, Detail: cause}, nil
	}
	return record.Cell{Status: record.Crashed, Detail: fmt.Sprintf("%.200s", cause)}, nil
}
