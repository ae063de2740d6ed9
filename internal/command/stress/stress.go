// Package stress looks for the smallest input that a program gets wrong.
package stress

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

type input = workload.Input

// A Runner gives puzzles to one process and judges it, as [program.Program.Run] does.
type Runner func(ctx context.Context, p *program.Program, puzzles []jug.Puzzle, fewest []int64) (program.Outcome, error)

// Options bound a search. Shrinking a failure can take as long again.
type Options struct {
	Size     int64
	Seed     uint64
	Duration time.Duration
	// Note is told of progress, and of answers that some judges would refuse.
	Note func(string)
	Run  Runner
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
}

// A failure is the input of one process, and what went wrong.
type failure struct {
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
	worst *failure
}

// How many inputs one process gets, if it takes many.
const (
	smallBatch = 64
	largeBatch = 8
)

// smallFirst is the number of processes that get small inputs before any gets
// a large one, since most faults show there and need no shrinking.
const smallFirst = 40

// Search tries the problem's edge cases, and then small inputs in order, mixed
// with large and awkward ones. It shrinks the first that fails. With an error
// it returns what it had found.
func Search(ctx context.Context, p *program.Program, o Options) (Result, error) {
	s := search{
		ctx: ctx, program: *p, family: workload.Judged(p.Format), options: o,
		random: rand.New(rand.NewPCG(o.Seed, 0)), deadline: time.Now().Add(o.Duration),
	}
	if err := s.family.Problem.CheckSize(o.Size); err != nil {
		return Result{}, err
	}
	next, stop := iter.Pull(s.family.Problem.InOrder(o.Size))
	defer stop()
	s.next = next
	s.tryEdges()
	s.explore()
	if s.worst != nil {
		s.deadline = time.Now().Add(max(o.Duration, leastShrinking))
		s.shrink()
		s.Failing, s.Fewest, s.Outcome = s.worst.puzzles, s.worst.fewest, s.worst.outcome
		s.Smallest = s.isSmallest()
	}
	return s.Result, s.err
}

// leastShrinking is the time for shrinking after even the shortest search.
const leastShrinking = 10 * time.Second

// looking reports whether to go on to another input. There is always a first.
func (s *search) looking() bool {
	return s.worst == nil && s.err == nil && (s.Runs == 0 || s.going())
}

func (s *search) tryEdges() {
	edges := s.family.Problem.EdgeInputs(s.options.Size)
	for batch := range slices.Chunk(edges, s.program.PerProcess()) {
		if s.looking() {
			s.fails(batch)
		}
	}
}

func (s *search) explore() {
	o, most := s.options, s.program.PerProcess()
	for s.looking() {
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

// fails runs one process, and keeps its inputs if it fails.
func (s *search) fails(inputs []input) bool {
	f := failure{inputs: slices.Clone(inputs)}
	for _, in := range inputs {
		p, _ := s.family.Problem.Puzzle(in)
		r, err := auto.Solver{}.Count(s.ctx, p, algorithms.Limits{})
		if err != nil {
			s.err = err
		}
		f.puzzles, f.fewest = append(f.puzzles, p), append(f.fewest, oracle.Moves(r))
		s.Largest = max(s.Largest, in[0])
	}
	if s.err == nil {
		f.outcome, s.err = s.options.Run(s.ctx, &s.program, f.puzzles, f.fewest)
	}
	if s.err != nil {
		return false
	}
	s.Tried += len(inputs)
	s.Runs++
	if f.outcome.Note != "" && !s.noted {
		s.noted = true
		s.options.Note(f.outcome.Note)
	}
	if f.outcome.Status == record.OK {
		s.slowest = max(s.slowest, f.outcome.Time)
		return false
	}
	s.worst = &f
	return true
}
