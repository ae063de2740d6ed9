package advice

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/host"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/runner"
	"github.com/jugbench/jugbench/internal/workload"
)

// The first sample of each solver weeds out those that cannot win. Solvers
// within contention times the best, and the runner-up, get up to mostRounds.
const (
	mostRounds = 12
	contention = 4
)

// likelyFirst puts first the solvers that are likely to finish, so that the
// time left is not spent on those that are not.
var likelyFirst = []string{"euclid", "billiard", "auto", "bidirectional", "bfs", "cycle", "cycle-both"}

type race struct {
	*runner.Sampler
	run      *record.Run
	deadline time.Time
}

// Race measures the candidates on the questions' puzzles within a budget.
func Race(ctx context.Context, s *runner.Sampler, questions []Question, budget time.Duration) (*record.Run, error) {
	r := race{s, record.NewRun(host.Header(s.Settings), host.Machine()), time.Now().Add(budget)}
	all := Join(questions)
	setUp, cancel := context.WithTimeout(ctx, budget/2)
	defer cancel()
	for _, part := range all.Parts {
		w, err := s.Prepare(setUp, part.Set, budget/16)
		if err != nil {
			return nil, fmt.Errorf("finding the answers to check against: %w", err)
		}
		r.run.Workloads[part.Set] = w
	}

	order := slices.DeleteFunc(slices.Clone(likelyFirst), func(s string) bool { return !slices.Contains(all.Candidates, s) })
	for _, solver := range all.Candidates {
		if !slices.Contains(order, solver) {
			order = append(order, solver)
		}
	}
	for i, solver := range order {
		// A solver gets half of the time that is left or, once there is an answer,
		// a quarter at most.
		shares := min(2, len(order)-i)
		if Decide(r.run, all).Winner != nil {
			shares = max(4, len(order)-i)
		}
		if err := r.first(ctx, solver, all.Parts, time.Until(r.deadline)/time.Duration(shares)); err != nil {
			return nil, err
		}
	}
	if len(questions) > 1 {
		questions = append(slices.Clone(questions), all)
	}
	return r.run, r.refine(ctx, r.contenders(questions))
}

// first takes one sample of each part. Those past the allowance are timeouts.
func (r *race) first(ctx context.Context, solver string, parts []Part, allowance time.Duration) error {
	limited, cancel := context.WithTimeout(ctx, allowance)
	defer cancel()
	for _, part := range parts {
		key := workload.Cell{Task: part.Task, Solver: solver}
		news, err := r.Sample(limited, key)
		if errors.Is(err, context.DeadlineExceeded) {
			news = record.Cell{Cell: key, Status: record.Timeout, Detail: fmt.Sprintf("not done in its %.1f s of the trial", allowance.Seconds())}
		} else if err != nil {
			return err
		}
		r.run.Add(news)
	}
	return nil
}

// contenders returns the cells whose times could still change an answer.
func (r *race) contenders(questions []Question) (cells []workload.Cell) {
	for _, q := range questions {
		a := Decide(r.run, q)
		for _, solver := range q.Candidates {
			c := assess(r.run, q, solver)
			nearLimit := q.MaxLatency > 0 && c.WorstNs > float64(q.MaxLatency)/contention && c.WorstNs < contention*float64(q.MaxLatency)
			leading := a.Winner == nil || c.Time.Median < contention*a.Winner.Time.Median || a.RunnerUp != nil && solver == a.RunnerUp.Solver
			if !leading || c.Reason != "" && (c.Remedy == "" || !nearLimit) {
				continue
			}
			for _, part := range q.Parts {
				if key := (workload.Cell{Task: part.Task, Solver: solver}); (part.Weight > 0 || nearLimit) && !slices.Contains(cells, key) {
					cells = append(cells, key)
				}
			}
		}
	}
	return cells
}

func (r *race) refine(ctx context.Context, cells []workload.Cell) error {
	limited, cancel := context.WithDeadline(ctx, r.deadline)
	defer cancel()
	random := rand.New(rand.NewPCG(r.Settings.Seed, 0))
	for range mostRounds - 1 {
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		for _, key := range cells {
			news, err := r.Sample(limited, key)
			if errors.Is(err, context.DeadlineExceeded) {
				return nil
			} else if err != nil {
				return err
			}
			r.run.Add(news)
		}
	}
	return nil
}
