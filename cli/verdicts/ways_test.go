package verdicts

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
)

// A subject is a kind of solver under test. It is always measured beside bfs.
type subject struct {
	*testing.T
	name string
	kind
}

var cellFlags = strings.Fields(fmt.Sprintf("--size %d --output count --solver mine,bfs --time-limit 3s", askedSize))

// hung is far more than any command here takes.
const hung = time.Minute

// execute runs the test's executable, and returns its output and its exit code.
func (s subject) execute(args ...string) ([]byte, int) {
	s.Helper()
	ctx, cancel := context.WithTimeout(s.Context(), hung)
	defer cancel()
	cmd := exec.CommandContext(ctx, os.Args[0], args...)
	cmd.Env = append(os.Environ(), kindVariable+"="+s.name)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if cmd.ProcessState == nil {
		s.Fatal(err)
	}
	s.Logf("%v:\n%s%s", args, out, &stderr)
	return out, cmd.ProcessState.ExitCode()
}

func (s subject) wantCode(got int, want ...int) {
	s.Helper()
	if !slices.Contains(want, got) {
		s.Errorf("got the exit code %d, want one of %v", got, want)
	}
}

// wantRecord holds a record to the table.
func (s subject) wantRecord(run *record.Run, err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
	comparison := analysis.New(run).Comparisons[0]
	mine, other := comparison.Cell("mine"), comparison.Cell("bfs")
	if mine == nil || other == nil || !other.OK() {
		s.Fatalf("both solvers must be measured, but the cells are %v", comparison.Cells)
	}
	if mine.Status != s.status || !strings.Contains(mine.Detail.Cause, s.cause) {
		s.Fatalf("got %s (%v), want %s (%s)", mine.Status, mine.Detail, s.status, s.cause)
	}
	if s.status != record.OK {
		if mine.Detail.Puzzle == "" && s.status != record.Cached {
			s.Errorf("no puzzle is named in %q", mine.Detail)
		}
		if comparison.Chosen != "bfs" || comparison.RunnerUp() != nil {
			s.Errorf("got the ranking %+v", comparison.Ranking)
		}
		return
	}
	s.wantFigures(mine.Time.Value, mine.Bytes)
	if unconfirmed := mine.Check == record.Properties; unconfirmed != s.unconfirmed {
		s.Errorf("got the check %q", mine.Check)
	}
}

func (s subject) wantFigures(ns, bytes float64) {
	s.Helper()
	if !(ns > 0) || s.mostTime > 0 && ns > float64(s.mostTime) || bytes < s.leastBytes {
		s.Errorf("got %v ns and %v bytes", ns, bytes)
	}
}

func byRun(s subject) {
	dir := filepath.Join(s.TempDir(), "run")
	_, code := s.execute(slices.Concat([]string{"run", "--puzzle", "boj14867", "--rounds", "2", "--out", dir}, cellFlags)...)
	if s.status == record.Wrong {
		s.wantCode(code, 1)
	} else {
		s.wantCode(code, 0)
	}
	s.wantRecord(record.Open(dir))
}

// byDiff compares the build with itself. It leaves time out, since a test may meet a busy machine.
func byDiff(s subject) {
	dir := filepath.Join(s.TempDir(), "kept")
	_, code := s.execute(slices.Concat([]string{"diff", "--live", os.Args[0], os.Args[0], "--puzzle", "boj14867", "--exact", "--rounds", "3", "--out", dir}, cellFlags)...)
	switch {
	case s.status.Bars():
		s.wantCode(code, 1)
	case s.status.AtLimit(): // A solver that was asked for must be timed.
		s.wantCode(code, 2)
	default:
		s.wantCode(code, 0)
	}
	s.wantRecord(record.Open(filepath.Join(dir, "new")))
}

func byBench(s subject) {
	pattern := fmt.Sprintf("Solve/boj14867/typical/size=%d$/count", askedSize)
	out, code := s.execute("-test.run=^$", "-test.benchtime=1x", "-test.bench="+pattern)
	if s.status.Bars() {
		s.wantCode(code, 1)
	} else {
		s.wantCode(code, 0)
	}
	s.wantRecord(record.Read(bytes.NewReader(out), "the output"))
}

type advice struct {
	Solver     string
	RunnerUp   string `json:"runner_up"`
	Rejected   map[string]string
	Candidates []struct {
		Solver string
		Ns     float64 `json:"time_ns"`
		Bytes  float64 `json:"max_bytes"`
	}
}

func (s subject) advice(flags ...string) (a advice) {
	s.Helper()
	family := "boj14867"
	if s.unconfirmed { // The plans are not the shortest, and this judge takes any.
		family = "uva571"
	}
	out, code := s.execute(slices.Concat([]string{"recommend", "--json", "--puzzle", family}, cellFlags, flags)...)
	s.wantCode(code, 0)
	if err := json.Unmarshal(out, &a); err != nil {
		s.Fatal(err)
	}
	return a
}

func byRecommend(s subject) {
	a := s.advice()
	if s.status != record.OK {
		if a.Solver != "bfs" || a.RunnerUp != "" || !strings.Contains(a.Rejected["mine"], s.cause) {
			s.Errorf("got %+v", a)
		}
		return
	}
	if a.Solver != "mine" && a.RunnerUp != "mine" {
		s.Fatalf("got %+v", a)
	}
	for _, c := range a.Candidates {
		if c.Solver == "mine" {
			s.wantFigures(c.Ns, c.Bytes)
		}
	}
	if s.leastBytes > 0 {
		if a := s.advice("--max-memory", "64KiB"); a.Solver != "bfs" || a.Rejected["mine"] == "" {
			s.Errorf("within 64 KiB, got %+v", a)
		}
	}
}
