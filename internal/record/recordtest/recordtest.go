// Package recordtest makes up measurements for tests.
package recordtest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// Task returns a count of typical boj14867 puzzles.
func Task(size int64) workload.Task {
	return workload.Task{Set: workload.Set{Kind: workload.BOJ14867, Shape: workload.Typical, Size: size}, Output: workload.Count}
}

// Cell returns six samples within 3% of a time, whose worst puzzle takes twice
// the mean time and bytes. Each change is then made to every sample.
func Cell(solver string, size int64, ns, bytes float64, changes ...func(*record.Sample)) record.CellResult {
	c := record.CellResult{Cell: workload.Cell{Task: Task(size), Solver: solver}, Status: record.OK, Check: record.Matched}
	for _, jitter := range []float64{0.97, 1.02, 0.99, 1.03, 0.98, 1.01} {
		s := record.Sample{
			Iterations: 1, Ns: ns * jitter, MaxNs: 2 * ns * jitter, Bytes: bytes, MaxBytes: 2 * bytes,
			Moves: float64(size), States: float64(size), Resident: 1 << 20, Probe: 1000, StartupNs: math.NaN(),
		}
		for _, change := range changes {
			change(&s)
		}
		c.Samples = append(c.Samples, s)
	}
	return c
}

// WithRows gives each sample of a cell a row for each of some times, scaled so that
// their mean is the sample's. Row i, from 1, is said to take 2i moves.
func WithRows(c record.CellResult, times ...float64) record.CellResult {
	c.Samples = slices.Clone(c.Samples)
	for i := range c.Samples {
		s := &c.Samples[i]
		s.Round, s.Iterations, s.MaxNs = i+1, len(times), math.NaN()
		s.Draw, s.Each = &record.Draw{DrawKey: record.KeyOf(c.Set, s.Round)}, record.Columns{}
		for j, ns := range times {
			amount := int64(j + 2)
			s.Draw.Puzzles = append(s.Draw.Puzzles, jug.Must(jug.Spec{Jugs: []int64{1, c.Size + 4*amount}, Goal: jug.Amount(amount)}))
			s.Draw.Fewest = append(s.Draw.Fewest, 2*int64(j+1))
			s.Each.Ns = append(s.Each.Ns, ns*s.Ns/stat.Mean(times, nil))
		}
		s.Moves = record.MeanMoves(s.Draw.Fewest)
	}
	return c
}

// Failed returns a cell with no time.
func Failed(solver string, size int64, status record.Status) record.CellResult {
	return record.CellResult{Cell: workload.Cell{Task: Task(size), Solver: solver}, Status: status, Detail: record.Detail{Cause: "made up"}}
}

// Run returns a run of the cells.
func Run(cells ...record.CellResult) *record.Run {
	run := record.NewRun(record.Header{}, record.Machine{OS: "linux", Arch: "amd64", CPU: "made up", Procs: 2})
	for _, c := range cells {
		run.Add(c)
		run.Workloads[c.Set] = record.Workload{Set: c.Set, Puzzles: 4, Digest: "made up", Fewest: float64(c.Size)}
	}
	return run
}
