package diff

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/command/run"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

const (
	// LiveSample is the usual length of a sample.
	LiveSample = 8 * time.Millisecond
	// In an adaptive comparison, a cell that is not the same gets mostLiveRounds
	// or longestLiveCell. To stop at the first sight of a change would raise false alarms.
	mostLiveRounds  = 24
	longestLiveCell = 6 * time.Second
)

// A build is an executable of the command, and the names of its solvers.
type build struct {
	path    string
	solvers []string
}

// Live compares two builds by measuring them in turns.
type Live struct {
	Options
	Progress func(done, total int, step string)

	builds  [2]build // the old and the new
	sampler *run.Sampler
	runs    [2]*record.Run
	spent   map[workload.Cell]time.Duration
}

// Meet takes the two builds, or says why one cannot take part.
func (l *Live) Meet(ctx context.Context, oldPath, newPath string) error {
	for i, name := range []string{oldPath, newPath} {
		path := name
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return fmt.Errorf("%s cannot take part: it is a folder; --live wants two builds of the command", name)
		} else if err == nil && !filepath.IsAbs(path) {
			path = "." + string(filepath.Separator) + path // not one of that name on the PATH
		}
		solvers, err := worker.Meet(ctx, path)
		if err != nil {
			return fmt.Errorf("%s cannot take part: %w", name, err)
		}
		l.builds[i] = build{path, solvers}
	}
	return nil
}

// Solvers returns the names of those that either build has.
func (l *Live) Solvers() []string {
	names := slices.Concat(l.builds[0].solvers, l.builds[1].solvers)
	slices.SortFunc(names, catalog.Compare)
	return slices.Compact(names)
}

// Compare measures the solvers of the settings on the puzzles.
func (l *Live) Compare(ctx context.Context, settings record.Settings, samples []workload.PuzzleSet) (*Diff, error) {
	l.sampler = &run.Sampler{Settings: settings, Puzzles: map[workload.Set][]jug.Puzzle{}}
	s := &l.sampler.Settings
	l.spent = map[workload.Cell]time.Duration{}
	for i := range l.runs {
		l.runs[i] = record.NewRun(record.NewHeader(*s), record.ThisMachine())
	}
	var cells []workload.Cell
	for _, sample := range samples {
		set := sample.Set
		l.sampler.Puzzles[set] = sample.Puzzles
		w, err := l.sampler.Prepare(ctx, set)
		if err != nil {
			return nil, err
		}
		l.runs[0].Workloads[set], l.runs[1].Workloads[set] = w, w
		for _, task := range s.Tasks(set) {
			for _, solver := range s.Solvers {
				cells = append(cells, workload.Cell{Task: task, Solver: solver})
			}
		}
	}

	// The first round goes from small to large, as a run's does.
	slices.SortStableFunc(cells, func(a, b workload.Cell) int { return cmp.Compare(a.Size, b.Size) })
	random, total := rand.New(rand.NewPCG(s.Seed, 0)), len(cells)*s.Rounds
	for round, done := 1, 0; len(cells) > 0; round++ {
		for _, key := range cells {
			l.Progress(min(done, total-1), total, run.DescribeRound(round, s.Rounds))
			if err := l.take(ctx, key, round); err != nil {
				return nil, err
			}
			done++
		}
		cells = slices.DeleteFunc(cells, l.settled)
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	}
	return l.diff()
}

// take measures a cell in each build that has it. They go first by turns.
func (l *Live) take(ctx context.Context, key workload.Cell, round int) error {
	var entrants []measure.Entrant
	var sides []int
	for _, side := range []int{round % 2, 1 - round%2} {
		if !slices.Contains(l.builds[side].solvers, key.Solver) {
			continue
		}
		cell, refused := l.sampler.Refusal(key)
		if !refused {
			cell, refused = run.PastLimit(l.runs[side], key)
		}
		if refused {
			l.runs[side].Add(cell)
			continue
		}
		entrants = append(entrants, l.sampler.Entrant(l.runs[side], key, l.builds[side].path))
		sides = append(sides, side)
	}
	begun := time.Now()
	outcomes, err := measure.Round(ctx, entrants)
	l.spent[key] += time.Since(begun)
	for i, o := range outcomes {
		l.runs[sides[i]].Add(o.CellResult)
	}
	return err
}

func (l *Live) timedInBoth(key workload.Cell) bool {
	old, now := l.runs[0].Cells[key], l.runs[1].Cells[key]
	return old != nil && now != nil && old.Status == record.OK && now.Status == record.OK
}

func (l *Live) ratio(key workload.Cell) analysis.Ratio {
	return analysis.CompareAt(analysis.TimingOf(l.runs[1].Cells[key]), analysis.TimingOf(l.runs[0].Cells[key]), confidence)
}

func (l *Live) settled(key workload.Cell) bool {
	if !l.timedInBoth(key) || l.Exact {
		return true
	}
	switch s, rounds := &l.sampler.Settings, len(l.runs[0].Cells[key].Samples); {
	case !s.Adaptive || rounds < s.Rounds:
		return rounds >= s.Rounds
	case rounds >= mostLiveRounds || l.spent[key] > longestLiveCell:
		return true
	}
	return l.verdict(l.ratio(key)) == Same
}

func (l *Live) diff() (*Diff, error) {
	d := &Diff{Options: l.Options, Live: true}
	timed, err := d.compareExactly(l.runs[0], l.runs[1])
	if err != nil {
		return nil, err
	}
	d.compareTimes(timed)
	if l.Exact {
		d.note("Time is left out, as --exact asks.")
	}
	d.sortRows()
	return d, nil
}
