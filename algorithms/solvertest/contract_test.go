package solvertest

import (
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/jug"
)

var quick solve = euclid.Solver{}.Solve

func tapClassic(p jug.Puzzle) bool { return p.Tap() && isClassic(p) }

// onlyValid is a fake that does not promise the shortest plan.
type onlyValid struct{ fake }

func (v onlyValid) Supports(p jug.Puzzle) algorithms.Guarantee {
	return min(v.fake.Supports(p), algorithms.Valid)
}

// wandering fills and empties a jug at random before it starts, and counts states at random.
func wandering(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
	r, err := quick(ctx, p, l)
	r.States = rand.Int64N(100)
	if r.Solvable && 0 < r.Moves && r.Moves < 500 {
		detour := slices.Repeat(jug.Moves{jug.Fill(1), jug.Empty(1)}, rand.IntN(3))
		r.Plan = jug.Moves(r.Plan.AppendTo(detour))
		r.Moves = r.Plan.Len()
	}
	return r, err
}

// slow answers tiny puzzles at once, and no other before its context ends.
func slow(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
	if p.Size() >= lowestRung {
		<-ctx.Done()
		return result{}, ctx.Err()
	}
	return quick(ctx, p, l)
}

// descend takes about a KiB of stack for each level.
func descend(levels int64) byte {
	var frame [1024]byte
	if levels > 0 {
		frame[levels%1024] = descend(levels - 1)
	}
	return frame[levels%1000]
}

func deep(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
	descend(min(p.Size(), 20_000))
	return quick(ctx, p, l)
}

// settingUp builds a table for each supply of water, when it first meets that.
func settingUp() solve {
	newTable := func() []byte { return make([]byte, 8<<20) }
	tables := map[bool]func() []byte{true: sync.OnceValue(newTable), false: sync.OnceValue(newTable)}
	return func(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
		tables[p.Tap()]()
		return quick(ctx, p, l)
	}
}

func TestOrdinarySolversPass(t *testing.T) {
	for name, s := range map[string]algorithms.Solver{
		"random":     onlyValid{fake{tapClassic, wandering}},
		"deep":       fake{isClassic, deep},
		"setting up": fake{isClassic, settingUp()},
	} {
		// The traps are left out at first, so that the set-up falls in a test of memory.
		if got := faults(newSuite(s), "memory", "cancel", "large", "huge", "concurrent"); len(got) > 0 {
			t.Errorf("%s: %q", name, got)
		}
		if got := faults(newSuite(s), "traps", "cache"); len(got) > 0 {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestASlowSolverPassesAndHearsWhatIsUnchecked(t *testing.T) {
	s := newSuite(fake{tapClassic, slow})
	s.testTime = 50 * time.Millisecond
	var skipped []string
	s.run(func(name string, test func() error) {
		if name == "many-jugs" {
			return
		}
		switch err := test(); {
		case errors.Is(err, errCutShort) && strings.Contains(err.Error(), `on {"jugs"`):
			skipped = append(skipped, name)
		case err != nil:
			t.Errorf("%s: %v", name, err)
		}
	})
	for _, name := range []string{"cache", "classic", "large", "huge", "concurrent"} {
		if !slices.Contains(skipped, name) {
			t.Errorf("%s is not among the skipped tests, %q", name, skipped)
		}
	}
}

func TestALimitIsAFaultWhereAnAnswerIsDue(t *testing.T) {
	all := newSuite(fake{tapClassic, slow})
	all.mustAnswer, all.timeLimit = true, 300*time.Millisecond
	if got := faults(all, "large")["large"]; !strings.Contains(got, errStuck.Error()) {
		t.Errorf("RunAll gives %q for a slow solver", got)
	}
	neverSaysNoPlan := newSuite(fake{isClassic, func(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
		r, err := quick(ctx, p, l)
		if !r.Solvable {
			<-ctx.Done()
			err = ctx.Err()
		}
		return r, err
	}})
	neverSaysNoPlan.timeLimit = 300 * time.Millisecond
	if got := faults(neverSaysNoPlan, "traps")["traps"]; !strings.Contains(got, errStuck.Error()) {
		t.Errorf("got %q for a solver that goes round for ever", got)
	}
}

// steadyMiscount promises valid plans, and always counts one move too many.
type steadyMiscount struct{ offByOneCount }

func (m steadyMiscount) Supports(p jug.Puzzle) algorithms.Guarantee {
	return onlyValid{m.fake}.Supports(p)
}

func TestOnlyAVaryingCountMayDifferFromItsPlan(t *testing.T) {
	err := Check(steadyMiscount{offByOneCount{fake{isClassic, quick}}}, puzzle(jug.Amount(4), 3, 5), 6)
	if err == nil || !strings.Contains(err.Error(), "7 moves from Count and 6 moves from Solve") {
		t.Errorf("got %v", err)
	}
}

// A backward plan appends the right moves, and yields them last first.
type backward struct{ jug.Plan }

func (b backward) All() iter.Seq[jug.Move] {
	moves := b.AppendTo(nil)
	slices.Reverse(moves)
	return slices.Values(moves)
}

func TestWrongMovesFromAllFail(t *testing.T) {
	wantFault(t, spoiled(func(r *result) { r.Plan = backward{r.Plan} }), "traps", "AppendTo does not append the moves that All yields")
}

// A rememberedPlan searches only when it is read, and only if no plan has done so before.
type rememberedPlan struct {
	puzzle jug.Puzzle
	length int64
	known  map[jug.Puzzle]jug.Plan
}

func (r rememberedPlan) found() jug.Plan {
	if r.known[r.puzzle] == nil {
		answer, _ := sound(context.Background(), r.puzzle, limits{})
		r.known[r.puzzle] = answer.Plan
	}
	return r.known[r.puzzle]
}

func (r rememberedPlan) Len() int64                         { return r.length }
func (r rememberedPlan) All() iter.Seq[jug.Move]            { return r.found().All() }
func (r rememberedPlan) AppendTo(dst []jug.Move) []jug.Move { return r.found().AppendTo(dst) }

func TestACacheInALazyPlanFails(t *testing.T) {
	known := map[jug.Puzzle]jug.Plan{}
	lazy := func(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
		r, err := quick(ctx, p, l)
		if r.Solvable {
			r.Plan = rememberedPlan{p, r.Moves, known}
		}
		return r, err
	}
	wantFault(t, fake{isClassic, lazy}, "cache", "caches its answers")
}

// The solver panics only for many jugs, which the suite asks about while it chooses puzzles.
func TestAPanicInSupportsFails(t *testing.T) {
	handles := func(p jug.Puzzle) bool {
		if p.Jugs() > 5 {
			panic("too many")
		}
		return isClassic(p)
	}
	for _, test := range []string{"memory", "many-jugs"} {
		wantFault(t, fake{handles, quick}, test, "}: it panics: too many")
	}
}

func TestTheMemoryFaultSaysByHowMuch(t *testing.T) {
	var kept []byte
	greedy := func(ctx context.Context, p jug.Puzzle, l limits) (result, error) {
		kept = make([]byte, 1<<20)
		return quick(ctx, p, l)
	}
	got := faults(newSuite(fake{isClassic, greedy}), "memory")["memory"]
	if !regexp.MustCompile(`limit by [\d.]+ [KM]iB: Solve allocated 1(\.\d+)? MiB, which is 10\d\d\.\d times the limit of 1 KiB`).MatchString(got) {
		t.Errorf("got %q for %d bytes", got, len(kept))
	}
}
