package diff

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// The pace of a live comparison.
const (
	// LiveSample is the usual length of a sample.
	LiveSample = 3 * time.Millisecond
	// Unless the user gives the rounds, a cell gets LiveRounds, and confirmRounds
	// unless it is the same. One that then looks changed, but has the threshold in its
	// interval, gets up to MostLiveRounds. Its samples take no longer than longestLiveCell.
	LiveRounds      = 6
	confirmRounds   = 24
	MostLiveRounds  = 96
	longestLiveCell = 6 * time.Second
)

// Live compares two builds by measuring them in turns.
type Live struct {
	Options
	Progress func(measure.Progress)
	old, new measure.Side
}

// Handshake takes the two builds, or says why one cannot take part.
func (l *Live) Handshake(ctx context.Context, oldPath, newPath string) (err error) {
	if l.old, err = handshake(ctx, oldPath); err == nil {
		l.new, err = handshake(ctx, newPath)
	}
	return err
}

func handshake(ctx context.Context, name string) (measure.Side, error) {
	path := name
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return measure.Side{}, fmt.Errorf("%s cannot take part: it is a folder; --live wants two builds of the command", name)
	} else if err == nil && !filepath.IsAbs(path) {
		path = "." + string(filepath.Separator) + path // not one of that name on the PATH
	}
	hello, err := worker.Handshake(ctx, path)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return measure.Side{}, ErrNoTime
	}
	if err != nil {
		return measure.Side{}, fmt.Errorf("%s cannot take part: %w", name, err)
	}
	return measure.Side{Build: path, Solvers: hello.Solvers}, nil
}

// Solvers returns the names of those that either build has.
func (l *Live) Solvers() []string { return inOrder(slices.Concat(l.old.Solvers, l.new.Solvers)) }

// Measure measures the solvers of the settings on the puzzles. At the context's
// deadline it returns what it has.
func (l *Live) Measure(ctx context.Context, s record.Settings, sets []workload.PuzzleSet) (*Measurement, error) {
	m, header := &Measurement{Options: l.Options}, record.NewHeader(s)
	header.Commit = "unknown" // This build is neither of the two.
	for i, side := range []*measure.Side{&l.old, &l.new} {
		side.Run, side.Record = record.NewRun(header, record.ThisMachine()), &m.records[i]
		m.records[i].WriteString(header.Lines() + side.Run.Machine.Lines())
	}
	switch err := l.rounds(ctx, s, sets); {
	case err == nil:
		m.records[0].WriteString(record.EndLine)
		m.records[1].WriteString(record.EndLine)
	case !errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, err
	}
	return m, nil
}

func (l *Live) rounds(ctx context.Context, s record.Settings, sets []workload.PuzzleSet) error {
	driver := measure.NewDriver(s, nil, &l.old, &l.new)
	driver.Progress = l.Progress
	var open []measure.Group // each of one cell, whose two versions take turns
	for _, set := range sets {
		if err := driver.Add(set.Set, set.Puzzles); err != nil {
			return err
		}
		for _, task := range s.Tasks(set.Set) {
			for _, solver := range s.Solvers {
				open = append(open, measure.Group{{Task: task, Solver: solver}})
			}
		}
	}
	untimed := func(solver string) bool { return analysis.WhyUntimed(l.old.Run, solver) != "" }
	for round := 1; len(open) > 0 && !slices.ContainsFunc(l.Named, untimed); round++ {
		if err := driver.Round(ctx, round, open); err != nil {
			return err
		}
		open = slices.DeleteFunc(open, func(g measure.Group) bool {
			return l.settled(&s, l.old.Run.Cells[g[0]], l.new.Run.Cells[g[0]])
		})
	}
	return nil
}

// settled reports whether a cell needs no more rounds. Every look at a few samples
// is a chance of a false alarm, so only a cell that is the same stops early.
func (o Options) settled(s *record.Settings, old, now *record.CellResult) bool {
	if old == nil || now == nil {
		return old != now // It is not yet tried, or one build lacks it.
	}
	rounds := len(old.Samples)
	switch {
	case old.Status != record.OK || now.Status != record.OK || o.Exact:
		return true
	case rounds < s.Rounds || !s.Adaptive:
		return rounds >= s.Rounds
	}
	sample := old.Samples[0].Length() + now.Samples[0].Length()
	if rounds >= MostLiveRounds || time.Duration(rounds)*sample >= longestLiveCell {
		return true
	}
	r := analysis.CompareAt(analysis.TimingOf(now), analysis.TimingOf(old), confidence)
	if rounds < confirmRounds {
		return o.verdict(r) == Same
	}
	return o.verdict(r) == Same || o.verdict(r) == Unclear || o.whollyPast(r)
}
