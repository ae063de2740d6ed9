package bench

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// runCell measures a cell as a benchmark below b, unless it has a status
// already, and prints how it ended.
//
// Under -count or -cpu, package testing calls the body again, even after a
// failure, and with a B that has no parent to fail. So the first status other
// than ok is final, and it is b that is failed.
func (r *run) runCell(b *testing.B, cell record.CellResult, t *trial.Trial) {
	if skipped := r.Skipped(cell.Cell); skipped != nil {
		cell = *skipped
	}
	chosen := false // by the -bench pattern
	timed := false  // in an earlier repeat
	useFirstCPU()
	passed := b.Run(strings.TrimPrefix(cell.Name(), cell.Set.Name()+"/"), func(b *testing.B) {
		chosen = true
		r.describe(t.Solver)
		if cell.Status == "" || cell.Status == record.OK {
			cell = repeat(b, cell.Cell, t)
		}
		switch {
		case cell.Status == record.OK:
			timed = true
		case cell.Status.Bars():
			b.Fatal(cell.Detail)
		case timed: // A later repeat that is skipped prints a time of NaN.
			b.Fatalf("%s; this ends the cell, and does not fail the run", cell.Detail)
		default:
			b.Skip(cell.Detail)
		}
	})
	if !chosen {
		return
	}
	fmt.Print(cell.Line())
	if passed && cell.Status.Bars() {
		b.Errorf("%v failed in a later repeat: %s", cell.Cell, cell.Detail)
	}
	r.Add(cell)
}

// describe prints what a solver says of itself, before its first cell.
func (r *run) describe(s algorithms.Solver) {
	if _, described := r.Described[s.Name()]; !described {
		r.Described[s.Name()] = catalog.Describe(s)
		fmt.Print(record.SolverLine(s.Name(), catalog.Describe(s)))
	}
}

// useFirstCPU sets GOMAXPROCS to the first value of -cpu. Package testing labels
// a benchmark's first sample with that, but sets it only after the sample is taken.
func useFirstCPU() {
	for value := range strings.SplitSeq(testFlag("cpu"), ",") {
		if n, err := strconv.Atoi(strings.TrimSpace(value)); err == nil {
			runtime.GOMAXPROCS(n)
			return
		}
	}
}

// shownPrinting is how many bytes of a solver's printing are logged for a repeat.
const shownPrinting = 1 << 10

// holdPrinting keeps what a solver prints out of the line of its result, which
// package testing has already begun. Releasing it logs its start.
func holdPrinting(b *testing.B) (release func()) {
	held, err := os.CreateTemp(b.TempDir(), "")
	if err != nil {
		b.Fatal(err)
	}
	stdout, stderr, logged := os.Stdout, os.Stderr, log.Writer()
	os.Stdout, os.Stderr = held, held
	if logged == stderr {
		log.SetOutput(held)
	}
	return func() {
		os.Stdout, os.Stderr = stdout, stderr
		log.SetOutput(logged)
		start := make([]byte, shownPrinting)
		if n, _ := held.ReadAt(start, 0); n > 0 { // It is short of the buffer, or fills it.
			b.Logf("the solver printed, and that was timed too: %q", start[:n])
		}
		_ = held.Close() // It is thrown away.
	}
}

// repeat measures a cell once.
func repeat(b *testing.B, key workload.Cell, t *trial.Trial) record.CellResult {
	defer holdPrinting(b)()
	c := record.CellResult{Cell: key, Status: record.OK, Promise: record.PromiseOf(t.Solver, t.Puzzles)}
	rows, err := check(t)
	if err == nil {
		var means record.Sample
		means, c.Check, c.Answers = trial.Summary(rows)
		err = measure(b, t, &means)
	}
	if err != nil {
		return record.CellResult{Cell: key, Status: trial.Status(err), Detail: record.DetailOf(err)}
	}
	return c
}

// check solves each puzzle once, under the time limit, and checks the answer.
func check(t *trial.Trial) (rows []trial.Row, err error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	timer := time.AfterFunc(t.TimeLimit, cancel)
	defer timer.Stop()
	t.Guard = func(limit time.Duration, _ int) { timer.Reset(limit) }

	if err = trial.Supported(t.Solver, t.Puzzles); err == nil {
		err = t.CheckCaching(ctx)
	}
	rows = make([]trial.Row, len(t.Puzzles))
	for i := 0; i < len(rows) && err == nil; i++ {
		rows[i], err = t.Check(ctx, i)
	}
	return rows, err
}

// measure times whole passes over the set, and reports means for one puzzle.
func measure(b *testing.B, t *trial.Trial, checked *record.Sample) (err error) {
	ctx := context.Background()
	b.ReportAllocs()
	used := trial.Allocated(func() {
		for b.Loop() {
			for i := range t.Puzzles {
				if err = t.Repeat(ctx, i, 1); err != nil {
					return
				}
			}
		}
	})
	if err != nil {
		return err
	}
	// What the runtime allocates for itself can only add to a figure, so the less of two is nearer.
	calls := float64(b.N * len(t.Puzzles))
	b.ReportMetric(float64(b.Elapsed())/calls, "ns/op")
	b.ReportMetric(min(checked.Bytes, math.Floor(used.Bytes/calls)), "B/op")
	b.ReportMetric(min(checked.Allocs, math.Floor(100*used.Allocs/calls)/100), "allocs/op")
	b.ReportMetric(checked.Moves, "moves/op")
	b.ReportMetric(checked.States, "states/op")
	return nil
}
