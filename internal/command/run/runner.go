// Package run measures a run: its tasks in shuffled order, round after round.
// Samples reach the record as they are taken, so a run that is killed can go on.
package run

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// A Runner takes the samples that a run's settings ask for.
type Runner struct {
	Sampler
	// Progress, if set, is called before each step.
	Progress func(done, total int, step string)
	// Note, if set, is told what the user should know of a program.
	Note func(string)

	heats    []heat
	screened map[string]*worker.Failure // each program's failure on the edge cases, or nil
}

// A heat is the cells that take turns: a task's solvers, or its programs.
type heat []workload.Cell

// Draw returns the seeded puzzles of some sets.
func Draw(sets []workload.Set, seed uint64) (samples []workload.PuzzleSet, err error) {
	for _, set := range sets {
		puzzles, err := set.Puzzles(seed)
		if err != nil {
			return nil, err
		}
		samples = append(samples, workload.PuzzleSet{Set: set, Puzzles: puzzles, Total: len(puzzles)})
	}
	return samples, nil
}

// New checks the programs, so that bad input is found before anything is written.
func New(s record.Settings, solvers catalog.Solvers, samples []workload.PuzzleSet) (*Runner, error) {
	r := &Runner{
		Sampler:  Sampler{Settings: s, Solvers: solvers, Puzzles: map[workload.Set][]jug.Puzzle{}},
		screened: map[string]*worker.Failure{},
	}
	hasWork := false
	for _, sample := range samples {
		r.Puzzles[sample.Set] = sample.Puzzles
		for _, task := range s.Tasks(sample.Set) {
			programs := r.programsFor(task)
			r.addHeat(task, s.Solvers)
			r.addHeat(task, programs)
			hasWork = hasWork || programs != nil
		}
	}
	for _, p := range s.Programs {
		if err := r.Program(p.Name).Validate(); err != nil {
			return nil, fmt.Errorf("--exec %s: %w", p.Name, err)
		}
		if !hasWork {
			return nil, fmt.Errorf("--exec %s: a %s program needs --output %s", p.Name, s.Format, workload.OutputOf(s.Format))
		}
	}
	return r, nil
}

func (r *Runner) addHeat(task workload.Task, names []string) {
	var h heat
	for _, name := range names {
		h = append(h, workload.Cell{Task: task, Solver: name})
	}
	if h != nil {
		r.heats = append(r.heats, h)
	}
}

// programsFor names the programs that get a task. They give what their format
// asks for, and get sizes past the judge's only if the user names those.
func (r *Runner) programsFor(task workload.Task) (names []string) {
	s := &r.Settings
	if task.Output != workload.OutputOf(s.Format) {
		return nil
	}
	if family := workload.Judged(s.Format); !s.Cases {
		if family == nil || task.Kind != family.Kind || len(s.Sizes) == 0 && task.Size > family.UsualSize() {
			return nil
		}
	}
	for _, p := range s.Programs {
		names = append(names, p.Name)
	}
	return names
}

// Measure takes the samples that run lacks, and adds them to it and to out.
func (r *Runner) Measure(ctx context.Context, run *record.Run, out io.Writer) error {
	if r.Settings.Adaptive && !run.Unfinished {
		return nil
	}
	begun := time.Now()
	for _, h := range r.heats {
		if r.sets[h[0].Set] != nil {
			continue
		}
		r.progress(0, "finding the answers")
		if err := r.prepare(ctx, run, h[0].Set, out); err != nil {
			return err
		}
	}
	debug.FreeOSMemory() // so that our collector is idle from here on

	b := budget{r.Settings, run}
	for round := 1; round <= b.mostRounds(); round++ {
		for i, h := range r.order(round) {
			due := b.due(h, round)
			if len(due) == 0 || round > r.Settings.Rounds && time.Since(begun) > pacing[r.Settings.Suite].spare {
				continue
			}
			r.progress((round-1)*len(r.heats)+i, DescribeRound(round, r.Settings.Rounds))
			news, err := r.take(ctx, run, due)
			if err == nil {
				err = add(run, out, news)
			}
			if err != nil {
				return err
			}
		}
	}
	run.Unfinished = false
	if !r.Settings.Adaptive { // The count of its samples shows that it is whole.
		return nil
	}
	_, err := io.WriteString(out, record.EndLine)
	return err
}

// take returns a sample or a failure for each cell.
func (r *Runner) take(ctx context.Context, run *record.Run, due heat) (news []record.CellResult, err error) {
	var entrants []measure.Entrant
	for _, key := range due {
		cell, refused := r.Refusal(key)
		if !refused {
			cell, refused = PastLimit(run, key)
		}
		if !refused {
			if cell, refused, err = r.screen(ctx, key); err != nil {
				return nil, err
			}
		}
		if refused {
			news = append(news, cell)
		} else {
			entrants = append(entrants, r.Entrant(run, key, ""))
		}
	}
	outcomes, err := measure.Round(ctx, entrants)
	for _, o := range outcomes {
		news = append(news, o.CellResult)
	}
	return news, err
}

// add writes a heat's round all at once, so that a kill seldom splits it.
func add(run *record.Run, out io.Writer, news []record.CellResult) error {
	var lines strings.Builder
	for _, c := range news {
		if run.Cells[c.Cell] == nil || c.Status != record.OK {
			lines.WriteString(c.Line())
		}
		lines.WriteString(c.SampleLines(run.Machine.Procs))
		run.Add(c)
	}
	_, err := io.WriteString(out, lines.String())
	return err
}

func (r *Runner) progress(done int, step string) {
	if r.Progress != nil {
		total := r.Settings.Rounds * len(r.heats)
		r.Progress(min(done, total-1), total, step)
	}
}

func (r *Runner) prepare(ctx context.Context, run *record.Run, set workload.Set, out io.Writer) error {
	w, err := r.Prepare(ctx, set)
	if err != nil {
		return err
	}
	known, ok := run.Workloads[set]
	if !ok {
		run.Workloads[set] = w
		_, err = io.WriteString(out, w.Line())
	} else if known.Digest != w.Digest {
		err = fmt.Errorf("the puzzles of %v are not those that the run began with", set)
	}
	return err
}

// order shuffles the heats, and the cells within each. The first round goes from
// small to large, so that a limit is met before the sizes that it rules out.
func (r *Runner) order(round int) (heats []heat) {
	random := rand.New(rand.NewPCG(r.Settings.Seed, uint64(round)))
	for _, i := range random.Perm(len(r.heats)) {
		h := slices.Clone(r.heats[i])
		random.Shuffle(len(h), func(i, j int) { h[i], h[j] = h[j], h[i] })
		heats = append(heats, h)
	}
	if round == 1 {
		slices.SortStableFunc(heats, func(a, b heat) int { return cmp.Compare(a[0].Size, b[0].Size) })
	}
	return heats
}

// PastLimit marks a cell if a smaller size of it has reached a limit. A user's
// puzzles are always tried, since their larger ones may be easier.
func PastLimit(run *record.Run, key workload.Cell) (record.CellResult, bool) {
	if run.Cells[key] != nil || key.Shape == workload.Given {
		return record.CellResult{}, false
	}
	var first *record.CellResult
	for set := range run.Workloads {
		smaller := key
		smaller.Size = set.Size
		if c := run.Cells[smaller]; c != nil && c.Size < key.Size && c.Status.AtLimit() && (first == nil || c.Size < first.Size) {
			first = c
		}
	}
	if first == nil {
		return record.CellResult{}, false
	}
	return first.Skip(key), true
}
