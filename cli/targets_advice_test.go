package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/internal/workload/oracle"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// said is what the tests read of recommend --json.
type said struct {
	Solver, Nearest, Remedy string
	Timed                   int
	MemoryLimit             int64 `json:"memory_limit"`
	Rejected                map[string]string
	WorstNs                 float64 `json:"worst_ns"`
	OverLimit               int     `json:"over_limit"`
	Misses                  []struct{ Line int }
}

func askAdvice(b *testing.B, flags string) (s said) {
	must(0, json.Unmarshal(command(b, "", "compare recommend --json "+flags), &s))
	return s
}

// A need is a workload of BenchmarkAdvice. It has a limit on memory, or a choice
// of solvers, or neither.
type need struct {
	kind    workload.Kind
	size    int64
	memory  int64
	solvers string
}

func needs() []need {
	const searches = "bfs,bfs-grid,bfs-map,bidirectional,astar"
	return []need{
		{"comoara2", 10, 0, ""}, {"comoara2", 1000, 0, "cycle,cycle-both,bfs,billiard"},
		{"hdu1495", 100, 64, ""}, {"hdu1495", 1000, 0, searches},
		{"boj14867", 30, 0, ""}, {"boj14867", 1000, 4096, searches + ",billiard"},
		{"pour1", 1000, 0, ""}, {"uva571", 100, 0, "cycle,cycle-both,lattice,billiard"},
		{"three", 10, 0, ""}, {"three", 1000, 1024, ""}, {"three", 100, 0, searches},
		{"four", 10, 0, ""}, {"four", 100, 0, ""},
		{"five", 10, 0, ""}, {"five", 30, 0, ""}, {"five", 100, 0, ""},
		{"three-tap", 10, 0, ""}, {"three-tap", 100, 0, searches},
		{"six-tap", 10, 0, ""}, {"six-tap", 100_000, 0, "lattice,auto"},
	}
}

// BenchmarkAdvice asks for advice on 40 workloads: 20 as counts and as plans. It
// measures each again in a run of its own, and holds the solver to the best that fits.
func BenchmarkAdvice(b *testing.B) {
	tuning.Only(b)
	var good, broken float64
	for i, n := range needs() {
		for _, output := range workload.Outputs {
			flags := fmt.Sprintf("--puzzle %s --size %d --output %s --seed %d", n.kind, n.size, output, 100+i)
			if n.solvers != "" {
				flags += " --solver " + n.solvers
			}
			limit, shapes := "", " --shape typical"
			if n.memory > 0 {
				limit, shapes = fmt.Sprintf(" --max-memory %dB", n.memory), " --shape typical,longest,unsolvable"
			}
			chosen := askAdvice(b, flags+limit).Solver
			a := analysis.New(take(b, fmt.Sprint("advice-", i, "-", output), "", "compare run "+flags+shapes))
			typical, judge := a.Comparisons[0], n.kind.Family().Problem
			fit := slices.DeleteFunc(slices.Clone(typical.Timed), func(c *analysis.CellStats) bool {
				tooLarge := slices.ContainsFunc(a.Cells, func(o *analysis.CellStats) bool {
					return o.Solver == c.Solver && n.memory > 0 && !(o.MaxBytes <= float64(n.memory))
				})
				return tooLarge || !c.Shortest && judge != nil && judge.Format.NeedsShortest()
			})
			c := typical.Cell(chosen)
			switch {
			case !slices.Contains(fit, c):
				broken++
				fmt.Printf("%v: %q does not fit\n", typical.Task, chosen)
			case c.Over(fit[0]).Value <= 1.05:
				good++
			default:
				fmt.Printf("%v: %s takes %v the time of %s\n", typical.Task, chosen, c.Over(fit[0]), fit[0].Solver)
			}
		}
	}
	b.ReportMetric(good, "within-5%/40")
	b.ReportMetric(broken, "needs-broken")
}

// BenchmarkTwins asks 100 times for a choice between two copies of bfs, and counts how
// often one is rejected as slower. A copy is no twin of bfs itself, since it adds a call.
func BenchmarkTwins(b *testing.B) {
	tuning.Only(b)
	rejected := 0
	for seed := range 100 {
		var s said
		out := must(exec.Command("copies", "recommend", "--json", "--puzzle", "boj14867", "--size", "100", "--solver", "a,b", "--seed", fmt.Sprint(seed)).Output())
		must(0, json.Unmarshal(out, &s))
		rejected += len(s.Rejected)
	}
	b.ReportMetric(float64(rejected), "rejected/100")
}

// requestLog returns thousands of puzzles of one move, and a few that take a search.
func requestLog(seed uint64) (puzzles []jug.Puzzle) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range 2000 + random.IntN(3000) {
		jugs := []int64{500 + random.Int64N(100), 400 + random.Int64N(100), 300 + random.Int64N(100)}
		puzzles = append(puzzles, jug.Must(jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: jug.Amount(jugs[random.IntN(3)])}))
	}
	for range 1 + random.IntN(14) {
		jugs := []int64{101 + 2*random.Int64N(100), 90 + random.Int64N(100), 60 + random.Int64N(100)}
		goal := jug.Exactly(1+random.Int64N(jugs[0]-1), 0, 1+random.Int64N(jugs[2]-1))
		puzzles[random.IntN(len(puzzles))] = jug.Must(jug.Spec{Jugs: jugs, Supply: jug.Tap, Goal: goal})
	}
	return puzzles
}

// timeAgain returns each puzzle's time, as the median of five passes over the log.
func timeAgain(s algorithms.Solver, puzzles []jug.Puzzle) (times []float64) {
	passes := make([][]float64, len(puzzles))
	answers := must(oracle.New(time.Minute, algorithms.Limits{}).Find(context.Background(), puzzles))
	for range 5 {
		for i, p := range puzzles {
			begun := time.Now()
			r := must(s.Count(context.Background(), p, algorithms.Limits{}))
			passes[i] = append(passes[i], float64(time.Since(begun)))
			if naive.Moves(r) != answers.Fewest[i] {
				panic(fmt.Sprint("a wrong answer to ", p))
			}
		}
	}
	for _, pass := range passes {
		times = append(times, median(pass))
	}
	return times
}

// BenchmarkLogs asks for advice on 20 logs, under limits from 100 µs to 100 ms, and
// times each whole log again. The limit, or the one offered in its place, must hold,
// unless the advice warned that the winner is within 2× of it.
func BenchmarkLogs(b *testing.B) {
	tuning.Only(b)
	var deployed, remedies, broken, unwarned, nearest float64
	for seed := range uint64(20) {
		puzzles, path := requestLog(seed), filepath.Join(b.TempDir(), "log.jsonl")
		must(0, os.WriteFile(path, []byte(must(judge.JSONL.Input(puzzles...))), 0o600))
		limit := []time.Duration{100 * time.Microsecond, time.Millisecond, 10 * time.Millisecond, 100 * time.Millisecond}[seed%4]
		s := askAdvice(b, fmt.Sprint("--format jsonl --cases ", path, " --max-latency ", limit))
		warned := s.Solver != "" && 2*s.WorstNs > float64(limit)
		if s.Solver != "" {
			deployed++
		} else {
			remedies++
			s.Solver, limit = s.Nearest, must(duration(strings.TrimPrefix(s.Remedy, "--max-latency above ")))
		}
		share := slices.Max(timeAgain(catalog.All().Find(s.Solver), puzzles)) / float64(limit)
		if share > 1 || s.Timed != len(puzzles) {
			broken++
			if !warned || share > 2 {
				unwarned++
			}
		}
		nearest = max(nearest, share)
		fmt.Printf("log %d: %s, timed on %d of %d, takes %.2f of %v, warned: %v\n", seed, s.Solver, s.Timed, len(puzzles), share, limit, warned)
	}
	b.ReportMetric(deployed, "deployed")
	b.ReportMetric(remedies, "remedies")
	b.ReportMetric(broken, "broken")
	b.ReportMetric(unwarned, "broken-unwarned")
	b.ReportMetric(nearest, "most-of-limit")
}

// logWithMisses writes a log of two large jugs, in which some lines are
// six closed jugs and a state. No solver answers one of those in seconds.
func logWithMisses(b *testing.B, lines int, isHard func(line int) bool) (path string) {
	random := rand.New(rand.NewPCG(1, 0))
	var puzzles []jug.Puzzle
	for line := 1; line <= lines; line++ {
		spec := jug.Spec{Jugs: []int64{2e6 + random.Int64N(8e6), 2e6 + random.Int64N(8e6)}, Goal: jug.Amount(1 + random.Int64N(1e6))}
		if isHard(line) {
			shift := int64(line)
			spec.Jugs = []int64{8_100_013, 6_700_021, 5_300_033, 4_100_041, 2_900_053, 1_700_063}
			spec.Goal = jug.Exactly(2_500_001+shift, 2_100_002-shift, 1_900_003, 1_300_004, 300_003, 0)
		}
		puzzles = append(puzzles, jug.Must(spec))
	}
	path = filepath.Join(b.TempDir(), "log.jsonl")
	must(0, os.WriteFile(path, []byte(must(judge.JSONL.Input(puzzles...))), 0o600))
	return path
}

// BenchmarkMisses times the advice on logs with requests that have no answer, and
// fails unless it names auto, covers the whole log, and lists just those requests.
func BenchmarkMisses(b *testing.B) {
	tuning.Only(b)
	last := func(line int) bool { return line == 2000 }
	fiftieth := func(line int) bool { return line%50 == 0 }
	for _, c := range []struct {
		name, flags string
		lines, hard int
		isHard      func(int) bool
		fits        bool
	}{
		{"last-of-2000", "--max-latency 100ms", 2000, 1, last, false},
		{"last-of-2000-p99", "--max-latency 100ms --percentile 99", 2000, 1, last, true},
		{"20-of-1000-p95", "--max-latency 50ms --percentile 95", 1000, 20, fiftieth, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			path := logWithMisses(b, c.lines, c.isHard)
			begun := time.Now()
			s := askAdvice(b, "--format jsonl --cases "+path+" "+c.flags)
			b.ReportMetric(time.Since(begun).Seconds(), "s")
			if cmp.Or(s.Solver, s.Nearest) != "auto" || (s.Solver != "") != c.fits || s.Timed != c.lines || s.OverLimit != c.hard || len(s.Misses) != c.hard {
				b.Fatalf("got %+v", s)
			}
			for _, miss := range s.Misses {
				if !c.isHard(miss.Line) {
					b.Errorf("line %d is a miss", miss.Line)
				}
			}
		})
	}
}

// BenchmarkLargeLog asks for advice on a log of boj14867 puzzles. The memory is the
// peak of the largest process, where the system tells it.
func BenchmarkLargeLog(b *testing.B) {
	tuning.Only(b)
	for _, c := range []struct {
		lines    int
		duration time.Duration
	}{{1e6, time.Second}, {1e6, 18 * time.Second}, {1e7, time.Second}, {1e7, 18 * time.Second}} {
		b.Run(fmt.Sprintf("lines=%d/duration=%v", c.lines, c.duration), func(b *testing.B) {
			cmd := exec.Command("compare", "recommend", "--json", "--format", "boj14867", "--cases", largeLog(b, c.lines), "--duration", c.duration.String())
			forgetPeak(b)
			begun := time.Now()
			out, _ := cmd.Output() // With too little time, the question may be open.
			took := time.Since(begun)
			var s said
			must(0, json.Unmarshal(out, &s))
			b.ReportMetric(took.Seconds(), "s")
			b.ReportMetric(float64(s.Timed), "covered")
			if usage := reflect.Indirect(reflect.ValueOf(cmd.ProcessState.SysUsage())); runtime.GOOS == "linux" {
				b.ReportMetric(float64(usage.FieldByName("Maxrss").Int())*1024/1e6, "MB")
			}
		})
	}
}

// forgetPeak lowers our own peak of resident memory to what we now hold, since on
// Linux a child's peak starts at its parent's.
func forgetPeak(b *testing.B) {
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil && runtime.GOOS == "linux" {
		b.Fatal(err)
	}
}

func largeLog(b *testing.B, lines int) (path string) {
	file := must(os.Create(filepath.Join(b.TempDir(), "log.txt")))
	w, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 0))
	for range lines {
		large := 2 + random.IntN(99_999)
		must(fmt.Fprintln(w, 1+random.IntN(large-1), large, 0, random.IntN(large+1)))
	}
	must(0, cmp.Or(w.Flush(), file.Close()))
	return file.Name()
}
