package measure

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/measure/screen"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// screensAtOnce is how many solvers are checked side by side. Nothing is timed meanwhile.
const screensAtOnce = 2

// leastSetUpTime is what a solver gets for its first call under a shorter time limit.
const leastSetUpTime = time.Second

// Screen puts a solver or a program of the first side through the check before timing, on the
// sets that have been added. It returns the failure, or nil. Each is checked only once.
func (d *Driver) Screen(ctx context.Context, solver string) (*worker.Failure, error) {
	who := sideSolver{d.Sides[0], solver}
	if err := d.screenAll(ctx, []sideSolver{who}); err != nil {
		return nil, err
	}
	return d.screenFailure(who), nil
}

func (d *Driver) screenFailure(who sideSolver) *worker.Failure {
	if v := d.verdicts[who]; v.Status != record.OK {
		return &worker.Failure{Status: v.Status, Detail: v.Detail}
	}
	return nil
}

// screenAll gives a verdict to each solver or program that has none yet.
func (d *Driver) screenAll(ctx context.Context, all []sideSolver) error {
	var solvers []sideSolver
	for _, who := range lists.Distinct(all) {
		_, screened := d.verdicts[who]
		switch {
		case screened:
		case d.Program(who.solver) == nil:
			solvers = append(solvers, who)
		default:
			if err := d.screenProgram(ctx, who); err != nil {
				return err
			}
		}
	}
	if solvers == nil {
		return nil
	}
	return d.screenSolvers(ctx, solvers)
}

func (d *Driver) screenSolvers(ctx context.Context, solvers []sideSolver) (err error) {
	if d.checklist == nil {
		if d.checklist, err = screen.For(ctx, d.firstSets()); err != nil {
			return err
		}
	}
	verdicts, errs := make([]screen.Verdict, len(solvers)), make([]error, len(solvers))
	places := make(chan struct{}, screensAtOnce)
	var group sync.WaitGroup
	for i, who := range solvers {
		places <- struct{}{}
		group.Go(func() {
			verdicts[i], errs[i] = d.screenSolver(ctx, who)
			<-places
		})
	}
	group.Wait()
	if err := cmp.Or(ctx.Err(), errors.Join(errs...)); err != nil {
		return err
	}
	for i, who := range solvers {
		d.verdicts[who] = verdicts[i]
	}
	return nil
}

// screenSolver has a worker take the steps of the check, and replaces each worker that ends.
func (d *Driver) screenSolver(ctx context.Context, who sideSolver) (screen.Verdict, error) {
	var w worker.Worker
	stop := func() {
		if w != nil {
			w.Close()
		}
		w = nil
	}
	defer stop()
	return d.checklist.UpTo(d.largestFor(who)).Check(d.setUpLimit, func(step screen.Step, warmUp []jug.Puzzle) (_ screen.Outcome, err error) {
		job := worker.Job{Solver: who.solver, Memory: d.Settings.MemoryLimit}
		if w == nil {
			job.WarmUp, job.SetUpLimit = warmUp, d.setUpLimit
			if w, err = d.start(ctx, who.side.Build); err != nil {
				return screen.Outcome{}, err
			}
		}
		reply := w.Ask(ctx, worker.Request{Step: worker.Screen, Job: &job, Check: &step})
		if reply.Error != "" {
			return screen.Outcome{}, errors.New(reply.Error)
		}
		if f := reply.Failure; f != nil {
			stop()
			f.Detail.Puzzle = cmp.Or(f.Detail.Puzzle, onlyPuzzle(step.Puzzles))
			return screen.Outcome{Status: f.Status, Detail: f.Detail}, nil
		}
		return reply.Screened, nil
	})
}

// largestFor returns the largest size among the sets that a solver gets.
func (d *Driver) largestFor(who sideSolver) (largest int64) {
	run := who.side.Run
	for set := range d.first {
		if run.Settings.GivesTo(set, who.solver, run.Described[who.solver]) {
			largest = max(largest, set.Size)
		}
	}
	return largest
}

// onlyPuzzle names the puzzle that a worker died on, if it had only one. Otherwise it is "".
func onlyPuzzle(puzzles []jug.Puzzle) string {
	if len(puzzles) != 1 {
		return ""
	}
	return puzzles[0].String()
}

// screenProgram puts a program through its problem's edge cases.
func (d *Driver) screenProgram(ctx context.Context, who sideSolver) error {
	verdict := screen.Verdict{Status: record.OK}
	if who.solver == catalog.OwnProgram {
		d.verdicts[who] = verdict
		return nil
	}
	w, err := d.start(ctx, "")
	if err != nil {
		return err
	}
	defer w.Close()
	job := worker.Job{Program: d.Program(who.solver)}
	for _, set := range d.firstSets() { // A format that has no judge takes its edge cases from these.
		job.Puzzles = append(job.Puzzles, set.Puzzles...)
	}
	reply := w.Ask(ctx, worker.Request{Step: worker.Screen, Job: &job})
	if reply.Error != "" {
		return cmp.Or(ctx.Err(), errors.New(reply.Error))
	}
	if reply.Note != "" && d.Note != nil {
		d.Note(who.solver + ": " + reply.Note)
	}
	if f := reply.Failure; f != nil {
		verdict.Status, verdict.Detail = f.Status, f.Detail
	}
	d.verdicts[who] = verdict
	return nil
}

// firstSets returns each set with the puzzles of its first round.
func (d *Driver) firstSets() (sets []workload.PuzzleSet) {
	for _, set := range slices.SortedFunc(maps.Keys(d.first), workload.CompareSets) {
		sets = append(sets, workload.PuzzleSet{Set: set, Puzzles: d.first[set]})
	}
	return sets
}
