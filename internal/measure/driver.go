// Package measure is the one driver of rounds. A command says which cells are due
// in a round, and the driver takes a sample of each.
//
// Before its first sample, each solver passes the check of package screen.
//
// The puzzle is the unit. Each round draws new puzzles, the same for every solver,
// and a sample is a row for each of them. An interval over rounds therefore covers
// the choice of puzzles, as well as the noise of the clock.
//
// A shared machine changes speed from one moment to the next. Solvers that are
// timed one after the other meet different machines; solvers that alternate
// within the millisecond meet the same one. So the cells of a group take turns.
// Each has a worker process to itself, of which only one is at work at any time.
package measure

import (
	"cmp"
	"context"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/measure/screen"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/pause"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// A Group is cells of one task that take turns.
type Group []workload.Cell

// A Side is a build of the command, and the run that its samples go to.
type Side struct {
	// Build is the executable, or "" for this one.
	Build string
	// Solvers names those that it has. With nil it has all.
	Solvers []string
	Run     *record.Run
	// Record gets the lines of bench.txt as the samples are taken.
	Record io.Writer
}

// Progress says how far a round has come.
type Progress struct{ Round, Done, Groups int }

// A Driver measures cells on one side, or on several in turns.
type Driver struct {
	Settings record.Settings
	Sides    []*Side
	// SolverMemory, if set, is the limit that a solver is given. That of the
	// settings still bounds its process and the buffer for its plan.
	SolverMemory int64
	// Progress, if set, is called before each group takes its turns.
	Progress func(Progress)
	// Note, if set, is told what the user should know of a program.
	Note func(string)
	// Oracle finds the answers of the first round.
	Oracle *oracle.Oracle

	laterOracle *oracle.Oracle
	first       map[workload.Set][]jug.Puzzle  // each set's puzzles in the first round
	draws       map[workload.Set]*answeredDraw // each set's latest
	checklist   *screen.List
	verdicts    map[sideSolver]screen.Verdict // of the check before timing
	setUpLimit  time.Duration
	random      *rand.Rand
	// Tests replace these. The function that watch returns tells whether the run has been suspended since.
	start starter
	watch func() func() bool
}

// A starter starts a worker of a build.
type starter func(ctx context.Context, build string) (worker.Worker, error)

// NewDriver returns a driver that has no sets yet.
func NewDriver(s record.Settings, sides ...*Side) *Driver {
	d := &Driver{
		Settings:    s,
		Sides:       sides,
		Oracle:      newOracle(&s),
		laterOracle: newOracle(&s),
		first:       map[workload.Set][]jug.Puzzle{},
		draws:       map[workload.Set]*answeredDraw{},
		verdicts:    map[sideSolver]screen.Verdict{},
		setUpLimit:  max(s.TimeLimit, leastSetUpTime),
		random:      rand.New(rand.NewPCG(s.Seed, 0)),
		start:       (&builds{seen: map[string]executable{}}).start,
		watch:       func() func() bool { return pause.Begin().Suspended },
	}
	d.laterOracle.Economize(0, false)
	return d
}

// Round takes one sample of each cell, on the puzzles of the round with that
// number, from 1. An error is the context's or the suite's own, and says nothing of
// any solver.
func (d *Driver) Round(ctx context.Context, round int, groups []Group) error {
	groups = lists.Where(groups, func(g Group) bool { return len(g) > 0 })
	if err := d.screenAll(ctx, d.solversOf(groups)); err != nil {
		return err
	}
	shuffle(d.random, groups)
	if round == 1 { // A limit must be met before the cells that it rules out.
		slices.SortStableFunc(groups, func(a, b Group) int {
			return cmp.Or(cmp.Compare(a[0].Size, b[0].Size), cmp.Compare(a[0].Output, b[0].Output))
		})
	}
	idle := Idle{}
	defer idle.Close()
	for i, g := range groups {
		if d.Progress != nil {
			d.Progress(Progress{round, i, len(groups)})
		}
		if err := d.take(ctx, round, g, idle); err != nil {
			return err
		}
	}
	return nil
}

func shuffle[T any](random *rand.Rand, items []T) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

func (s *Side) has(solver string) bool { return s.Solvers == nil || slices.Contains(s.Solvers, solver) }

// solversOf returns the solver of each cell, on each side that has it.
func (d *Driver) solversOf(groups []Group) (all []sideSolver) {
	for _, cell := range slices.Concat(groups...) {
		for _, side := range d.Sides {
			if side.has(cell.Solver) {
				all = append(all, sideSolver{side, cell.Solver})
			}
		}
	}
	return all
}

// take gives each cell of a group a sample or a failure, on each side that has it.
func (d *Driver) take(ctx context.Context, round int, g Group, idle Idle) error {
	draw, err := d.draw(ctx, g[0].Set, round)
	if err != nil {
		return err
	}
	news := map[*Side][]record.CellResult{}
	var samples []*sample
	for _, who := range d.solversOf([]Group{g}) {
		cell := workload.Cell{Task: g[0].Task, Solver: who.solver}
		if known := who.side.Run.Cells[cell]; known != nil && known.Status != record.OK {
			continue
		}
		if refusal := d.refusal(who, cell); refusal != nil {
			news[who.side] = append(news[who.side], *refusal)
			continue
		}
		s := d.newSample(who.side, cell, draw.Puzzles, draw.answers, d.Settings.SampleTime)
		// A cell's resident memory comes from its first sample. It is not compared between builds.
		s.job.Resident = who.side.Run.Cells[cell] == nil && len(d.Sides) == 1
		s.unanswered = draw.failure()
		samples = append(samples, s)
	}
	if err := d.takeTurns(ctx, samples, idle); err != nil {
		return err
	}
	if err := d.findVariation(ctx, samples, idle); err != nil {
		return err
	}
	for _, s := range samples {
		news[s.side] = append(news[s.side], s.result(&draw.Draw, round))
	}
	for _, side := range d.Sides {
		if err := side.add(news[side]); err != nil {
			return err
		}
	}
	return nil
}

// newSample returns a sample of about that length in all. The solver must have been screened.
func (d *Driver) newSample(side *Side, cell workload.Cell, puzzles []jug.Puzzle, answers oracle.Answers, length time.Duration) *sample {
	who := sideSolver{side, cell.Solver}
	s := &sample{sideSolver: who, task: cell.Task, verdict: d.verdicts[who], start: d.start}
	s.job = worker.Job{
		Solver: cell.Solver, Program: d.Program(cell.Solver), Puzzles: puzzles, Answers: answers, Output: cell.Output,
		Memory: d.Settings.MemoryLimit, SolverMemory: d.SolverMemory, TimeLimit: d.Settings.TimeLimit,
		WarmUp: s.verdict.WarmUp, SetUpLimit: d.setUpLimit,
	}
	if length > 0 {
		s.job.Share = max(1, length/time.Duration(max(1, len(puzzles))))
	}
	return s
}

// refusal returns the failure of a cell that need not be tried, or nil.
func (d *Driver) refusal(who sideSolver, cell workload.Cell) *record.CellResult {
	if f := d.screenFailure(who); f != nil {
		return &record.CellResult{Cell: cell, Process: d.Program(cell.Solver) != nil, Status: f.Status, Detail: f.Detail}
	}
	if who.side.Run.Cells[cell] != nil {
		return nil
	}
	return who.side.Run.Skipped(cell)
}

// add writes a group's round all at once, so that a kill seldom splits it.
func (s *Side) add(news []record.CellResult) error {
	var lines strings.Builder
	for _, c := range news {
		known := s.Run.Cells[c.Cell]
		if known == nil || c.Status != record.OK || c.Promise != known.Promise || c.Varies && !known.Varies {
			lines.WriteString(c.Line())
		}
		for _, taken := range c.Samples {
			if s.Run.Draws[taken.Draw.DrawKey] == nil {
				s.Run.Draws[taken.Draw.DrawKey] = taken.Draw
				lines.WriteString(taken.Draw.Line())
			}
		}
		lines.WriteString(c.SampleLines(s.Run.Machine.Procs))
		s.Run.Add(c)
	}
	_, err := io.WriteString(s.Record, lines.String())
	return err
}
