package recommend

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// Needs are what a solver must meet. Zero means no limit.
type Needs struct {
	Shortest   bool
	MaxLatency time.Duration
	// Percentile is the share of the puzzles, of 100, that must have an answer within MaxLatency.
	Percentile float64
	MaxMemory  int64
}

// forAll reports whether the latency must hold for every puzzle.
func (n Needs) forAll() bool { return n.share() == 1 }

// share returns that of the puzzles which must meet the latency, up to 1.
func (n Needs) share() float64 { return cmp.Or(n.Percentile, 100) / 100 }

// allowedMisses returns how many of so many puzzles may be misses.
func (n Needs) allowedMisses(puzzles int) int {
	return puzzles - analysis.NearestRank(n.share(), puzzles)
}

func (n Needs) late(ns float64) bool     { return n.MaxLatency > 0 && ns > float64(n.MaxLatency) }
func (n Needs) large(bytes float64) bool { return n.MaxMemory > 0 && bytes > float64(n.MaxMemory) }

// A part is a task of the workload. Its weight is its share in the mean time;
// a part with none is only held to the needs.
type part struct {
	workload.Task
	weight float64
}

// A question is a workload, its needs, and the solvers to choose from.
type question struct {
	name  string
	parts []part
	Needs
	solvers []string
	// each has the questions that it joins, if there are several.
	each []question
}

// join returns the question of one solver for all of several workloads.
func join(questions []question) question {
	all := questions[0]
	for _, q := range questions[1:] {
		all.parts = slices.Concat(all.parts, q.parts)
		all.Shortest = all.Shortest || q.Shortest
		all.each = questions
	}
	return all
}

// questions returns those that the question joins, and then the question itself.
func (q question) questions() []question { return append(slices.Clone(q.each), q) }

// anyPlan reports whether every answer is a plan that need not be the shortest.
func (q question) anyPlan() bool {
	return !q.Shortest && !slices.ContainsFunc(q.parts, func(p part) bool { return p.Output == workload.Count })
}

// A Request is what a user asks. Settings has the kinds, sizes, candidates, seed
// and limits; an empty list means the usual ones.
type Request struct {
	record.Settings
	Needs  Needs
	Output workload.Output
	// Duration is the most time to spend.
	Duration time.Duration
	// Known are the solvers of this build.
	Known catalog.Solvers
}

// family returns the one whose judge says what is asked for.
func (r *Request) family(k workload.Kind) *workload.Family {
	return cmp.Or(workload.Judged(r.Format), k.Family())
}

func (r *Request) outputOf(k workload.Kind) workload.Output {
	return cmp.Or(r.Output, r.family(k).Output)
}

// choose sets the candidates, which must be among those available.
func (r *Request) choose(available []string) error {
	for _, name := range r.Solvers {
		if !slices.Contains(available, name) {
			return fmt.Errorf("--solver: %q is unknown; the choices are %s", name, strings.Join(available, ", "))
		}
	}
	if r.Solvers == nil {
		r.Solvers = available
	}
	return nil
}

func (r *Request) question(parts []part) question {
	first := parts[0]
	q := question{parts: parts, Needs: r.Needs, solvers: r.Solvers}
	if problem := r.family(first.Kind).Problem; problem != nil && problem.Format.NeedsShortest() {
		q.Shortest = true
	}
	q.name = sizeName(string(first.Kind), first.Task)
	if first.Kind == workload.Cases {
		q.name = fmt.Sprintf("your puzzles, as %ss", first.Output)
	}
	return q
}

func sizeName(family string, t workload.Task) string {
	return fmt.Sprintf("%s at size %s, as %ss", family, units.Size(t.Size), t.Output)
}

// askOfSeeded has a question for each family and size. Typical puzzles give the
// time. If there is a limit, the other shapes that exist at that size are held to it.
func (r *Request) askOfSeeded() (question, error) {
	kinds := r.Kinds
	if kinds == nil {
		kinds = workload.Problems()
	}
	var questions []question
	for _, k := range kinds {
		sizes, shapes := r.Sizes, k.Family().Shapes()
		if sizes == nil {
			sizes = []int64{k.Family().UsualSize()}
		}
		if r.Needs.MaxLatency == 0 && r.Needs.MaxMemory == 0 {
			shapes = shapes[:1]
		}
		for _, size := range sizes {
			var parts []part
			for _, shape := range shapes {
				set := workload.Set{Kind: k, Shape: shape, Size: size}
				if _, err := set.Draw(r.Seed, 1); err == nil {
					parts = addShape(parts, workload.Task{Set: set, Output: r.outputOf(k)})
				} else if parts == nil {
					return question{}, err
				}
			}
			questions = append(questions, r.question(parts))
		}
	}
	return join(questions), nil
}

// addShape adds a task of a seeded workload. Only the first has a weight.
func addShape(parts []part, task workload.Task) []part {
	if parts == nil {
		return []part{{task, 1}}
	}
	return append(parts, part{task, 0})
}
