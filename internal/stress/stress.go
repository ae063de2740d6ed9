// Package stress looks for the smallest input that a program gets wrong.
package stress

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/internal/oracle"
	"github.com/jugbench/jugbench/internal/outside"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// Options bound a search. Shrinking a failure can take as long again.
type Options struct {
	Size     int64
	Seed     uint64
	Duration time.Duration
	Note     func(string)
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
	Outcome  outside.Outcome
	Smallest bool
}

// A failure is the input of one process, and what went wrong.
type failure struct {
	inputs  []input
	puzzles []jug.Puzzle
	fewest  []int64
	outcome outside.Outcome
}

type search struct {
	Result
	ctx      context.Context
	program  outside.Program
	problem  problem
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

// Search tries small inputs in order, mixed with large and awkward ones, and
// shrinks the first that fails. With an error it returns what it had found.
func Search(ctx context.Context, p *outside.Program, o Options) (Result, error) {
	s := search{
		ctx: ctx, program: *p, problem: problem{workload.Judged(p.Format)},
		random: rand.New(rand.NewPCG(o.Seed, 0)), deadline: time.Now().Add(o.Duration),
	}
	next, stop := iter.Pull(s.problem.inOrder(o.Size))
	defer stop()
	if s.next = next; len(s.peek(1)) == 0 {
		return Result{}, fmt.Errorf("there is no %s input of size %d: use a larger size", p.Format, o.Size)
	}
	small, large := 1, 1
	if p.Batched() {
		small, large = smallBatch, largeBatch
	}
	for s.worst == nil && (s.Runs == 0 || s.going()) {
		exhausted := len(s.peek(1)) == 0
		switch {
		case exhausted && !p.Batched():
			s.Complete = o.Size
			return s.Result, nil
		case exhausted:
			s.Complete = o.Size
			fallthrough
		case s.Runs%3 == 2 && (s.Runs > smallFirst || time.Until(s.deadline) < o.Duration*9/10):
			batch := make([]input, large)
			for i := range batch {
				batch[i] = s.problem.random(s.random, o.Size)
			}
			s.fails(batch)
		default:
			s.tryNext(small)
		}
	}
	if s.worst != nil {
		s.deadline = time.Now().Add(max(o.Duration, 10*time.Second))
		s.shrink(o.Note)
		s.Failing, s.Fewest, s.Outcome = s.worst.puzzles, s.worst.fewest, s.worst.outcome
		s.Smallest = s.isSmallest()
	}
	return s.Result, s.err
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
		p, _ := s.problem.puzzle(in)
		r, err := auto.Solver{}.Count(s.ctx, p, algorithms.Limits{})
		if err != nil {
			s.err = err
		}
		f.puzzles, f.fewest, s.Largest = append(f.puzzles, p), append(f.fewest, oracle.Moves(r)), max(s.Largest, in[0])
	}
	if s.err == nil {
		f.outcome, s.err = s.program.Run(s.ctx, f.puzzles, f.fewest)
	}
	if s.err != nil {
		return false
	}
	if s.Tried, s.Runs = s.Tried+len(inputs), s.Runs+1; f.outcome.Status == record.OK {
		s.slowest = max(s.slowest, f.outcome.Time)
		return false
	}
	s.worst = &f
	return true
}
