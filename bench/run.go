package bench

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/screen"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

// A run prints one record, and keeps all of it but the samples.
type run struct {
	*record.Run
	b       *testing.B
	solvers catalog.Solvers
	// verdicts has what the check before timing found of each solver.
	verdicts map[string]screen.Verdict
	// stuck names the solvers with a call that has not returned. They get no more calls.
	stuck map[string]bool
}

// A chosenSet is a set with those of its cells that the -bench pattern chooses.
type chosenSet struct {
	workload.PuzzleSet
	cells []workload.Cell
}

func newRun(b *testing.B, settings record.Settings, solvers catalog.Solvers) *run {
	b.Helper()
	if len(solvers) == 0 {
		b.Fatal("there is no solver to measure")
	}
	settings.Solvers = solvers.Names()
	for i, name := range settings.Solvers {
		if err := workload.CheckName(name); err != nil {
			b.Fatalf("a solver: %v", err)
		}
		if slices.Index(settings.Solvers, name) < i {
			b.Fatalf("two solvers are named %q", name)
		}
	}
	settings.TimeLimit, settings.MemoryLimit = trial.DefaultTimeLimit, algorithms.DefaultMemory
	useFirstCPU()
	return &run{
		Run: record.NewRun(record.NewHeader(settings), record.Machine{}),
		b:   b, solvers: solvers, verdicts: map[string]screen.Verdict{}, stuck: map[string]bool{},
	}
}

func (r *run) limits() algorithms.Limits { return algorithms.Limits{Memory: r.Settings.MemoryLimit} }

func (r *run) measureSeeded(sets []workload.Set) {
	r.measure(sets, func(set workload.Set) ([]jug.Puzzle, error) { return set.Puzzles(r.Settings.Seed) })
}

// measure checks the chosen solvers, and then times the chosen cells of some sets.
// The sets of one family and shape must come together.
func (r *run) measure(sets []workload.Set, puzzlesOf func(workload.Set) ([]jug.Puzzle, error)) {
	chosen := r.choose(sets)
	if chosen == nil {
		return
	}
	for i := range chosen {
		var err error
		if chosen[i].Puzzles, err = puzzlesOf(chosen[i].Set); err != nil {
			r.b.Fatal(err)
		}
	}
	fmt.Print(r.Lines())
	r.screenAll(chosen)
	for len(chosen) > 0 {
		n := 1
		for n < len(chosen) && differOnlyInSize(chosen[0].Set, chosen[n].Set) {
			n++
		}
		r.measureFamily(chosen[:n])
		chosen = chosen[n:]
	}
}

func differOnlyInSize(a, b workload.Set) bool {
	a.Size = b.Size
	return a == b
}

// choose returns the sets that have a cell to measure. If there is none, it prints a hint.
func (r *run) choose(sets []workload.Set) (chosen []chosenSet) {
	wanted, skipped := parsePattern(testFlag("bench")), parsePattern(testFlag("skip"))
	var all []workload.Cell
	for _, set := range sets {
		s := chosenSet{PuzzleSet: workload.PuzzleSet{Set: set}}
		for _, cell := range r.cellsOf(set) {
			all = append(all, cell)
			if name := r.b.Name() + "/" + cell.Name(); wanted.chooses(name) && !skipped.chooses(name) {
				s.cells = append(s.cells, cell)
			}
		}
		if s.cells != nil {
			chosen = append(chosen, s)
		}
	}
	if chosen == nil {
		fmt.Print(hint(testFlag("bench"), r.b.Name(), all))
		// Package testing passes this over too. But it would time a benchmark that never called Run.
		r.b.Run(all[0].Name(), (*testing.B).SkipNow)
	}
	return chosen
}

func (r *run) cellsOf(set workload.Set) (cells []workload.Cell) {
	for _, task := range r.Settings.Tasks(set) {
		for _, s := range r.solvers {
			if r.Settings.GivesTo(set, s.Name(), catalog.Describe(s)) {
				cells = append(cells, workload.Cell{Task: task, Solver: s.Name()})
			}
		}
	}
	return cells
}

// measureFamily times the cells of sets that differ only in size. One line then says how they ended.
func (r *run) measureFamily(sets []chosenSet) {
	var workloads []record.Workload
	var ended []record.CellResult
	for _, set := range sets {
		ended = append(ended, r.measureSet(set)...)
		workloads = append(workloads, r.Workloads[set.Set])
	}
	fmt.Print(record.NewBatch(workloads, ended).Line())
}

// measureSet finds the answers of a set, and times each of its cells. It returns
// the cells that have no line of their own.
func (r *run) measureSet(set chosenSet) (unprinted []record.CellResult) {
	answers, unanswered := oracle.New(r.Settings.TimeLimit, r.limits()).Find(r.b.Context(), set.Puzzles)
	if errors.Is(unanswered, oracle.ErrConflict) {
		r.b.Fatal(unanswered)
	}
	r.Workloads[set.Set] = record.NewWorkload(set.Set, set.Puzzles, answers.Fewest)
	for _, cell := range set.cells {
		if untried := r.untried(cell, unanswered); untried != nil {
			r.Add(*untried)
			unprinted = append(unprinted, *untried)
			continue
		}
		result := r.measureCell(cell, &trial.Trial{
			Solver: r.solvers.Find(cell.Solver), Puzzles: set.Puzzles, Answers: answers, Output: cell.Output,
			Limits: r.limits(), TimeLimit: r.Settings.TimeLimit, Clock: clock.Now,
		})
		r.Add(result)
		if result.Status == record.OK || result.Status == record.Unsupported {
			unprinted = append(unprinted, result)
		} else { // This line takes back the cell's earlier samples, so it must not wait.
			fmt.Print(result.Line())
		}
	}
	return unprinted
}

// untried returns the result of a cell that must not or need not be timed, or nil.
// The error says why its set has no reference answers, if it has none.
func (r *run) untried(cell workload.Cell, unanswered error) *record.CellResult {
	verdict, skipped := r.verdicts[cell.Solver], r.Skipped(cell)
	switch {
	case verdict.Status != record.OK:
		return &record.CellResult{Cell: cell, Status: verdict.Status, Detail: verdict.Detail}
	case skipped != nil:
		return skipped
	case r.stuck[cell.Solver]:
		return &record.CellResult{Cell: cell, Status: record.Timeout, Detail: record.Detail{Cause: "skipped, since an earlier call has not returned"}}
	case unanswered != nil:
		detail := record.DetailOf(unanswered)
		detail.Cause = "not measured, for want of an answer to check against: " + detail.Cause
		return &record.CellResult{Cell: cell, Status: record.Unchecked, Detail: detail}
	}
	return nil
}
