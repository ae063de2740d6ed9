package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/host"
	"github.com/jugbench/jugbench/internal/oracle"
	"github.com/jugbench/jugbench/internal/outside"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/trial"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// WorkerCommand is the argument with which the running program must call [Work].
const WorkerCommand = "worker"

// A job is what a worker reads: one sample to take.
type job struct {
	Cell                  workload.Cell
	Program               *outside.Program
	Puzzles               string // as JSON Lines
	Answers               oracle.Answers
	Memory                int64
	TimeLimit, SampleTime time.Duration
}

// A reply is what a worker prints last. It is in the record's own words.
const replyWord = "\nreply\n"

// Work takes the sample that standard input describes, and prints it. It stops
// when that input closes, so it never outlives its parent.
func Work(solvers catalog.Solvers) error {
	var j job
	if err := json.NewDecoder(os.Stdin).Decode(&j); err != nil {
		return fmt.Errorf("reading the job: %w", err)
	}
	puzzles, reader := make([]jug.Puzzle, len(j.Answers.Fewest)), judge.NewReader(strings.NewReader(j.Puzzles), judge.JSONL)
	for i := range puzzles {
		if err := reader.Read(&puzzles[i]); err != nil {
			return err
		}
	}
	orphaned, stop := context.WithCancel(context.Background())
	defer stop()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // An error is an end too.
		stop()
	}()
	if j.Program != nil {
		ctx, stop := signal.NotifyContext(orphaned, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		cell, err := j.Program.Sample(ctx, puzzles, j.Answers, j.SampleTime)
		if err != nil {
			return err
		}
		return j.reply(cell)
	}

	// The solver runs aside, since it may never return.
	result := make(chan record.Cell, 3)
	go func() { result <- j.sample(solvers.Find(j.Cell.Solver), puzzles, result) }()
	go watchMemory(j.Memory, result)
	select {
	case cell := <-result:
		return j.reply(cell)
	case <-orphaned.Done():
		return orphaned.Err()
	}
}

func (j *job) reply(cell record.Cell) error {
	cell.Cell = j.Cell
	_, err := fmt.Print(replyWord, cell.Line(), cell.SampleLines(1))
	return err
}

func failure(err error) record.Cell {
	return record.Cell{Status: trial.Status(err), Detail: err.Error()}
}

func (j *job) sample(s algorithms.Solver, puzzles []jug.Puzzle, stuck chan<- record.Cell) record.Cell {
	if s == nil {
		return failure(errors.New("this build has no such solver"))
	}
	var mu sync.Mutex
	current := -1
	alarm := time.AfterFunc(time.Hour, func() {
		mu.Lock()
		defer mu.Unlock()
		var err error = trial.TimeoutError(j.TimeLimit)
		if current >= 0 {
			err = fmt.Errorf("%v: %w", puzzles[current], err)
		}
		stuck <- failure(err)
	})
	t := trial.Trial{
		Solver: s, Puzzles: puzzles, Answers: j.Answers, Output: j.Cell.Output,
		Limits: algorithms.Limits{Memory: j.Memory}, TimeLimit: j.TimeLimit,
		Guard: func(limit time.Duration, puzzle int) {
			mu.Lock()
			defer mu.Unlock()
			current = puzzle
			alarm.Reset(limit + grace)
		},
	}
	facts, err := t.Sample(context.Background(), j.SampleTime)
	if err != nil {
		return failure(err)
	}
	facts.Sample.BestNs, facts.Sample.BestProbe = math.NaN(), math.NaN()
	facts.Sample.Resident = host.PeakResident(os.Getpid())
	return record.Cell{
		Status: record.OK, Check: facts.Check, Answers: facts.Answers, Samples: []record.Sample{facts.Sample},
		Worst: puzzles[slices.Index(facts.Times, slices.Max(facts.Times))].String(),
	}
}

// grace is the time that a solver gets to notice its deadline.
const grace = 250 * time.Millisecond

// watchMemory reports a solver that ignores its limit. An honest one can have
// the limit live three times: as a plan, a search, and the search before.
func watchMemory(limit int64, result chan<- record.Cell) {
	const slack = 32 << 20
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	own := int64(heap[1].Value.Uint64()) + slack
	debug.SetMemoryLimit(own + limit + limit/4)
	for range time.Tick(25 * time.Millisecond) {
		if metrics.Read(heap); int64(heap[0].Value.Uint64()) > own+3*limit {
			result <- failure(&algorithms.MemoryError{Limit: limit})
			return
		}
	}
}
