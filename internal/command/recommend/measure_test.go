package recommend

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

// A play is what a made-up solver does on the puzzle of a line. Its answer is right but for extra.
type play struct {
	ns, bytes float64
	extra     int64
	onlyValid bool
	heedless  bool // of its memory limit
	status    record.Status
}

// A script is a bench whose solvers take made-up times, so that no test depends on the clock.
type script struct {
	plays map[string]func(line int) play
	// barred has the solvers that fail the check before timing.
	barred map[string]record.Status
	// calls counts them by solver and line.
	calls map[string]map[int]int
	// lastCall, if set, is told of each line, and ends the time by returning true.
	lastCall func(solver string, line int) bool
	end      context.CancelFunc
}

func steady(ns float64) func(int) play { return func(int) play { return play{ns: ns} } }

// except is a solver that takes a microsecond, but for some lines.
func except(odd play, lines ...int) func(int) play {
	return func(line int) play {
		if slices.Contains(lines, line) {
			return odd
		}
		return play{ns: 1000}
	}
}

var never = play{ns: math.Inf(1)}

// entry returns the puzzle of a line. Lines up to 1000 have jugs of up to 10^4, and the
// rest of up to 10^5. The line can be read back from the puzzle.
func entry(line int) Entry {
	puzzle := jug.Must(jug.Spec{Jugs: []int64{1, 9000 + int64(line)}, Goal: jug.Amount(2)})
	return Entry{Puzzle: puzzle, File: "log", Line: line, ID: fmt.Sprintf(`"r%d"`, line)}
}

func logOf(lines int) Log {
	return func(yield func(Entry, error) bool) {
		for line := 1; line <= lines; line++ {
			if !yield(entry(line), nil) {
				return
			}
		}
	}
}

func (s *script) screen(_ context.Context, solver string) (*worker.Failure, error) {
	if status := s.barred[solver]; status != "" {
		return &worker.Failure{Status: status}, nil
	}
	return nil, nil
}

func (s *script) rows(ctx context.Context, j *job, _ workload.Output, puzzles []jug.Puzzle) (rows []trial.Row, _ *worker.Failure, _ error) {
	for _, p := range puzzles {
		line := int(p.Size() - 9000)
		s.calls[j.solver][line]++
		if s.lastCall != nil && s.lastCall(j.solver, line) {
			s.end()
			return nil, nil, context.DeadlineExceeded
		}
		did := s.plays[j.solver](line)
		switch {
		case did.ns > float64(j.time):
			did.status = record.Timeout
		case 2*did.bytes > float64(j.memory) && !did.heedless: // As a search does, it stops well short of its limit.
			did.status = record.Memory
		}
		if did.status != "" {
			return rows, &worker.Failure{Status: did.status, Detail: record.Detail{Puzzle: p.String(), Cause: "made up"}}, nil
		}
		r, _ := euclid.Solver{}.Count(ctx, p, algorithms.Limits{}) // For other puzzles than two jugs it says "no plan".
		rows = append(rows, trial.Row{Cost: trial.Cost{Ns: did.ns, Bytes: did.bytes}, Moves: naive.Moves(r) + did.extra, OnlyValid: did.onlyValid})
	}
	return rows, nil, nil
}

// named is a solver of a user's, which the parent process must never call.
type named struct {
	algorithms.Solver
	name string
}

func (n named) Name() string { return n.name }

func (n named) Describe() algorithms.Description {
	return algorithms.Description{Delegates: n.name == "picker"}
}

// advise takes the steps with made-up solvers. A nil log asks about seeded puzzles.
func (s *script) advise(t *testing.T, log Log, n Needs) *Advice {
	t.Helper()
	req := &Request{Needs: n, Duration: time.Hour, Settings: record.Settings{TimeLimit: 10 * time.Second, MemoryLimit: 4 << 20}}
	req.Kinds, req.Sizes = []workload.Kind{workload.BOJ14867}, []int64{100}
	s.calls = map[string]map[int]int{}
	for name := range s.plays {
		req.Solvers, s.calls[name] = append(req.Solvers, name), map[int]int{}
		req.Known = append(req.Known, named{name: name})
	}
	slices.Sort(req.Solvers)
	m, err := newMeasurement(t.Context(), req, log, s)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), req.Duration)
	defer cancel()
	s.end = cancel
	if err := m.takeSteps(ctx); isFault(err) {
		t.Fatal(err)
	}
	return m.advice()
}

type plays = map[string]func(int) play

func advise(t *testing.T, lines int, n Needs, p plays) *Advice {
	t.Helper()
	return (&script{plays: p}).advise(t, logOf(lines), n)
}

func wantWords(t *testing.T, a *Advice, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(words(a), phrase) {
			t.Errorf("%q is not in\n%s", phrase, a.Text())
		}
	}
}

func decoded(t *testing.T, a *Advice) (out jsonAdvice) {
	t.Helper()
	text, err := a.JSON()
	if err == nil {
		err = json.Unmarshal([]byte(text), &out)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// sampledLines returns a line that the sample of a log of 2000 has, and one that it lacks.
func sampledLines(t *testing.T) (in, out int) {
	t.Helper()
	l, err := readLog(t.Context(), logOf(2000), workload.Count, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	sample := l.classes[10_000].sample
	out = 500
	for slices.ContainsFunc(sample, func(it item) bool { return it.Line == out }) {
		out++
	}
	return sample[sampled/2].Line, out
}

func TestARequestWithNoAnswerIsAMissWhereverItStands(t *testing.T) {
	in, out := sampledLines(t)
	for _, line := range []int{1, in, out, 2000} {
		name := fmt.Sprintf(`id "r%d" (log, line %d)`, line, line)
		s := &script{plays: plays{"a": except(never, line), "b": steady(1e9)}}
		a := s.advise(t, logOf(2000), Needs{MaxLatency: 100 * time.Millisecond, Percentile: 99})
		wantWords(t, a, "Deploy a. It takes 51 µs a puzzle.", "Over all 2000 puzzles it had no answer to 1.", "Misses (1): "+name)
		if got := decoded(t, a); *got.OverLimit != 1 || len(got.Misses) != 1 || got.Misses[0].Line != line || got.Misses[0].File != "log" {
			t.Errorf("line %d: got %+v", line, got)
		}
		if calls := s.calls["a"][line]; calls != 2 {
			t.Errorf("line %d was tried %d times", line, calls)
		}

		a = advise(t, 2000, Needs{MaxLatency: 100 * time.Millisecond}, plays{"a": except(never, line), "b": steady(2e9)})
		wantWords(t, a, "No solver fits. The nearest miss is a, which would fit with --percentile 99.9.", "Misses (1): "+name)
	}
}

func TestASlowSolverMeetsTheHardRequestFirst(t *testing.T) {
	_, out := sampledLines(t)
	s := &script{plays: plays{"a": except(never, out), "b": func(line int) play {
		return play{ns: 20_000 * except(never, out)(line).ns}
	}}}
	s.lastCall = func(solver string, _ int) bool { return solver == "b" && len(s.calls["b"]) > 3*sampled }
	a := s.advise(t, logOf(2000), Needs{MaxLatency: 100 * time.Millisecond})
	wantWords(t, a, "No solver fits. The nearest miss is a,", fmt.Sprintf(`b too slow: made up, for id "r%d"`, out))
}

func TestThePercentileSaysHowManyMissesAreAllowed(t *testing.T) {
	var hard []int
	for i := range 23 {
		hard = append(hard, 40*i+3)
	}
	for _, odd := range []play{never, {ns: 60e6}, {status: record.Memory}} {
		for percentile, fits := range map[float64]bool{95: true, 97.7: true, 97.8: false} {
			a := advise(t, 1000, Needs{MaxLatency: 50 * time.Millisecond, Percentile: percentile}, plays{"a": except(odd, hard...)})
			got := decoded(t, a)
			if a.Fits() != fits || a.Open() || *got.OverLimit != 23 || len(got.Misses) != 20 || got.Misses[19].Line != hard[19] {
				t.Errorf("%+v at %v: got %s", odd, percentile, a.Text())
			}
		}
	}
}

func TestAMissAtOurOwnLimitLeavesTheQuestionOpen(t *testing.T) {
	if a := advise(t, 200, Needs{}, plays{"a": except(never, 77)}); !a.Open() || a.nearest.misses[0].Line != 77 {
		t.Errorf("got %s", a.Text())
	}
	wantWords(t, advise(t, 200, Needs{Percentile: 99}, plays{"a": except(never, 77)}), "Deploy a.", "an answer to 99% of the puzzles")
}

func TestTheFiguresAreOfTheSamePuzzles(t *testing.T) {
	in, out := sampledLines(t)
	for _, line := range []int{in, out} {
		a := advise(t, 2000, Needs{MaxLatency: time.Millisecond, Percentile: 99}, plays{"a": except(play{ns: 28e6 + 1000}, line)})
		wantWords(t, a, "a 15 µs 1 µs 28 ms 0 B 2000 yes", fmt.Sprintf("The slowest is id \"r%d\"", line), "Puzzles over 1 ms: 1.")
	}
}

func TestTheNextSolverGetsTheLogIfItMayNowLead(t *testing.T) {
	_, out := sampledLines(t)
	s := &script{plays: plays{"a": except(play{ns: 20e6}, out), "b": steady(2000), "c": steady(50_000)}}
	wantWords(t, s.advise(t, logOf(2000), Needs{}), "Deploy b.", "2 µs 2 µs 0 B 2000 yes", "a slower: roughly 5", "50 µs 0 B 128 so far")

	a := advise(t, 2000, Needs{}, plays{"a": except(play{ns: 20e6}, out), "b": except(play{ns: 1e9}, out)})
	wantWords(t, a, "Deploy a.", "b slower: the first")
}

// The first 1000 lines are of one power of ten, and the last 100 of another. The
// sample has 64 of each, so without weights b would lead, and a would never meet the log.
func TestTheSampleWeighsEachSizeByItsPuzzles(t *testing.T) {
	a := advise(t, 1100, Needs{}, plays{"b": steady(400), "a": func(line int) play {
		if line <= 1000 {
			return play{ns: 100}
		}
		return play{ns: 1200}
	}})
	wantWords(t, a, "Deploy a. It takes 200 ns a puzzle. That is 2.00× as fast as the runner-up, b (95% interval 2.00× to 2.00×).")
}

func TestABarredSolverIsNeitherChosenNorTheRunnerUp(t *testing.T) {
	_, out := sampledLines(t)
	s := &script{barred: map[string]record.Status{"screened": record.Cached}, plays: plays{
		"screened": steady(1), "long": except(play{ns: 1, extra: 1}, out), "short": except(play{ns: 1, extra: -1, onlyValid: true}, out),
		"panics": except(play{status: record.Crashed}, out), "narrow": except(play{status: record.Unsupported}, out),
		"right": steady(2000), "slow": steady(9000),
	}}
	got := decoded(t, s.advise(t, logOf(2000), Needs{Percentile: 50}))
	if *got.Solver != "right" || got.RunnerUp != "slow" {
		t.Errorf("got %+v", got)
	}
	for solver, want := range map[string]string{"screened": "cached", "long": "wrong", "short": "wrong", "panics": "crashed", "narrow": "unsupported"} {
		if !strings.HasPrefix(got.Rejected[solver], want) {
			t.Errorf("%s: got %q, want %s", solver, got.Rejected[solver], want)
		}
	}
}

func TestOneLongerPlanIsNotTheShortest(t *testing.T) {
	_, out := sampledLines(t)
	p := plays{"a": except(play{ns: 1000, extra: 2, onlyValid: true}, out), "b": steady(3000)}
	wantWords(t, advise(t, 2000, Needs{}, p), "Deploy a.")
	wantWords(t, advise(t, 2000, Needs{Shortest: true}, p), "Deploy b.", "a not shortest")
}

func TestAnAnswerThatCannotBeCheckedIsCountedAndNamed(t *testing.T) {
	hard := Entry{File: "log", Line: 2, Puzzle: jug.Must(jug.Spec{
		Jugs: []int64{8_100_013, 6_700_021, 5_300_033, 4_100_041, 2_900_053, 1_700_063},
		Goal: jug.Exactly(2_500_001, 2_100_002, 1_900_003, 1_300_004, 300_003, 0),
	})}
	log := func(yield func(Entry, error) bool) { _ = yield(entry(1), nil) && yield(hard, nil) }
	a := (&script{plays: plays{"a": steady(1000)}}).advise(t, log, Needs{})
	wantWords(t, a, "Deploy a.", "no reference answer to check 1 of the answers of a against. The first is to line 2 of log.")
}

// The solver pays no heed to its limit, as one that keeps a table from its set-up does not.
func TestOnePuzzleOverTheMemoryLimitIsNoMissButRulesOut(t *testing.T) {
	_, out := sampledLines(t)
	p := plays{"a": except(play{ns: 1000, bytes: 5000, heedless: true}, out), "b": steady(3000)}
	wantWords(t, advise(t, 2000, Needs{MaxMemory: 4096, Percentile: 90}, p), "Deploy b.", "a too much memory: 4.88 KiB")
}

func TestMoreRoundsGiveASeededPartNoMoreWeight(t *testing.T) {
	round := []outcome{{item: &item{weight: 0.5}}, {item: &item{weight: 0.5}}}
	weight := 0.0
	for _, o := range (&sample{rounds: [][]outcome{round, round, round, round}}).pooled() {
		weight += o.weight
	}
	if weight != 1 {
		t.Errorf("four rounds weigh %v times as much as one", weight)
	}
}

func TestASolverWithNoAnswerAtAllHasNoTime(t *testing.T) {
	if got := decoded(t, advise(t, 1, Needs{}, plays{"a": except(play{status: record.Memory}, 1)})); len(got.Candidates) != 0 || len(got.Misses) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestOneStallIsNoMiss(t *testing.T) {
	_, out := sampledLines(t)
	for _, stall := range []play{{ns: 5e6}, never} {
		s := &script{}
		s.plays = plays{"a": func(line int) play {
			if line == out && s.calls["a"][line] == 1 {
				return stall
			}
			return play{ns: 1000}
		}}
		wantWords(t, s.advise(t, logOf(2000), Needs{MaxLatency: time.Millisecond}), "Deploy a.", "Puzzles over 1 ms: 0.")
	}
}

func TestOneDelayDoesNotMakeAPuzzleTheSlowest(t *testing.T) {
	_, out := sampledLines(t)
	s := &script{}
	s.plays = plays{"a": func(line int) play {
		if line == out && s.calls["a"][line] == 1 {
			return play{ns: 30_000}
		}
		return play{ns: 1000}
	}}
	wantWords(t, s.advise(t, logOf(2000), Needs{}), "it took at worst 1 µs. solver")
}

func TestTheLimitsThatAreOfferedHaveWorked(t *testing.T) {
	latency, memory := Needs{MaxLatency: time.Millisecond}, Needs{MaxMemory: 1000}
	for _, c := range []struct {
		needs Needs
		plays plays
		want  string
	}{
		{latency, plays{"a": except(play{ns: 41e6}, 1300)}, "a, which would fit with --max-latency above 82 ms."},
		{latency, plays{"a": except(play{ns: 41e6}, 1300)}, "holds with --percentile 99.9."},
		{latency, plays{"a": except(play{ns: 400e6}, 1300)}, "a, which would fit with --max-latency above 800 ms."},
		{latency, plays{"a": except(play{ns: 90e6}, 1300), "b": except(play{ns: 5e6}, 3, 4, 5)}, "b, which would fit with --max-latency above 10 ms."},
		{memory, plays{"a": except(play{ns: 1, bytes: 3000}, 1300)}, "a, which would fit with --max-memory above 8 KiB."},
		{memory, plays{"a": except(play{ns: 1, bytes: 1e6}, 1300), "b": except(play{ns: 1, bytes: 3000}, 3, 4)}, "b, which would fit with --max-memory above 8 KiB."},
		{Needs{MaxLatency: time.Millisecond, MaxMemory: 1000}, plays{"a": except(play{ns: 400e6, bytes: 3000}, 1300)}, "above 800 ms and --max-memory above 8 KiB."},
	} {
		wantWords(t, advise(t, 2000, c.needs, c.plays), "No solver fits.", c.want, "Over all 2000 puzzles")
	}
}

func TestAdviceFromAPartOfTheLogSaysSo(t *testing.T) {
	s := &script{plays: plays{"a": steady(1000), "b": steady(1100)}}
	s.lastCall = func(solver string, _ int) bool { return len(s.calls[solver]) > chunkSize+2*sampled }
	a := s.advise(t, logOf(3*chunkSize), Needs{})
	wantWords(t, a, "Deploy a.", "of the 12288 puzzles; the rest were not timed.", "so far", "At this pace, --duration 1h0m")
}

func TestASolverThatHasMetTheWholeLogIsPreferred(t *testing.T) {
	_, out := sampledLines(t)
	s := &script{plays: plays{"a": except(play{ns: 20e6}, out), "b": steady(2000)}}
	s.lastCall = func(solver string, line int) bool { return solver == "b" && line == out }
	if got := decoded(t, s.advise(t, logOf(2000), Needs{})); *got.Solver != "a" || !slices.Equal(got.Unclear, []string{"b"}) {
		t.Errorf("got %+v", got)
	}
}

// The machine is a fifth slower during the pass, which is the only one to meet most lines.
func TestDriftDoesNotMakeADelegatingSolverWin(t *testing.T) {
	s := &script{}
	s.plays = plays{"picker": steady(1000), "own": func(int) play {
		if len(s.calls["own"]) > 2*sampled {
			return play{ns: 1200}
		}
		return play{ns: 1000}
	}}
	wantWords(t, s.advise(t, logOf(2000), Needs{}), "Deploy own.")
	wantWords(t, advise(t, 2000, Needs{}, plays{"picker": steady(900), "own": steady(1000)}), "Deploy picker.")
}

// Twins differ only by noise.
func TestATwinIsSeldomCalledSlower(t *testing.T) {
	const runs = 200
	random, rejected := rand.New(rand.NewPCG(1, 0)), 0
	noisy := func(int) play { return play{ns: 100 * math.Exp(random.NormFloat64()/5)} }
	for range runs {
		rejected += len(advise(t, 1, Needs{}, plays{"a": noisy, "b": noisy}).rejections())
	}
	if rejected > runs/50 {
		t.Errorf("a twin was rejected in %d of %d runs", rejected, runs)
	}
}

func TestSeededPuzzlesHaveMissesToo(t *testing.T) {
	calls := 0
	third := func(int) play {
		if calls++; calls == 3 {
			return play{status: record.Memory}
		}
		return play{ns: 1000}
	}
	a := (&script{plays: plays{"a": third}}).advise(t, nil, Needs{MaxLatency: time.Second, Percentile: 99})
	wantWords(t, a, "Deploy a.", `Misses (1): {"jugs":`)
}

func TestReadingALogStopsInTimeAndSeesTheOdd(t *testing.T) {
	endless := func(yield func(Entry, error) bool) {
		for line := 1; ; line++ {
			e := entry(line)
			if line == 777 {
				e.Puzzle = jug.Must(jug.Spec{Jugs: []int64{30, 50, 700, 900}, Goal: jug.Amount(1)})
			}
			if !yield(e, nil) {
				return
			}
		}
	}
	req := &Request{Known: catalog.All(), Settings: record.Settings{Solvers: []string{"euclid", "bfs"}}}
	m, err := newMeasurement(t.Context(), req, endless, nil)
	if err != nil || !m.log.unread || m.source.total() != leastRead {
		t.Fatalf("got %+v and %v", m, err)
	}
	if m.ruledOut["euclid"] == nil || m.ruledOut["bfs"] != nil {
		t.Error("one odd puzzle must rule out the solvers that do not handle it, and no others")
	}
}
