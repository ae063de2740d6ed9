// Package runner measures cells one at a time, each sample in a child process,
// in interleaved rounds. Samples reach the record as they are taken.
package runner

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/host"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/trial"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// A Runner takes the samples that a run's settings ask for.
type Runner struct {
	Sampler
	// Progress, if set, is called before each step.
	Progress func(done, total int, step string)
	cells    []workload.Cell
}

// New makes the puzzles and checks the programs, so that bad input is found
// before anything is written. Cases are the user's puzzles, if any.
func New(s record.Settings, solvers catalog.Solvers, cases []jug.Puzzle) (*Runner, error) {
	r := &Runner{Sampler: Sampler{Settings: s, Solvers: solvers}}
	sets := s.Sets()
	if s.Cases {
		sets, r.Puzzles = Group(cases)
	} else {
		r.Puzzles = map[workload.Set][]jug.Puzzle{}
		for _, set := range sets {
			var err error
			if r.Puzzles[set], err = set.Puzzles(s.Seed); err != nil {
				return nil, err
			}
		}
	}
	for _, set := range sets {
		for _, task := range s.Tasks(set) {
			for _, name := range slices.Concat(s.Solvers, r.programsFor(task)) {
				r.cells = append(r.cells, workload.Cell{Task: task, Solver: name})
			}
		}
	}
	for _, p := range s.Programs {
		if err := r.Program(p.Name).Validate(); err != nil {
			return nil, fmt.Errorf("--exec %s: %w", p.Name, err)
		}
		if !slices.ContainsFunc(r.cells, func(c workload.Cell) bool { return c.Solver == p.Name }) {
			return nil, fmt.Errorf("--exec %s: a %s program needs --output %s", p.Name, s.Format, workload.OutputOf(s.Format))
		}
	}
	return r, nil
}

// programsFor names the programs that get a task. They give what their format
// asks for, and get sizes past the judge's only if the user names those.
func (r *Runner) programsFor(task workload.Task) (names []string) {
	s := &r.Settings
	family := workload.Judged(s.Format)
	if s.Programs == nil || task.Output != workload.OutputOf(s.Format) ||
		!s.Cases && (family == nil || task.Kind != family.Kind || len(s.Sizes) == 0 && task.Size > family.UsualSize()) {
		return nil
	}
	for _, p := range s.Programs {
		names = append(names, p.Name)
	}
	return names
}

// Measure takes the samples that run lacks, and adds them to it and to out.
func (r *Runner) Measure(ctx context.Context, run *record.Run, out io.Writer) error {
	rounds := r.Settings.Rounds
	due := func(key workload.Cell, round int) bool {
		c := run.Cells[key]
		return c == nil || c.Status == record.OK && len(c.Samples) <= round
	}
	for _, key := range r.cells {
		if r.sets[key.Set] == nil && due(key, rounds-1) {
			r.progress(0, "finding the answers")
			if err := r.prepare(ctx, run, key.Set, out); err != nil {
				return err
			}
		}
	}
	debug.FreeOSMemory() // so that our collector is idle from here on

	procs := host.Machine().Procs
	for round := range rounds {
		for i, key := range r.order(round) {
			if !due(key, round) {
				continue
			}
			r.progress(round*len(r.cells)+i, fmt.Sprintf("round %d of %d", round+1, rounds))
			news, skipped := pastLimit(run, key)
			if !skipped {
				var err error
				if news, err = r.Sample(ctx, key); err != nil {
					return err
				}
			}
			lines := news.SampleLines(procs)
			if known := run.Cells[key]; known == nil || news.Status != record.OK {
				lines = news.Line() + lines
			}
			if _, err := io.WriteString(out, lines); err != nil {
				return err
			}
			run.Add(news)
		}
	}
	return nil
}

func (r *Runner) progress(done int, step string) {
	if r.Progress != nil {
		r.Progress(done, r.Settings.Rounds*len(r.cells), step)
	}
}

func (r *Runner) prepare(ctx context.Context, run *record.Run, set workload.Set, out io.Writer) error {
	w, err := r.Prepare(ctx, set, max(r.Settings.TimeLimit, trial.DefaultTimeLimit))
	switch known, ok := run.Workloads[set]; {
	case err != nil:
	case !ok:
		run.Workloads[set] = w
		_, err = io.WriteString(out, w.Line())
	case known.Digest != w.Digest:
		err = fmt.Errorf("the puzzles of %v are not those that the run began with", set)
	}
	return err
}

// order shuffles the tasks, and the solvers within each. Those that are compared
// thus run close together, before the machine's speed has drifted. The first
// round goes from small to large, so that a limit is met before the sizes that
// it rules out.
func (r *Runner) order(round int) []workload.Cell {
	cells, random := slices.Clone(r.cells), rand.New(rand.NewPCG(r.Settings.Seed, uint64(round)))
	random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	place := map[workload.Task]int{}
	for i, c := range cells {
		place[c.Task] = i
	}
	slices.SortStableFunc(cells, func(a, b workload.Cell) int {
		if round == 0 && a.Size != b.Size {
			return cmp.Compare(a.Size, b.Size)
		}
		return cmp.Compare(place[a.Task], place[b.Task])
	})
	return cells
}

// pastLimit marks a cell if a smaller size of it has reached a limit. A user's
// puzzles are always tried, since their larger ones may be easier.
func pastLimit(run *record.Run, key workload.Cell) (record.Cell, bool) {
	if run.Cells[key] != nil || key.Shape == workload.Given {
		return record.Cell{}, false
	}
	for _, set := range slices.SortedFunc(maps.Keys(run.Workloads), func(a, b workload.Set) int { return cmp.Compare(a.Size, b.Size) }) {
		smaller := key
		if smaller.Size = set.Size; smaller.Size < key.Size {
			if c := run.Cells[smaller]; c != nil && c.Status.AtLimit() {
				return c.Skip(key), true
			}
		}
	}
	return record.Cell{}, false
}

// Group puts a user's puzzles into their sets.
func Group(puzzles []jug.Puzzle) (sets []workload.Set, members map[workload.Set][]jug.Puzzle) {
	sorter := workload.NewSorter(len(puzzles), 0)
	for _, p := range puzzles {
		_ = sorter.Add(&p, "") // Only a group can be refused.
	}
	members = map[workload.Set][]jug.Puzzle{}
	for _, s := range sorter.Samples() {
		sets, members[s.Set] = append(sets, s.Set), s.Puzzles
	}
	return sets, members
}
