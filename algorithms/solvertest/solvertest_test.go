package solvertest

import (
	"context"
	"errors"
	"iter"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/cycle"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

type (
	result = algorithms.Result
	limits = algorithms.Limits
	solve  = func(context.Context, jug.Puzzle, limits) (result, error)
)

// A fake promises shortest plans for the puzzles that it handles.
type fake struct {
	handles func(jug.Puzzle) bool
	solve   solve
}

func (fake) Name() string { return "fake" }

func (f fake) Supports(p jug.Puzzle) algorithms.Guarantee {
	if f.handles(p) {
		return algorithms.Shortest
	}
	return algorithms.Unsupported
}

func (f fake) Count(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
	return f.Solve(ctx, p, l)
}

func (f fake) Solve(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
	if !f.handles(p) {
		return result{}, algorithms.ErrUnsupported
	}
	return f.solve(ctx, p, l)
}

var sound solve = bfs.Map{}.Solve

func isClassic(p jug.Puzzle) bool { return cycle.Both{}.Supports(p) != algorithms.Unsupported }

func tapAmounts(p jug.Puzzle) bool {
	return p.Tap() && p.Jugs() > 2 && p.Goal().Kind() == jug.AmountGoal
}

// offTheLadders is a kind of puzzle that no ladder has.
func offTheLadders(p jug.Puzzle) bool { return p.Tap() && p.Jugs() == 2 && p.Water() > 0 }

// spoiled returns a solver whose results, where there is a plan, are changed.
func spoiled(change func(*result)) fake {
	return fake{isClassic, func(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
		r, err := sound(ctx, p, l)
		if r.Solvable {
			change(&r)
		}
		return r, err
	}}
}

// faults runs the suite's tests of those names, or all, and returns the failures.
func faults(s *suite, names ...string) map[string]string {
	found := map[string]string{}
	s.run(func(name string, test func() error) {
		if len(names) > 0 && !slices.Contains(names, name) {
			return
		}
		if err := test(); err != nil {
			found[name] = err.Error()
		}
	})
	return found
}

func wantFault(t *testing.T, s algorithms.Solver, test, want string) {
	t.Helper()
	if got := faults(newSuite(s), test)[test]; !strings.Contains(got, want) {
		t.Errorf("%s: got %q, want a fault with %q", test, got, want)
	}
}

// A twoFaced plan yields its moves and appends none.
type twoFaced struct{ jug.Plan }

func (twoFaced) AppendTo(dst []jug.Move) []jug.Move { return dst }

// An unstoppable plan goes on when its reader has had enough.
type unstoppable struct{ jug.Plan }

func (u unstoppable) All() iter.Seq[jug.Move] {
	return func(yield func(jug.Move) bool) {
		for m := range u.Plan.All() {
			yield(m)
		}
	}
}

type offByOneCount struct{ fake }

func (o offByOneCount) Count(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
	r, err := o.Solve(ctx, p, l)
	r.Moves++
	return r, err
}

type overreaching struct{ bfs.Map }

func (overreaching) Supports(jug.Puzzle) algorithms.Guarantee { return algorithms.Unsupported }

func TestWrongAnswers(t *testing.T) {
	for want, s := range map[string]algorithms.Solver{
		// The first two are at fault in nothing but their count.
		"gives 3 moves, and the answer is 2 moves": spoiled(func(r *result) {
			r.Plan = jug.Moves(r.Plan.AppendTo([]jug.Move{jug.Empty(1)}))
			r.Moves++
		}),
		"gives no plan, and the answer is 2 moves": spoiled(func(r *result) { *r = result{Solver: "fake"} }),

		"and the goal is":            spoiled(func(r *result) { r.Plan = slices.Repeat(jug.Moves{jug.Fill(1)}, int(r.Moves)) }),
		"and the plan has 0":         spoiled(func(r *result) { r.Plan = jug.Moves{} }),
		"must have a plan":           spoiled(func(r *result) { r.Plan = nil }),
		"names no solver":            spoiled(func(r *result) { r.Solver = "" }),
		"AppendTo does not append":   spoiled(func(r *result) { r.Plan = twoFaced{r.Plan} }),
		"continued iteration":        spoiled(func(r *result) { r.Plan = unstoppable{r.Plan} }),
		"[5,5]}: it panics: oops":    spoiled(func(*result) { panic("oops") }),
		"from Count":                 offByOneCount{fake{isClassic, sound}},
		"must return ErrUnsupported": overreaching{},
	} {
		wantFault(t, s, "traps", want)
	}
}

func TestValidPlansMayBeLonger(t *testing.T) {
	p := puzzle(jug.Amount(1), 5, 4)
	if err := Check(cycle.Solver{}, p, 1); err != nil {
		t.Errorf("a valid plan above the fewest moves: %v", err)
	}
	for _, fewest := range []int64{3, NoPlan} {
		if Check(cycle.Solver{}, p, fewest) == nil {
			t.Errorf("2 moves pass where the answer is %s", naive.Describe(fewest))
		}
	}
}

func TestSupportingNothing(t *testing.T) {
	wantFault(t, fake{func(jug.Puzzle) bool { return false }, sound}, "memory", "supports none")
}

// A first draft has a bug, and knows nothing of contexts or limits.
func TestFirstDraft(t *testing.T) {
	draft := func(_ context.Context, p jug.Puzzle, _ limits) (result, error) {
		if p.Capacity(1) == p.Capacity(2) || p.Goal() == jug.Exactly(0, 8) {
			return result{Solver: "fake"}, nil
		}
		return sound(context.Background(), p, limits{})
	}
	got := faults(newSuite(fake{isClassic, draft}), "traps", "memory", "cancel", "huge", "concurrent")
	for test, want := range map[string]string{
		"traps": "gives no plan", "memory": "passes its memory limit", "cancel": "ignores cancelling",
	} {
		if !strings.Contains(got[test], want) {
			t.Errorf("%s: got %q, want %q", test, got[test], want)
		}
	}
	if len(got) != 3 {
		t.Errorf("the suite went on to harder tests: %q", got)
	}
}

// A slow draft takes minutes over all the small puzzles, and must not be kept waiting
// for them to hear that it ignores its limits.
func TestSlowDraftIsNotKeptWaiting(t *testing.T) {
	const perCall = 5 * time.Millisecond
	var calls atomic.Int64
	slow := func(_ context.Context, p jug.Puzzle, _ limits) (result, error) {
		calls.Add(1)
		time.Sleep(perCall)
		return sound(context.Background(), p, limits{})
	}
	got := faults(newSuite(fake{isClassic, slow}), "traps", "memory", "classic")
	if !strings.Contains(got["memory"], "passes its memory limit") || !strings.Contains(got["classic"], errCutShort.Error()) {
		t.Errorf("got %q, want the limit named and the long group cut short", got)
	}
	if most := 2 * int64(glance/perCall); calls.Load() > most {
		t.Errorf("the draft was called %d times, want at most %d", calls.Load(), most)
	}
}

func TestAWrongAnswerHidesNoIgnoredLimit(t *testing.T) {
	draft := func(ctx context.Context, p jug.Puzzle, _ limits) (result, error) {
		if p.Size() == lowestRung {
			return result{Solver: "fake"}, nil
		}
		return sound(ctx, p, limits{})
	}
	wantFault(t, fake{isClassic, draft}, "memory", "gives no plan")
	wantFault(t, fake{isClassic, draft}, "memory", "passes its memory limit")
}

func TestLimitsAreTriedOnSupportedPuzzles(t *testing.T) {
	greedy := func(ctx context.Context, p jug.Puzzle, _ limits) (result, error) { return sound(ctx, p, limits{}) }
	wantFault(t, fake{tapAmounts, greedy}, "memory", "passes its memory limit")
	wantFault(t, fake{offTheLadders, greedy}, "memory", "passes its memory limit")

	looksOnce := func(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
		if err := ctx.Err(); err != nil {
			return result{}, err
		}
		if p.Size() > lowestRung {
			time.Sleep(slowToAnswer + 2*midCall)
		}
		return sound(context.Background(), p, l)
	}
	wantFault(t, fake{tapAmounts, looksOnce}, "cancel", "ignores cancelling")

	var shared atomic.Pointer[jug.Puzzle]
	stateful := func(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
		shared.Store(&p)
		runtime.Gosched()
		return sound(ctx, *shared.Load(), l)
	}
	wantFault(t, fake{tapAmounts, stateful}, "concurrent", "other goroutines")
}

func TestLimitsHaveTheirOwnErrors(t *testing.T) {
	vague := func(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
		r, err := sound(ctx, p, l)
		if err != nil {
			err = errors.New("gave up")
		}
		return r, err
	}
	hasty := func(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
		r, _ := sound(ctx, p, l)
		return r, nil
	}
	for _, test := range []string{"memory", "cancel"} {
		wantFault(t, fake{isClassic, vague}, test, `fails with "gave up"`)
		wantFault(t, fake{isClassic, hasty}, test, "gives no plan")
	}
}

func TestCallThatNeverReturns(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	s := newSuite(spoiled(func(*result) { <-release }))
	s.timeLimit = 300 * time.Millisecond
	if got := faults(s); len(got) != 1 || !strings.Contains(got["traps"], "[5,5]}: it has not returned") {
		t.Errorf("got %q, want one fault, which names the puzzle", got)
	}
}

// The suite's own search is what gives the puzzles, and here it takes twice the limit.
func TestOnlyTheSolversTimeCounts(t *testing.T) {
	s := newSuite(fake{isClassic, sound})
	s.timeLimit = time.Second
	slowSearch := func(yield func(jug.Puzzle, int64) bool) {
		if yield(puzzle(jug.Amount(4), 3, 5), 6) {
			time.Sleep(2 * s.timeLimit)
		}
	}
	if err := s.watched(func(w *watch) error { return s.testAnswers(w, slowSearch, nil) }); err != nil {
		t.Error(err)
	}
}

// withMap keeps every answer.
func withMap(inner solve) solve {
	known := map[jug.Puzzle]result{}
	return func(ctx context.Context, p jug.Puzzle, l limits) (r result, err error) {
		r, ok := known[p]
		if !ok {
			r, err = inner(ctx, p, l)
			known[p] = r
		}
		return r, err
	}
}

// withLast keeps only the last answer, and allocates nothing for that.
func withLast(inner solve) solve {
	var last jug.Puzzle
	var r result
	return func(ctx context.Context, p jug.Puzzle, l limits) (_ result, err error) {
		if p != last {
			last = p
			r, err = inner(ctx, p, l)
		}
		return r, err
	}
}

func TestCachedAnswers(t *testing.T) {
	for _, cached := range []solve{
		withMap(bfs.Solver{}.Solve), withMap(euclid.Solver{}.Count), withLast(sound), withLast(cycle.Both{}.Count),
	} {
		wantFault(t, fake{isClassic, cached}, "cache", "caches its answers")
	}
	table := sync.OnceValue(func() []byte { return make([]byte, 1<<20) })
	honest := func(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
		table()
		return euclid.Solver{}.Solve(ctx, p, l)
	}
	if got := faults(newSuite(fake{isClassic, honest}), "cache"); len(got) > 0 {
		t.Errorf("a table that is made once is no cache, yet: %q", got)
	}
}

func TestEveryKindOfGoalIsPut(t *testing.T) {
	noPlan := func(context.Context, jug.Puzzle, limits) (result, error) { return result{Solver: "fake"}, nil }
	totals := func(p jug.Puzzle) bool { return p.Jugs() > 2 && p.Goal().Kind() == jug.TotalGoal }
	twoPartlyFull := func(p jug.Puzzle) bool {
		s := p.Goal().State()
		return p.Jugs() > 3 && p.Tap() && p.Water() == 0 && s[0]%p.Capacity(1) > 0 && s[1]%p.Capacity(2) > 0
	}
	for _, group := range []string{"empty-start", "many-jugs"} {
		wantFault(t, fake{totals, noPlan}, group, "gives no plan")
		wantFault(t, fake{twoPartlyFull, noPlan}, group, "gives no plan")
	}
}

func TestLaddersAgainstSearch(t *testing.T) {
	for _, l := range allLadders() {
		l(jug.MaxCapacity) // It panics unless that is a puzzle.
		for c := int64(lowestRung); c <= 28; c += 4 {
			p, fewest := l(c)
			if want, _ := naive.Fewest(p, new(math.MaxInt)); fewest != want {
				t.Errorf("%v: the ladder says %d moves, and search %d", p, fewest, want)
			}
			if c > lowestRung {
				continue
			}
			if want, _ := naive.Fewest(naive.Scaled(p, 3), new(math.MaxInt)); fewest != want {
				t.Errorf("%v: %d moves, and %d when scaled", p, fewest, want)
			}
		}
	}
}
