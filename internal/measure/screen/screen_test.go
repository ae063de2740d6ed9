package screen

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/jug"
)

func listFor(t *testing.T, size int64) *List {
	t.Helper()
	sets, err := workload.DrawAll([]workload.Set{{Kind: workload.BOJ14867, Shape: workload.Typical, Size: size}}, 1)
	if err != nil {
		t.Fatal(err)
	}
	l, err := For(t.Context(), sets)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// checkWith screens a made-up solver that handles every puzzle, and whose other steps end as status says.
func checkWith(t *testing.T, l *List, status func(Step) record.Status) Verdict {
	t.Helper()
	v, err := l.Check(time.Second, func(s Step, _ []jug.Puzzle) (Outcome, error) {
		if s.Kind == supports {
			return Outcome{Status: record.OK, Handled: slices.Repeat([]bool{true}, len(s.Puzzles))}, nil
		}
		return Outcome{Status: status(s)}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestALimitEndsItsLadderAndNoOther(t *testing.T) {
	var answered []int64
	v := checkWith(t, listFor(t, 10_000), func(s Step) record.Status {
		size := s.Puzzles[0].Size()
		if s.Kind != answer || size < 500 {
			return record.OK
		}
		answered = append(answered, size)
		if s.Fewest == naive.NoPlan {
			return record.Timeout
		}
		return record.OK
	})
	// One puzzle with no plan is tried, of size 1000, and then the long plans of both sizes.
	if len(answered) != 3 || answered[2] < 9000 || v.Status != record.OK || v.Detail.Cause != "" || len(v.WarmUp) != 1 {
		t.Errorf("got %+v, after the sizes %v", v, answered)
	}
}

func TestAnEdgeCaseWithNoAnswerIsCountedUnlessItWasOneStall(t *testing.T) {
	for stalls, want := range map[int]string{1: "", 2: "no answer to 1 small edge case, such as {"} {
		left := stalls
		v := checkWith(t, listFor(t, 10), func(s Step) record.Status {
			if s.Kind == answer && left > 0 {
				left--
				return record.Timeout
			}
			return record.OK
		})
		if v.Status != record.OK || !strings.Contains(v.Detail.Cause, want) || (want == "") != (v.Detail.Cause == "") {
			t.Errorf("with %d stalls: got %+v", stalls, v)
		}
	}
}

func TestASmallPuzzleOfALadderWithNoAnswerIsCounted(t *testing.T) {
	for _, open := range []record.Status{record.Timeout, record.Memory, record.Unsupported} {
		v := checkWith(t, listFor(t, 1000), func(s Step) record.Status {
			if s.Kind == answer && s.Fewest == naive.NoPlan && s.Puzzles[0].Size() >= 50 {
				return open
			}
			return record.OK
		})
		if v.Status != record.OK || !strings.Contains(v.Detail.Cause, "no answer to 1 small") {
			t.Errorf("%s: got %+v", open, v)
		}
	}
}

func TestAWrongAnswerOutweighsACache(t *testing.T) {
	v := checkWith(t, listFor(t, 10), func(s Step) record.Status {
		return map[kind]record.Status{setUp: record.OK, findCache: record.Cached, answer: record.Wrong}[s.Kind]
	})
	if v.Status != record.Wrong {
		t.Errorf("got %+v", v)
	}
}

func TestReferenceAnswersThatConflictPassNoSolver(t *testing.T) {
	l := listFor(t, 10)
	l.conflict = oracle.ErrConflict
	if v := checkWith(t, l, func(Step) record.Status { return record.OK }); v.Status != record.Wrong {
		t.Errorf("got %+v", v)
	}
}

func TestASolverThatIsTimedOnSmallPuzzlesStillGetsLongPlans(t *testing.T) {
	for timed, want := range map[int64]int64{100: 10_000, 100_000: 100_000} {
		var largest, longest int64
		checkWith(t, listFor(t, 1e18).UpTo(timed), func(s Step) record.Status {
			largest, longest = max(largest, s.Puzzles[0].Size()), max(longest, s.Fewest)
			return record.OK
		})
		if largest > want || longest < want {
			t.Errorf("timed up to %d: got the size %d, and a plan of %d moves", timed, largest, longest)
		}
	}
}
