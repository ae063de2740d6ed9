package measure

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// A puzzle's time in the checked pass may hold an interruption or a cold cache.
// So the slowest are timed again, alone, and their time is the median of that.
const (
	// aloneTimes is how often a puzzle is timed again.
	aloneTimes = 3
	// aloneTicks is how many ticks of the clock such a timing spans, by repeating
	// the puzzle if need be.
	aloneTicks = 10
	// leastSuspects are timed again whatever the budget.
	leastSuspects = 2
	// No interruption explains longestSuspect, so a slower puzzle stands as timed.
	longestSuspect = 200 * time.Millisecond
	// The budget is sampleShare of a sample's length, and surveyBudget in a survey.
	sampleShare  = 0.25
	surveyBudget = 900 * time.Millisecond
)

// timeAgain returns new times for some of the suspects, which come slowest first.
// Only the new times count against the budget, so interruptions cannot use it up.
func (s *sampler) timeAgain(ctx context.Context, suspects []int, expected []float64, budget float64) map[int]float64 {
	suspects = slices.DeleteFunc(suspects, func(i int) bool { return expected[i] > float64(longestSuspect) })
	times := map[int]float64{}
	// Each batch is as large as all before it, which keeps the requests few.
	for spent := 0.0; len(times) < len(suspects) && spent <= budget; {
		batch := suspects[len(times):min(len(suspects), max(leastSuspects, 2*len(times)))]
		var singles []worker.Slice
		for _, i := range batch {
			repeats := math.Ceil(float64(aloneTicks*s.ready.Tick) / max(1, expected[i]))
			singles = append(singles, worker.Slice{From: i, To: i + 1, Repeats: int(repeats)})
		}
		reply, ok := s.ask(ctx, worker.Request{Step: worker.Time, Slices: slices.Repeat(singles, aloneTimes)})
		if !ok {
			break
		}
		for at, single := range singles {
			var alone []float64
			for ; at < len(reply.Times); at += len(singles) {
				alone = append(alone, reply.Times[at])
			}
			slices.Sort(alone)
			spent += aloneTimes * alone[aloneTimes/2]
			times[single.From] = alone[aloneTimes/2] / float64(single.Repeats)
		}
	}
	return times
}

// slowestFirst returns the places of some times.
func slowestFirst(times []float64) []int {
	order := make([]int, len(times))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(times[j], times[i]) })
	return order
}

// findWorst finds the slowest puzzle of a sample that had a checked pass. In a
// long pass every puzzle was timed alone already, unless only batches can be.
func (s *sampler) findWorst(ctx context.Context) {
	if s.phase != timed || s.earlier != nil || s.ready.Batch > 1 {
		return
	}
	expected := s.weights()
	if s.pass.long {
		s.worst = floats.MaxIdx(expected)
		s.worstNs = s.pass.solved[s.worst].Ns
		return
	}
	passNs := s.ns / float64(s.solves) * float64(len(expected))
	floats.Scale(passNs/floats.Sum(expected), expected)
	for puzzle, ns := range s.timeAgain(ctx, slowestFirst(expected), expected, sampleShare*float64(s.length)) {
		if ns > s.worstNs {
			s.worst, s.worstNs = puzzle, ns
		}
	}
}

// A Survey is one solver's checked pass, puzzle by puzzle.
type Survey struct {
	// Ns has the times of the puzzles that were done before the context ended, or
	// before the Failure, which is then the next puzzle's.
	Ns      []float64
	Failure *worker.Failure
	// MaxBytes is the most that one of them allocated.
	MaxBytes float64
}

// TimeEach has a cell's solver solve some puzzles once each, on the first side.
// The slowest are timed again, for as long as suspect accepts a puzzle by its
// rank, from 0, and its first time.
func (d *Driver) TimeEach(
	ctx context.Context, cell workload.Cell, puzzles []jug.Puzzle, answers oracle.Answers, suspect func(rank int, ns float64) bool,
) (Survey, error) {
	s := &sampler{target: d.targetOn(d.Sides[0], cell, puzzles, answers)}
	defer s.close()
	s.begin(ctx)
	for s.phase == checking {
		s.checkSome(ctx)
	}
	var survey Survey
	for _, puzzle := range s.pass.solved {
		survey.Ns, survey.MaxBytes = append(survey.Ns, puzzle.Ns), max(survey.MaxBytes, puzzle.Bytes)
	}
	if s.pass.facts != nil { // The worker has confirmed this one.
		survey.MaxBytes = s.pass.facts.MaxBytes
	}
	order, suspects := slowestFirst(survey.Ns), 0
	for suspects < len(order) && suspect(suspects, survey.Ns[order[suspects]]) {
		suspects++
	}
	for puzzle, ns := range s.timeAgain(ctx, order[:suspects], survey.Ns, float64(surveyBudget)) {
		survey.Ns[puzzle] = ns
	}
	if err := ctx.Err(); err != nil {
		return survey, err
	}
	survey.Failure = s.failure
	return survey, s.err
}
