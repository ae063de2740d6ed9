package recommend

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// A race measures until the advice is settled or the time is up:
//
//  1. Each solver gets one sample, which weeds out those that cannot win.
//  2. Those in contention take turns, round after round.
//  3. The would-be winner is audited: run over the whole log. If that shows slow
//     puzzles that the sample lacks, they join it, and the race goes on from 1.
type race struct {
	*measure.Driver
	Puzzles   map[workload.Set][]jug.Puzzle
	run       *record.Run
	log       *Log
	questions []question // each workload, if there are several
	all       question
	deadline  time.Time

	audits map[string]*audit
	fewest []int64 // the answers of the log, as far as they are known
}

const (
	// sampleLength is the length of a sample.
	sampleLength = 6 * time.Millisecond
	// Solvers within contention times the best, and the runner-up, get at least
	// leastRounds. While a comparison is open they get up to mostRounds.
	contention  = 4
	leastRounds = 6
	mostRounds  = 24
	// One that is out of contention still gets an interval, if its round is cheap.
	cheapRound = 100 * time.Millisecond
	// Once there is a winner, a first sample may take patience times as long as
	// the quickest did, or leastAllowance.
	patience       = 8
	leastAllowance = 700 * time.Millisecond
	// lastMoment is too short to start anything in.
	lastMoment = 100 * time.Millisecond
)

func (r *race) evidence() evidence { return evidence{analysis.New(r.run), r.log, r.audits} }

func (r *race) left() time.Duration { return time.Until(r.deadline) }

func (r *race) measure(ctx context.Context) error {
	if err := r.weed(ctx, r.all.parts); err != nil {
		return err
	}
	for r.left() > lastMoment {
		// The rounds leave time for an audit, which may upset them.
		settled, err := r.refine(ctx, r.left()/3)
		if err != nil {
			return err
		}
		a := decide(r.evidence(), r.all)
		c := cmp.Or(a.winner, a.nearest)
		if c == nil || r.heard(c.solver) {
			if settled {
				return nil
			}
			continue
		}
		if err := r.hear(ctx, c.solver, c == a.winner); err != nil {
			return err
		}
	}
	return nil
}

// heard reports whether a solver's audit can go no further.
func (r *race) heard(solver string) bool {
	a := r.audits[solver]
	return a != nil && (len(a.times) == r.log.Len() || a.failure != nil || a.stopped != nil)
}

// hear audits a solver, and measures all on the slow puzzles that it meets.
func (r *race) hear(ctx context.Context, solver string, wouldWin bool) error {
	limited, cancel := context.WithDeadline(ctx, r.deadline)
	defer cancel()
	if err := cmp.Or(r.audit(limited, solver, wouldWin), ctx.Err()); err != nil {
		return err
	}
	slow, count := r.surprises(solver)
	if count == 0 || r.left() < lastMoment {
		return nil
	}
	puzzles, err := puzzlesOf(slow)
	if err != nil {
		return err
	}
	weight := float64(count) * float64(r.log.Len()) / float64(len(r.audits[solver].times))
	return r.weed(ctx, []part{r.addPart(puzzles, weight)})
}

// addPart adds some of a user's puzzles to the question, as a set of their own.
func (r *race) addPart(puzzles []jug.Puzzle, weight float64) part {
	set := workload.Set{Kind: workload.Cases, Shape: workload.Longest, Size: int64(len(r.all.parts))}
	p := part{workload.Task{Set: set, Output: r.all.parts[0].Output}, weight}
	r.Puzzles[set] = puzzles
	r.all.parts = append(r.all.parts, p)
	return p
}

const (
	// A puzzle is a surprise if it takes surpriseFactor times as long as the worst
	// of the sample, and surpriseLeast more, which no cold start explains.
	surpriseFactor = 4
	surpriseLeast  = 20 * time.Microsecond
	// surprisesKept is the most of them that join the sample, and fewer do if
	// they take longer than surprisesLength.
	surprisesKept   = 8
	surprisesLength = 200 * time.Millisecond
)

// surprises returns an even choice of the slow puzzles that an audit of a user's
// log met and the sample lacks, and how many there are.
func (r *race) surprises(solver string) (chosen []Origin, count int) {
	var worst float64
	e := r.evidence()
	for _, p := range r.all.parts {
		if p.Kind != workload.Cases {
			return nil, 0 // Seeded puzzles are all in the sample.
		}
		if cell := e.cell(p.Task, solver); cell != nil && cell.OK() && p.weight > 0 {
			worst = max(worst, cell.MaxNs)
		}
	}
	times := r.audits[solver].times
	var slow []int
	var total float64
	for i, ns := range times {
		if ns > surpriseFactor*worst+float64(surpriseLeast) {
			slow = append(slow, i)
			total += ns
		}
	}
	if slow == nil {
		return nil, 0
	}
	slices.SortFunc(slow, func(i, j int) int { return cmp.Compare(times[i], times[j]) })
	affordable := int(float64(surprisesLength) / total * float64(len(slow)))
	keep := max(1, min(len(slow), surprisesKept, affordable))
	for k := range keep { // the middle one of each of so many equal runs
		chosen = append(chosen, r.log.entries[slow[(2*k+1)*len(slow)/(2*keep)]])
	}
	return chosen, len(slow)
}

// outOfTrial starts the reason of a solver that was stopped for the sake of the others.
const outOfTrial = "unfinished: "

// weed takes one sample of some parts from each solver that has not failed.
func (r *race) weed(ctx context.Context, parts []part) error {
	limited, cancel := context.WithTimeout(ctx, r.left()*2/3)
	defer cancel()
	for _, p := range parts {
		_ = r.Add(limited, p.Set, r.Puzzles[p.Set]) // If time runs out, the set's cells say so.
	}
	order := r.likelyFirst()
	var quickest time.Duration
	for i, solver := range order {
		// Until there is a winner, the next solver gets half of the time that is left.
		allowance := r.left() / time.Duration(min(2, len(order)-i))
		if decide(r.evidence(), r.all).winner != nil {
			allowance = min(r.left()/3, max(leastAllowance, patience*quickest))
		}
		begun := time.Now()
		finished, err := r.first(ctx, solver, parts, allowance)
		if err != nil {
			return err
		}
		if spent := time.Since(begun); finished && (quickest == 0 || spent < quickest) {
			quickest = spent
		}
	}
	return nil
}

// likelyFirst returns the solvers that are still in the race, those that are
// likely to finish first, so that the time left is not spent on the others.
func (r *race) likelyFirst() (order []string) {
	for _, solver := range r.all.candidates {
		failed := slices.ContainsFunc(r.run.Sorted(catalog.Compare), func(c *record.CellResult) bool { return c.Solver == solver && c.Status != record.OK })
		if !failed && r.log.objection(solver, r.all.Needs) != unsupported {
			order = append(order, solver)
		}
	}
	place := func(solver string) int {
		d := r.run.Described[solver]
		if d.Delegates {
			return -1
		}
		return slices.Index([]algorithms.Growth{algorithms.Constant, algorithms.Logarithmic, "", algorithms.Faces, algorithms.Box}, d.Time)
	}
	slices.SortStableFunc(order, func(a, b string) int { return place(a) - place(b) })
	return order
}

// first takes one sample of each part, up to the first failure.
func (r *race) first(ctx context.Context, solver string, parts []part, allowance time.Duration) (finished bool, err error) {
	limited, cancel := context.WithTimeout(ctx, allowance)
	defer cancel()
	for _, p := range parts {
		key := workload.Cell{Task: p.Task, Solver: solver}
		err := r.Rounds(limited, func() []measure.Group {
			if r.run.Cells[key] != nil {
				return nil
			}
			return []measure.Group{{key}}
		})
		if err != nil && (ctx.Err() != nil || limited.Err() == nil) {
			return false, err
		}
		if err != nil {
			cause := fmt.Sprintf("%sit was stopped after %.1f s, its share of the time", outOfTrial, max(0, allowance.Seconds()))
			r.run.Add(record.CellResult{Cell: key, Status: record.Timeout, Detail: record.Detail{Cause: cause}})
		}
		if r.run.Cells[key].Status != record.OK {
			return false, nil
		}
	}
	return true, nil
}
