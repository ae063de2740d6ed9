package diff

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// The pace of a live comparison.
const (
	// LiveSample is the usual length of a sample.
	LiveSample = time.Millisecond
	// Unless the user gives the rounds, the results are looked at after LiveRounds,
	// and again each time that the number of rounds has doubled. What is still open
	// then goes on. The last of mostLooks is kept for when the time runs out.
	LiveRounds = 6
	mostLooks  = 12
	mostRounds = LiveRounds << (mostLooks - 2)
	// confirmingTime is what searches get in all to confirm the reference answers,
	// smallest sizes first. Both builds must agree with those answers too.
	confirmingTime = 250 * time.Millisecond
)

// Live compares two builds by measuring them in turns.
type Live struct {
	Options
	Progress func(measure.Progress)
	builds   [2]build // the old and the new
}

type build struct {
	path string
	*worker.Hello
}

// Handshake takes the two builds, or says why one cannot take part.
func (l *Live) Handshake(ctx context.Context, oldPath, newPath string) (err error) {
	for i, name := range []string{oldPath, newPath} {
		path := name
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return fmt.Errorf("%s cannot take part: it is a folder; --live wants two builds of the command", name)
		} else if err == nil && !filepath.IsAbs(path) {
			path = "." + string(filepath.Separator) + path // not one of that name on the PATH
		}
		l.builds[i].path = path
		if l.builds[i].Hello, err = worker.Handshake(ctx, path); err != nil {
			return fmt.Errorf("%s cannot take part: %w", name, err)
		}
	}
	return nil
}

// Solvers returns the names of those that either build has.
func (l *Live) Solvers() []string {
	return inOrder(slices.Concat(l.builds[0].Solvers, l.builds[1].Solvers))
}

// Measure measures the solvers of the settings on the puzzles. At the context's
// deadline it returns what it has.
func (l *Live) Measure(ctx context.Context, s record.Settings, sets []workload.PuzzleSet) (*Measurement, error) {
	m := &Measurement{Options: l.Options}
	driver := measure.NewDriver(s)
	driver.Progress = l.Progress
	driver.Oracle.Economize(confirmingTime, false)
	for i, b := range l.builds {
		header := b.Header
		header.Settings = s
		header.Settings.Selection = s.Recorded()
		header.Settings.Solvers = lists.Where(s.Solvers, func(name string) bool { return slices.Contains(b.Solvers, name) })
		run := record.NewRun(header, record.ThisMachine())
		run.Described = b.Described
		m.records[i].WriteString(run.Opening())
		driver.Sides = append(driver.Sides, &measure.Side{Build: b.path, Solvers: b.Solvers, Run: run, Record: &m.records[i]})
	}
	switch err := l.rounds(ctx, driver, sets); {
	case err == nil:
		m.records[0].WriteString(record.EndLine)
		m.records[1].WriteString(record.EndLine)
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		m.TimeRanOut = true
	default:
		return nil, err
	}
	return m, nil
}

// rounds measures every cell that either build has.
func (l *Live) rounds(ctx context.Context, driver *measure.Driver, sets []workload.PuzzleSet) error {
	old, now := driver.Sides[0].Run, driver.Sides[1].Run
	var cells []workload.Cell
	for _, set := range sets {
		if err := driver.Add(set.Set, set.Puzzles); err != nil {
			return err
		}
		for _, group := range slices.Concat(old.Groups(set.Set), now.Groups(set.Set)) {
			cells = append(cells, group...)
		}
	}
	return l.untilSettled(old, now, lists.Distinct(cells), func(round int, open []workload.Cell) error {
		groups := slices.Collect(slices.Chunk(measure.Group(open), 1)) // A cell's two versions take turns.
		return driver.Round(ctx, round, groups)
	})
}

// untilSettled has take add one sample of every open cell to both runs in each round, so that
// all cells have their first sample before any has more.
func (l *Live) untilSettled(old, now *record.Run, open []workload.Cell, take func(round int, open []workload.Cell) error) error {
	last := &Diff{}
	for round, look := 1, now.Settings.Rounds; len(open) > 0; round++ {
		if now.Settings.Adaptive { // With a fixed number of rounds, a record is whole only if it has them all.
			open = slices.DeleteFunc(open, func(cell workload.Cell) bool { return failed(old.Cells[cell]) || failed(now.Cells[cell]) })
		}
		if err := take(round, open); err != nil {
			return err
		}
		if round < look {
			continue
		}
		if !now.Settings.Adaptive || round >= mostRounds {
			break
		}
		d := &Diff{Options: l.Options, Live: true}
		d.noteConditions(old, now)
		d.compare(old, now)
		open = d.unsettled(last)
		last = d
		look *= 2
	}
	return nil
}

func failed(c *record.CellResult) bool { return c != nil && c.Status != record.OK }

// unsettled returns the cells that need more rounds: those that are open, and those that
// show a slowdown for the first time. A slowdown is settled once two looks in a row show it.
func (d *Diff) unsettled(last *Diff) (cells []workload.Cell) {
	for _, r := range d.Rows {
		solverSlower := d.total(r.Solver).Verdict == Slower
		cellWasSlower := slices.ContainsFunc(last.Rows, func(o Row) bool { return o.Cell == r.Cell && o.Verdict == Slower })
		switch {
		case slices.Contains(d.openAmounts, r.Cell) && !slices.Contains(d.regressed, r.Solver):
			cells = append(cells, r.Cell)
		case d.Exact || d.apart: // Time does not count.
		case solverSlower && last.total(r.Solver).Verdict == Slower, r.Verdict == Slower && cellWasSlower:
		case solverSlower, r.Verdict == Slower, d.isOpen(r):
			cells = append(cells, r.Cell)
		}
	}
	return cells
}
