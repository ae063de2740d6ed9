package stress

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// allowed is each judge's statement, written plainly.
var allowed = map[judge.Format]func(size, x, y, z int64) bool{
	judge.HDU1495:  func(s, n, y, z int64) bool { return 0 < n && n < s && y == 0 && z == 0 },
	judge.BOJ14867: func(b, a, c, d int64) bool { return 0 < a && a < b && c <= a && d <= b },
	judge.Pour1: func(b, a, c, swapped int64) bool {
		return 0 < a && a <= b && 0 < c && c <= 2*b && (swapped == 0 || swapped == 1 && a < b)
	},
	judge.POJ3414: func(b, a, c, swapped int64) bool {
		return 0 < a && a <= b && 0 < c && c <= b && (swapped == 0 || swapped == 1 && a < b)
	},
	judge.UVa571: func(b, a, n, z int64) bool { return 0 < a && a <= b && gcd(a, b) == 1 && 0 < n && n <= b && z == 0 },
	judge.Comoara2: func(c, a, m, z int64) bool {
		return 0 < a && a < c-a && 0 <= m && m <= c && m%gcd(a, c) == 0 && z == 0
	},
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func TestInputsAreTheJudgesOwn(t *testing.T) {
	for _, format := range workload.Formats() {
		allows := allowed[format]
		var want []input
		for i := range int64(20_000) {
			if in := (input{i / 2000, i / 200 % 10, i / 10 % 20, i % 10}); allows(in[0], in[1], in[2], in[3]) {
				want = append(want, in)
			}
		}
		f, r := workload.Judged(format), rand.New(rand.NewPCG(1, 2))
		if got := slices.Collect(f.Problem.InOrder(9)); !slices.Equal(got, want) {
			t.Errorf("%s: got %d inputs in order, want %d", format, len(got), len(want))
		}
		for range 200 {
			first := f.RandomInput(r, 100)
			for _, in := range append(smaller(f, r, first), first) {
				if !allows(in[0], in[1], in[2], in[3]) || in.Compare(first) > 0 || in[0] > 100 {
					t.Fatalf("%s: got %v from %v", format, in, first)
				}
			}
		}
	}
}

// A mock is a worker whose program has the status that the function gives.
type mock func(puzzles []jug.Puzzle) record.Status

func (mock) Close() {}

func (m mock) Ask(_ context.Context, r worker.Request) worker.Reply {
	return worker.Reply{Outcome: program.Outcome{Status: m(r.Job.Puzzles)}}
}

func (m mock) search(t *testing.T, format judge.Format, size int64, d time.Duration) Result {
	t.Helper()
	r, err := Search(t.Context(), &program.Program{Format: format}, Options{Size: size, Duration: d, Note: func(string) {}, Worker: m})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestOnlySizesBelowAFailureAreSaidToPass(t *testing.T) {
	bad, _ := judge.BOJ14867.Puzzle(3, 4, 1, 1)
	r := mock(func(puzzles []jug.Puzzle) record.Status {
		if slices.Contains(puzzles, bad) {
			return record.Wrong
		}
		return record.OK
	}).search(t, judge.BOJ14867, 50, time.Minute)
	if !slices.Equal(r.Failing, []jug.Puzzle{bad}) || !r.Smallest || r.Complete != 3 {
		t.Errorf("got %+v", r)
	}
}

func TestEvenTheShortestSearchTriesTheFullSize(t *testing.T) {
	for _, format := range workload.Formats() {
		size := workload.Judged(format).Problem.Size
		r := mock(func([]jug.Puzzle) record.Status { return record.OK }).search(t, format, size, 0)
		if r.Largest != size || r.Runs > 3 {
			t.Errorf("%s: %d runs went up to size %d of %d", format, r.Runs, r.Largest, size)
		}
	}
}

func TestMemoryThatAddsUpIsNotCalledState(t *testing.T) {
	for status, want := range map[record.Status]Cause{record.Memory: MemoryAddsUp, record.Wrong: StateIsLeftOver} {
		r := mock(func(puzzles []jug.Puzzle) record.Status {
			if len(puzzles) > 3 {
				return status
			}
			return record.OK
		}).search(t, judge.Pour1, 10, time.Minute)
		if len(r.Failing) != 4 || r.Together != want {
			t.Errorf("%s: got %d puzzles, and the cause %q", status, len(r.Failing), r.Together)
		}
	}
}
