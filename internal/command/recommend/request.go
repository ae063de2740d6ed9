package recommend

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// A Request is what a user asks. Settings has the kinds, sizes, candidates, seed
// and limits; an empty list means the usual ones.
type Request struct {
	record.Settings
	Needs  Needs
	Output workload.Output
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
	q := question{parts: parts, Needs: r.Needs, candidates: r.Solvers}
	if problem := r.family(first.Kind).Problem; problem != nil && problem.Format.NeedsShortest() {
		q.Shortest = true
	}
	q.name = fmt.Sprintf("%s at size %s, as %ss", first.Kind, units.Size(first.Size), first.Output)
	if first.Kind == workload.Cases {
		q.name = fmt.Sprintf("your puzzles, as %ss", first.Output)
	}
	return q
}

// Measure gives advice from measurements that end by the deadline. Log has the
// user's puzzles, or is nil for seeded ones.
func Measure(ctx context.Context, req Request, log *Log, deadline time.Time) (*Advice, error) {
	if err := req.choose(req.Known.Names()); err != nil {
		return nil, err
	}
	req.SampleTime, req.Rounds = sampleLength, leastRounds
	r := &race{
		Puzzles: map[workload.Set][]jug.Puzzle{},
		run:     record.NewRun(record.NewHeader(req.Settings), record.ThisMachine()),
		log:     log, deadline: deadline, audits: map[string]*audit{},
	}
	r.Driver = measure.NewDriver(req.Settings, req.Known, &measure.Side{Run: r.run})
	for _, s := range req.Known {
		r.run.Described[s.Name()] = catalog.Describe(s)
	}
	if log != nil {
		r.askOfLog(&req)
	} else if err := r.askOfSeeded(&req); err != nil {
		return nil, err
	}
	if err := cmp.Or(r.measure(ctx), ctx.Err()); err != nil {
		return nil, err
	}
	a := conclude(r.evidence(), r.all, r.questions, req.Known)
	a.total = r.log.Len()
	if c := cmp.Or(a.winner, a.nearest); c != nil {
		if c.worst.Line == 0 {
			c.worst.Origin = r.log.find(c.worst.text)
		}
		c.timed = min(c.timed, a.total)
		if audit := r.audits[c.solver]; audit != nil && audit.stopped != nil {
			a.evidence = append(a.evidence, fmt.Sprintf("No answer to check against was found for %v.", audit.stopped))
		}
	}
	a.evidence = append(a.evidence, fmt.Sprintf("Measured just now, on %v.", record.ThisMachine()))
	return a, nil
}

// askOfLog gives each sample the weight of the puzzles that it stands for.
func (r *race) askOfLog(req *Request) {
	var parts []part
	samples := r.log.sorter.Sets()
	for _, s := range samples {
		r.Puzzles[s.Set] = s.Puzzles
		parts = append(parts, part{workload.Task{Set: s.Set, Output: req.outputOf(workload.Cases)}, float64(s.Total)})
	}
	r.all = req.question(parts)
	if hardest := r.log.hardest(samples); hardest != nil {
		r.addPart(hardest, 0)
	}
}

// askOfSeeded adds the shapes that bound the worst case only if a need is about that.
func (r *race) askOfSeeded(req *Request) error {
	r.log = NewLog(req.Known, req.Seed)
	kinds := req.Kinds
	if kinds == nil {
		kinds = workload.Problems()
	}
	var questions []question
	for _, k := range kinds {
		shapes, sizes := k.Family().Shapes(), req.Sizes
		if req.Needs.MaxLatency == 0 && req.Needs.MaxMemory == 0 {
			shapes = shapes[:1]
		}
		if sizes == nil {
			sizes = []int64{k.Family().UsualSize()}
		}
		for _, size := range sizes {
			parts, err := r.draw(workload.Task{Set: workload.Set{Kind: k, Size: size}, Output: req.outputOf(k)}, shapes)
			if err != nil {
				return err
			}
			questions = append(questions, req.question(parts))
		}
	}
	r.all = join(questions)
	if len(questions) > 1 {
		r.questions = questions
	}
	return nil
}

// draw returns a task in each shape that exists at its size. The first gives the time.
func (r *race) draw(task workload.Task, shapes []workload.Shape) (parts []part, err error) {
	for _, task.Shape = range shapes {
		puzzles, err := task.Puzzles(r.Settings.Seed)
		switch {
		case err != nil && parts == nil:
			return nil, err
		case err != nil:
			continue
		}
		r.Puzzles[task.Set] = puzzles
		parts = append(parts, part{task, float64(max(0, 1-len(parts)))})
		for i := range puzzles {
			r.log.note(&puzzles[i], Origin{output: task.Output})
		}
	}
	return parts, nil
}

// conclude decides, and says what the workload was. Several has its questions,
// if it is made of more than one.
func conclude(e evidence, all question, several []question, known catalog.Solvers) *Advice {
	a := decide(e, all)
	a.code = func(solver string) string { return snippet(known.Find(solver), all.parts[0].Task) }
	a.workload = []string{"Workload: " + all.name + "."}
	if several != nil {
		a.workload[0] = "Workload: these in equal shares, each with the choice for it alone."
	}
	for _, q := range several {
		// What the log and the audits show is of the whole workload.
		a.workload = append(a.workload, "  "+decide(evidence{Analysis: e.Analysis}, q).brief())
	}
	var shapes []string
	for _, p := range all.parts {
		if p.Kind != workload.Cases && !slices.Contains(shapes, string(p.Shape)) {
			shapes = append(shapes, string(p.Shape))
		}
	}
	switch {
	case len(shapes) == 1:
		a.workload = append(a.workload, fmt.Sprintf("The puzzles are seeded, %s ones; intervals leave out their choice.", shapes[0]))
	case len(shapes) > 1:
		a.workload = append(a.workload, fmt.Sprintf("The time is that of %s puzzles, and the worst is among the %s ones.", shapes[0], units.List(shapes)))
	}
	return a
}
