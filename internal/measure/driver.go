// Package measure is the one driver of rounds. A command gives it a [Policy],
// which says which cells are due, and it takes their samples.
//
// A shared machine changes speed from one moment to the next. Solvers that are
// timed one after the other meet different machines; solvers that alternate
// within the millisecond meet the same one. So the cells of a group take turns.
// Each has a worker process to itself, of which only one is at work at any time.
package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// A Group is the cells that take turns, such as a task's solvers.
type Group []workload.Cell

// A Policy returns the groups of the next round, or none if there is no more to do.
type Policy func() []Group

// A Side is a build of the command, and the run that its samples go to.
type Side struct {
	// Build is the executable, or "" for this one.
	Build string
	// Solvers names those that it has. With nil it has all.
	Solvers []string
	Run     *record.Run
	// Record, if set, gets the lines of bench.txt as the samples are taken.
	Record io.Writer
}

// Progress says how far a round has come.
type Progress struct{ Round, Done, Groups int }

// A Driver measures cells on one side, or on several in turns.
type Driver struct {
	Settings record.Settings
	Sides    []*Side
	// Solvers, where they are known, spare a process for a cell that they do not handle.
	Solvers catalog.Solvers
	// SolverMemory, if set, is the limit that a solver is given. That of the
	// settings still bounds its process and the buffer for its plan.
	SolverMemory int64
	// Progress, if set, is called before each group takes its turns.
	Progress func(Progress)
	// Note, if set, is told what the user should know of a program.
	Note func(string)

	oracle   *oracle.Oracle
	sets     map[workload.Set]answeredSet
	checked  map[sideCell]*checkedPass  // of the light cells
	screened map[string]*worker.Failure // each program's failure on the edge cases, or nil
	random   *rand.Rand
	rounds   int
	// start stands in for starting a process, in tests.
	start func(ctx context.Context, build string) (worker.Worker, error)
}

// An answeredSet has its reference answers, or the limit that prevented them.
type answeredSet struct {
	puzzles []jug.Puzzle
	answers oracle.Answers
	err     error
}

type sideCell struct {
	side *Side
	workload.Cell
}

// leastAnswerTime is what each way to a reference answer gets under a short time
// limit, so that a solver which passes that limit can be seen to.
const leastAnswerTime = time.Second

// NewDriver returns a driver that has no sets yet.
func NewDriver(s record.Settings, solvers catalog.Solvers, sides ...*Side) *Driver {
	return &Driver{
		Settings: s, Solvers: solvers, Sides: sides,
		oracle: oracle.New(max(s.TimeLimit, leastAnswerTime), algorithms.Limits{Memory: s.MemoryLimit}),
		sets:   map[workload.Set]answeredSet{}, checked: map[sideCell]*checkedPass{}, screened: map[string]*worker.Failure{},
		random: rand.New(rand.NewPCG(s.Seed, 0)), start: worker.Start,
	}
}

// Oracle returns the source of the reference answers.
func (d *Driver) Oracle() *oracle.Oracle { return d.oracle }

// Add finds the reference answers of a set, which must come before its cells are
// due. If a limit or the context prevents that, its cells are unchecked.
func (d *Driver) Add(ctx context.Context, set workload.Set, puzzles []jug.Puzzle) error {
	answers, err := d.oracle.Find(ctx, puzzles)
	d.sets[set] = answeredSet{puzzles, answers, err}
	if err := ctx.Err(); err != nil {
		return err
	}
	w := record.NewWorkload(set, puzzles, answers.Fewest)
	for _, side := range d.Sides {
		known, ok := side.Run.Workloads[set]
		if ok && known.Digest != w.Digest {
			return fmt.Errorf("the puzzles of %v are not those that the run began with", set)
		}
		if ok {
			continue
		}
		side.Run.Workloads[set] = w
		if err := side.write(w.Line()); err != nil {
			return err
		}
	}
	return nil
}

// Rounds takes round after round, until the policy has none. An error is the
// context's or the suite's own, and says nothing of any solver.
func (d *Driver) Rounds(ctx context.Context, due Policy) error {
	for groups := due(); len(groups) > 0; groups = due() {
		d.rounds++
		if err := d.round(ctx, groups); err != nil {
			return err
		}
	}
	return nil
}

func (d *Driver) round(ctx context.Context, groups []Group) error {
	groups = slices.Clone(groups)
	shuffle(d.random, groups)
	if d.rounds == 1 { // A limit must be met before the sizes that it rules out.
		slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(a[0].Size, b[0].Size) })
	}
	idle := idleWorkers{}
	defer idle.close()
	for i, g := range groups {
		if d.Progress != nil {
			d.Progress(Progress{d.rounds, i, len(groups)})
		}
		if err := d.take(ctx, g, idle); err != nil {
			return err
		}
	}
	return nil
}

func shuffle[T any](random *rand.Rand, items []T) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// take gives each cell of a group a sample or a failure, on each side that has it.
func (d *Driver) take(ctx context.Context, g Group, idle idleWorkers) error {
	news := map[*Side][]record.CellResult{}
	var targets []target
	for _, cell := range g {
		for _, side := range d.Sides {
			if side.Solvers != nil && !slices.Contains(side.Solvers, cell.Solver) {
				continue
			}
			refusal, err := d.refusal(ctx, side, cell)
			switch {
			case err != nil:
				return err
			case refusal != nil:
				news[side] = append(news[side], *refusal)
			default:
				targets = append(targets, d.target(side, cell, idle))
			}
		}
	}
	shuffle(d.random, targets)
	samplers, err := takeTurns(ctx, targets)
	if err != nil {
		return err
	}
	for _, s := range samplers {
		news[s.side] = append(news[s.side], s.result())
		if s.failure == nil && s.pass.light() {
			d.checked[s.sideCell] = s.pass
		}
	}
	for _, side := range d.Sides {
		if err := side.add(news[side]); err != nil {
			return err
		}
	}
	return nil
}

// refusal returns the failure of a cell that need not or cannot be tried, or nil.
func (d *Driver) refusal(ctx context.Context, side *Side, cell workload.Cell) (*record.CellResult, error) {
	set, program := d.sets[cell.Set], d.Program(cell.Solver)
	refuse := func(status record.Status, detail record.Detail) (*record.CellResult, error) {
		return &record.CellResult{Cell: cell, Process: program != nil, Status: status, Detail: detail}, nil
	}
	if side.Run.Cells[cell] != nil && set.err == nil {
		return nil, nil
	}
	if solver := d.Solvers.Find(cell.Solver); solver != nil && program == nil {
		if err := trial.Supported(solver, set.puzzles); err != nil {
			return refuse(record.Unsupported, record.DetailOf(err))
		}
	}
	if set.err != nil {
		detail := record.DetailOf(set.err)
		detail.Cause += ", in finding the answer to check against; the solver was not run"
		if errors.Is(set.err, oracle.ErrConflict) { // Some solver of ours is wrong, and the run must fail.
			return refuse(record.Wrong, detail)
		}
		return refuse(record.Unchecked, detail)
	}
	if smaller := firstAtLimit(side.Run, cell); smaller != nil {
		return new(smaller.Skip(cell)), nil
	}
	failure, err := d.screen(ctx, cell.Solver)
	if failure == nil {
		return nil, err
	}
	return refuse(failure.Status, failure.Detail)
}

// firstAtLimit returns the smallest of a cell's smaller sizes that has reached a
// limit, or nil. A user's puzzles are always tried, since larger ones may be easier.
func firstAtLimit(run *record.Run, cell workload.Cell) (first *record.CellResult) {
	if cell.Kind == workload.Cases {
		return nil
	}
	for set := range run.Workloads {
		smaller := cell
		smaller.Size = set.Size
		if c := run.Cells[smaller]; c != nil && c.Size < cell.Size && c.Status.AtLimit() && (first == nil || c.Size < first.Size) {
			first = c
		}
	}
	return first
}

// target returns a cell's next sample. That repeats an earlier checked pass only
// if it can on every side, so that all are measured alike.
func (d *Driver) target(side *Side, cell workload.Cell, idle idleWorkers) target {
	set := d.sets[cell.Set]
	t := d.targetOn(side, cell, set.puzzles, set.answers)
	unchecked := func(s *Side) bool { return d.checked[sideCell{s, cell}] == nil }
	if !slices.ContainsFunc(d.Sides, unchecked) {
		t.earlier, t.idle, t.skew = d.checked[t.sideCell], idle, d.random.Float64()
	}
	return t
}

func (d *Driver) targetOn(side *Side, cell workload.Cell, puzzles []jug.Puzzle, answers oracle.Answers) target {
	return target{
		sideCell: sideCell{side, cell}, length: d.Settings.SampleTime, start: d.start,
		job: worker.Job{
			Solver: cell.Solver, Program: d.Program(cell.Solver), Puzzles: puzzles, Answers: answers,
			Output: cell.Output, Memory: d.Settings.MemoryLimit, SolverMemory: d.SolverMemory, TimeLimit: d.Settings.TimeLimit,
		},
	}
}

// add writes a group's round all at once, so that a kill seldom splits it.
func (s *Side) add(news []record.CellResult) error {
	var lines strings.Builder
	for _, c := range news {
		if s.Run.Cells[c.Cell] == nil || c.Status != record.OK {
			lines.WriteString(c.Line())
		}
		lines.WriteString(c.SampleLines(s.Run.Machine.Procs))
		s.Run.Add(c)
	}
	return s.write(lines.String())
}

func (s *Side) write(lines string) (err error) {
	if s.Record != nil {
		_, err = io.WriteString(s.Record, lines)
	}
	return err
}
