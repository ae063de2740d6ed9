package worker_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/clock"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// A hoarder is euclid, but allocates for the jug of one size.
type hoarder struct {
	euclid.Solver
	kept *[]byte
}

const oddSize, hoard = 777, 1 << 20

func (h hoarder) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	if p.Size() == oddSize {
		*h.kept = make([]byte, hoard)
	}
	return h.Solver.Count(ctx, p, l)
}

// checkMany checks 2000 puzzles of one move, under an answer for the odd one.
func checkMany(t *testing.T, oddAnswer int64) (solved int, last worker.Reply) {
	job := worker.Job{Solver: "euclid", Output: workload.Count, TimeLimit: time.Minute}
	for size := range int64(2000) {
		job.Puzzles = append(job.Puzzles, jug.Must(jug.Spec{Jugs: []int64{1, size + 1}, Goal: jug.Amount(1)}))
		job.Answers.Fewest = append(job.Answers.Fewest, 1)
	}
	job.Answers.Fewest[oddSize-1] = oddAnswer
	s := worker.Session{Solvers: catalog.Solvers{hoarder{kept: new([]byte)}}, Clock: clock.Now}
	last = s.Ask(t.Context(), worker.Request{Step: worker.Begin, Job: &job})
	for last.Facts == nil && last.Problem() == "" {
		last = s.Ask(t.Context(), worker.Request{Step: worker.Check, Length: time.Microsecond})
		solved += len(last.Solved)
	}
	return solved, last
}

func TestSkimmingMissesNoAllocationAndNoWrongAnswer(t *testing.T) {
	if solved, r := checkMany(t, 1); solved != 2000 || r.Facts == nil || r.Facts.MaxBytes < hoard || len(r.Facts.Counts) != 2000 {
		t.Errorf("got %d puzzles, and %q", solved, r.Problem())
	}
	if _, r := checkMany(t, 2); r.Failure == nil || r.Failure.Status != record.Wrong || !strings.Contains(r.Failure.Detail.Puzzle, "777") {
		t.Errorf("got %q", r.Problem())
	}
}
