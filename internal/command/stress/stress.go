// Package stress looks for the smallest input that a program gets wrong.
package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

type input = workload.Input

// Options bound a search. Shrinking a failure can take as long again.
type Options struct {
	Size     int64
	Seed     uint64
	Duration time.Duration
	// Note is told of progress, of answers that some judges would refuse, and of
	// the first thing that a process which passed wrote to standard error.
	Note func(string)
	// Worker runs the program. As a process of its own, the worker stops the program
	// and removes the scratch folder even if the command is killed.
	Worker worker.Worker
}

// A Result is what a search tried and found.
type Result struct {
	Tried, Runs int
	// Every input up to size Complete passed, and none above Largest was tried.
	Complete, Largest int64
	// Failing is nil if the program passed. Smallest is set if every input
	// before it passed.
	Failing  []jug.Puzzle
	Fewest   []int64
	Outcome  program.Outcome
	Smallest bool
	// Together says why several puzzles fail in one process.
	Together Cause
}

// A Cause is why puzzles fail in one process, when each half of them passes.
type Cause string

// The zero Cause is for a single puzzle, and for halves that were not tried.
const (
	TimesAddUp      Cause = "each half of these puzzles passes, but their times add up, and --time-limit is for one process"
	MemoryAddsUp    Cause = "each half of these puzzles passes, but their memory adds up, and --memory-limit is for one process"
	StateIsLeftOver Cause = "these puzzles fail only together, so state may be left over between them"
)

// A run is the input of one process, and how it did.
type run struct {
	inputs  []input
	puzzles []jug.Puzzle
	fewest  []int64
	outcome program.Outcome
}

type search struct {
	Result
	ctx      context.Context
	program  program.Program
	family   *workload.Family
	options  Options
	noted    bool // a note on the program has been given
	random   *rand.Rand
	deadline time.Time
	err      error
	slowest  time.Duration // of the processes that passed

	// queue has the next inputs in order; all before them have passed.
	queue []input
	next  func() (input, bool)
	worst *run // the smallest that failed
	noisy *run // the first that passed, and wrote to standard error
}

// How many inputs one process gets, if it takes many.
const (
	smallBatch = 64
	largeBatch = 8
)

// smallFirst is the number of processes before any gets random inputs, since
// most faults show on small ones, which need no shrinking.
const smallFirst = 40

// Search tries the problem's edge cases and its extreme inputs, and then small
// inputs in order, mixed with large and awkward ones. It shrinks the first that
// fails. With an error it returns what it had found.
func Search(ctx context.Context, p *program.Program, o Options) (Result, error) {
	s := search{
		ctx: ctx, program: *p, family: workload.Judged(p.Format), options: o,
		random: rand.New(rand.NewPCG(o.Seed, 0)), deadline: time.Now().Add(o.Duration),
	}
	if _, err := s.judge(nil, nil); err != nil {
		return Result{}, err
	}
	if err := s.family.Problem.CheckSize(o.Size); err != nil {
		return Result{}, err
	}
	next, stop := iter.Pull(s.family.Problem.InOrder(o.Size))
	defer stop()
	s.next = next
	s.begin()
	s.explore()
	if s.noisy != nil && s.worst == nil {
		s.noteErrors()
	}
	if s.worst != nil {
		s.deadline = time.Now().Add(max(o.Duration, leastShrinking))
		s.shrink()
		s.Together = s.whyTogether()
		s.Failing, s.Fewest, s.Outcome = s.worst.puzzles, s.worst.fewest, s.worst.outcome
		s.Smallest = s.isSmallest()
	}
	return s.Result, s.err
}

// leastShrinking is the time for shrinking after even the shortest search.
const leastShrinking = 10 * time.Second

// begin tries the edge cases. The extreme inputs come right after the first
// process, however short the search is: a program that starts slowly may get few
// others, and must not pass without having seen the full size. If one of them
// fails, the edge cases go on, since a small failure saves a long shrinking.
func (s *search) begin() {
	edges := s.family.Problem.EdgeInputs(s.options.Size)
	first := min(len(edges), s.program.PerProcess())
	if first > 0 && s.fails(edges[:first]) {
		return
	}
	s.tryExtremes()
	for batch := range slices.Chunk(edges[first:], s.program.PerProcess()) {
		if !s.going() || s.fails(batch) {
			return
		}
	}
}

func (s *search) tryExtremes() {
	largest, longest, ok := s.family.Problem.Extremes(s.options.Size)
	for batch := range slices.Chunk([]input{largest, longest}, s.program.PerProcess()) {
		if !ok || s.err != nil || s.fails(batch) {
			return
		}
	}
}

func (s *search) explore() {
	o, most := s.options, s.program.PerProcess()
	for s.worst == nil && s.going() {
		exhausted := len(s.peek(1)) == 0
		if exhausted {
			s.Complete = o.Size
		}
		pastSmall := s.Runs > smallFirst || time.Until(s.deadline) < o.Duration*9/10
		switch {
		case exhausted && !s.program.Batched():
			return
		case exhausted, pastSmall && s.Runs%3 == 2:
			batch := make([]input, min(most, largeBatch))
			for i := range batch {
				batch[i] = s.family.RandomInput(s.random, o.Size)
			}
			s.fails(batch)
		default:
			s.tryNext(min(most, smallBatch))
		}
	}
}

func (s *search) going() bool { return s.err == nil && time.Now().Before(s.deadline) }

// peek returns up to n of the next inputs in order.
func (s *search) peek(n int) []input {
	for len(s.queue) < n {
		in, ok := s.next()
		if !ok {
			break
		}
		s.queue = append(s.queue, in)
	}
	return s.queue[:min(n, len(s.queue))]
}

// tryNext gives one process the next n inputs in order.
func (s *search) tryNext(n int) {
	if batch := s.peek(n); !s.fails(batch) && s.err == nil {
		s.queue, s.Complete = s.queue[len(batch):], batch[len(batch)-1][0]-1
		if next := s.peek(1); len(next) > 0 {
			s.Complete = next[0][0] - 1
		}
	}
}

// noteErrors shows what the program wrote to standard error, with as few of the
// puzzles as halving finds. A sanitizer's report may be all that shows a fault.
func (s *search) noteErrors() {
	for before := (*run)(nil); before != s.noisy && len(s.noisy.inputs) > 1; {
		before = s.noisy
		for _, half := range halves(before.inputs) {
			if r := s.try(half); r.outcome.Status == record.OK && r.outcome.Errors != "" {
				s.noisy = r
				break
			}
		}
	}
	first, _, _ := strings.Cut(s.noisy.outcome.Errors, "\n")
	input, _ := s.program.Format.Input(s.noisy.puzzles...) // The program was given it.
	s.options.Note(fmt.Sprintf("it writes to standard error, which a judge ignores\n  stderr: %q\n  input:  %q", first, input))
}

func halves(inputs []input) [2][]input {
	return [2][]input{inputs[:len(inputs)/2], inputs[len(inputs)/2:]}
}

// fails runs one process, and reports whether it is the new worst.
func (s *search) fails(inputs []input) bool {
	r := s.try(inputs)
	return r == s.worst
}

// try runs one process, and keeps it as the worst if it fails.
func (s *search) try(inputs []input) *run {
	r := &run{inputs: slices.Clone(inputs), puzzles: s.family.Problem.Puzzles(inputs)}
	for _, p := range r.puzzles {
		answer, err := auto.Solver{}.Count(s.ctx, p, algorithms.Limits{})
		s.err = cmp.Or(s.err, err)
		r.fewest = append(r.fewest, naive.Moves(answer))
		s.Largest = max(s.Largest, p.Size())
	}
	if s.err == nil {
		r.outcome, s.err = s.judge(r.puzzles, r.fewest)
	}
	if s.err != nil {
		return r
	}
	s.Tried += len(inputs)
	s.Runs++
	if r.outcome.Note != "" && !s.noted {
		s.noted = true
		s.options.Note(r.outcome.Note)
	}
	if r.outcome.Status != record.OK {
		s.worst = r
		return r
	}
	s.slowest = max(s.slowest, r.outcome.Time)
	if s.noisy == nil && r.outcome.Errors != "" {
		s.noisy = r
	}
	return r
}

// judge has the worker give the puzzles to one process. With none, it only
// returns an error if the program cannot be started.
func (s *search) judge(puzzles []jug.Puzzle, fewest []int64) (program.Outcome, error) {
	job := worker.Job{Program: &s.program, Puzzles: puzzles, Answers: oracle.Answers{Fewest: fewest}}
	reply := s.options.Worker.Ask(s.ctx, worker.Request{Step: worker.Judge, Job: &job})
	switch {
	case s.ctx.Err() != nil:
		return program.Outcome{}, s.ctx.Err()
	case reply.Failure != nil:
		return program.Outcome{}, fmt.Errorf("the process that runs the program was lost: %w", reply.Failure)
	case reply.Error != "":
		return program.Outcome{}, errors.New(reply.Error)
	}
	return reply.Outcome, nil
}
