// Package advice chooses the solver to deploy, from measurements.
package advice

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
)

// Needs are what a solver must meet on every puzzle. Zero means no limit.
type Needs struct {
	Shortest   bool
	MaxLatency time.Duration
	MaxMemory  int64
}

// A Part is a task of the workload. Its weight is its share in the mean time;
// a part with none is only held to the needs.
type Part struct {
	workload.Task
	Weight float64
}

// A Question is a workload, its needs, and the solvers to choose from.
type Question struct {
	Name  string
	Parts []Part
	Needs
	Candidates []string
}

// Join returns the question of one solver for all of several workloads.
func Join(questions []Question) Question {
	all := questions[0]
	for _, q := range questions[1:] {
		all.Parts, all.Shortest = slices.Concat(all.Parts, q.Parts), all.Shortest || q.Shortest
	}
	return all
}

// A Candidate is a solver's showing on a workload.
type Candidate struct {
	Solver              string
	Time                analysis.Estimate
	Timing              analysis.Timing
	WorstNs, WorstBytes float64
	// Reason is why it is not the choice.
	Reason string
	// Remedy is the change of needs that would admit it, if one would, and miss
	// is how large a change that is.
	Remedy string
	miss   float64
	open   bool // it reached a limit of ours, not one of the needs
}

// Advice answers a question.
type Advice struct {
	Question
	// Winner is nil if no solver fits. Nearest is then the nearest miss, or nil.
	Winner, RunnerUp, Nearest *Candidate
	Tied, Rejected            []*Candidate
	// Open is set if no solver is known to fit, and one might under other limits.
	Open bool
}

// autoMargin is how far auto must be ahead to win. Short of that, the solver
// that it runs is the simpler thing to deploy.
const autoMargin = 1.1

// Decide picks the fastest candidate that meets the needs.
func Decide(run *record.Run, q Question) Advice {
	a := Advice{Question: q}
	var fit []*Candidate
	for _, solver := range q.Candidates {
		c := assess(run, q, solver)
		if c.Reason == "" {
			fit = append(fit, c)
			continue
		}
		if a.Rejected, a.Open = append(a.Rejected, c), a.Open || c.open; c.Remedy != "" && (a.Nearest == nil || c.miss < a.Nearest.miss) {
			a.Nearest = c
		}
	}
	if len(fit) == 0 {
		return a
	}
	slices.SortStableFunc(fit, func(c, d *Candidate) int { return cmp.Compare(c.Time.Median, d.Time.Median) })
	if len(fit) > 1 && fit[0].Solver == catalog.Auto &&
		(fit[1].Time.Median < autoMargin*fit[0].Time.Median) {
		fit[0], fit[1] = fit[1], fit[0]
	}
	a.Winner, a.Nearest, a.Open = fit[0], nil, false
	var slower []*Candidate
	for _, c := range fit[1:] {
		if a.RunnerUp == nil || a.RunnerUp.Solver == catalog.Auto {
			a.RunnerUp = c
		}
		if ratio := c.Time.Median / a.Winner.Time.Median; ratio < 1 || analysis.Compare(c.Timing, a.Winner.Timing).Standing() != analysis.Behind {
			a.Tied = append(a.Tied, c)
		} else {
			c.Reason = fmt.Sprintf("slower: %s a puzzle, %s as long", units.Time(c.Time.Median), units.Factor(ratio))
			slower = append(slower, c)
		}
	}
	a.Rejected = append(slower, a.Rejected...)
	return a
}

func assess(run *record.Run, q Question, solver string) *Candidate {
	c, shortest := &Candidate{Solver: solver}, catalog.Shortest(solver)
	var wrong []workload.Cell
	for key, cell := range run.Cells {
		if key.Solver == solver && cell.Status == record.Wrong {
			wrong = append(wrong, key)
		}
	}
	if wrong != nil {
		c.Reason = fmt.Sprintf("wrong: it gave a wrong answer on %v", slices.MinFunc(wrong, workload.Compare).Task)
		return c
	}
	var rounds []float64
	var weight float64
	unmeasured, observed := false, catalog.All().Find(solver) == nil
	for _, part := range q.Parts {
		recorded := run.Cells[workload.Cell{Task: part.Task, Solver: solver}]
		if recorded == nil {
			unmeasured = true
			continue
		} else if recorded.Status != record.OK {
			c.refuse(recorded, q.Needs, !shortest && !observed)
			return c
		}
		cell := analysis.NewCell(recorded)
		c.WorstNs, c.WorstBytes = max(c.WorstNs, cell.MaxNs), max(c.WorstBytes, cell.MaxBytes)
		// A solver of the user's makes no promise here, so it is judged by its plans.
		observed = observed && cell.Moves <= 1.001*run.Workloads[part.Set].Fewest
		if part.Weight > 0 {
			if weight == 0 {
				rounds = make([]float64, len(cell.Samples))
			}
			rounds, weight = rounds[:min(len(rounds), len(cell.Samples))], weight+part.Weight
			for i := range rounds {
				rounds[i] += part.Weight * cell.Samples[i].Ns
			}
		}
	}
	for i := range rounds {
		rounds[i] /= weight
		c.Timing = append(c.Timing, analysis.Lap{Round: i, Mean: rounds[i]})
	}
	c.Time = analysis.NewEstimate(rounds)
	if c.holdTo(q.Needs, shortest || observed); unmeasured {
		c.Reason, c.Remedy = cmp.Or(c.Reason, "not measured on the whole of this workload"), ""
	}
	return c
}

const notShortest = "not shortest: its plans may have more moves than needed"

// refuse gives the reason of a cell that has no time.
func (c *Candidate) refuse(cell *record.Cell, n Needs, mayBeLong bool) {
	switch {
	case cell.Status == record.Unsupported:
		c.Reason = "unsupported: it does not handle all of these puzzles"
	case n.Shortest && mayBeLong:
		c.Reason = notShortest
	case cell.Status == record.Timeout:
		c.Reason, c.open = "too slow: "+cell.Cause(), n.MaxLatency == 0
	case cell.Status == record.Memory:
		c.Reason, c.open = "too much memory: "+cell.Cause(), n.MaxMemory == 0
	default:
		c.Reason = fmt.Sprintf("%s: %s", cell.Status, cell.Cause())
	}
}

// holdTo gives the first need that the candidate misses, and the remedy for all.
func (c *Candidate) holdTo(n Needs, shortest bool) {
	var remedies []string
	miss := func(factor float64, reason, remedy string) {
		c.Reason, c.miss, remedies = cmp.Or(c.Reason, reason), c.miss+math.Log(factor), append(remedies, remedy)
	}
	if n.Shortest && !shortest {
		miss(math.MaxFloat32, notShortest, "plans that are not the shortest")
	}
	if limit := float64(n.MaxLatency); limit > 0 && c.WorstNs > limit {
		miss(c.WorstNs/limit, fmt.Sprintf("too slow: %s on its worst puzzle, over %s", units.Time(c.WorstNs), units.Time(limit)),
			"--max-latency above "+units.Time(c.WorstNs))
	}
	if limit := float64(n.MaxMemory); limit > 0 && c.WorstBytes > limit {
		miss(c.WorstBytes/limit, fmt.Sprintf("too much memory: %s on its worst puzzle, over %s", units.Bytes(c.WorstBytes), units.Bytes(limit)),
			"--max-memory above "+units.Bytes(c.WorstBytes))
	}
	c.Remedy = units.List(remedies)
}
