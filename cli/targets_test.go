package cli

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/command/diff"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/internal/workload"
)

// These benchmarks measure the suite itself, for the figures in docs/method.md and
// docs/gating.md. Each takes minutes.
var keep = flag.String("keep", "", "keep the runs of those benchmarks in this folder, and use any that are there")

// command runs one of the test's commands, and returns its output. An exit code
// of 1 or 3 is a verdict, and no failure.
func command(b *testing.B, slow, line string) []byte {
	words := strings.Fields(line)
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Env = append(os.Environ(), "SLOW="+slow)
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || failed.ExitCode() != int(exitNo) && failed.ExitCode() != int(exitLimit)) {
		b.Fatalf("%s: %v\n%s\n%s", line, err, out, failed.Stderr)
	}
	return out
}

// take makes a run, which has the given name if it is kept.
func take(b *testing.B, name, slow, line string) *record.Run {
	dir := filepath.Join(cmp.Or(*keep, b.TempDir()), name)
	if _, err := os.Stat(dir); err != nil {
		begun := time.Now()
		command(b, slow, line+" --out "+dir)
		fmt.Printf("%s took %.1f s\n", name, time.Since(begun).Seconds())
	}
	return must(record.Open(dir))
}

func median(values []float64) float64 { return analysis.Median(values) }

// reportLoad says how crowded the host was: the probe's time in the median
// sample, over its least in any. It is near 1 if most samples met a quiet moment.
func reportLoad(b *testing.B, runs ...*record.Run) {
	var probes []float64
	for _, run := range runs {
		for _, c := range run.Cells {
			probes = append(probes, analysis.NewCellStats(c).Values(func(s record.Sample) float64 { return s.Probe })...)
		}
	}
	b.ReportMetric(median(probes)/slices.Min(probes), "load")
}

// idleAndBusy runs a benchmark alone, and then beside a busy core.
func idleAndBusy(b *testing.B, benchmark func(b *testing.B, load string)) {
	tuning.Only(b)
	b.Run("idle", func(b *testing.B) { benchmark(b, "idle") })
	b.Run("busy", func(b *testing.B) {
		go func(ctx context.Context) {
			for ctx.Err() == nil {
				sha256.Sum256(make([]byte, 1<<12))
			}
		}(b.Context())
		benchmark(b, "busy")
	})
}

// slowSearches sit out most rounds of the largest size.
var slowSearches = []string{"bfs-grid", "bfs-map", "astar"}

// pool analyses some runs as one.
func pool(runs ...*record.Run) *analysis.Analysis {
	all := record.NewRun(record.Header{}, record.Machine{})
	for _, run := range runs {
		all.Merge(run, "")
	}
	return analysis.New(all)
}

// holds reports whether a ratio's interval holds another ratio, given that one's own error.
func holds(r, other analysis.Ratio) bool {
	reach := math.Hypot(math.Log(r.Hi/r.Value), math.Log(other.Hi/other.Value))
	return r.Bounded() && math.Abs(math.Log(r.Value/other.Value)) <= reach
}

// BenchmarkSeeds takes the default run with six seeds, and holds each one's ratios
// to euclid against those of the other five pooled.
func BenchmarkSeeds(b *testing.B) {
	tuning.Only(b)
	var runs []*record.Run
	for seed := 1; seed <= 6; seed++ {
		runs = append(runs, take(b, fmt.Sprint("seed-", seed), "", fmt.Sprint("compare run --baseline euclid --seed ", seed)))
	}
	var noInterval float64
	ratios, held, widths := map[string]float64{}, map[string]float64{}, map[string][]float64{}
	gridTimes := map[workload.Task][]float64{}
	for i, run := range runs {
		others := pool(slices.Concat(runs[:i], runs[i+1:])...)
		for _, c := range analysis.New(run).Cells {
			if !c.OK() || c.Solver == c.Baseline {
				continue
			}
			speed := "quick"
			if slices.Contains(slowSearches, c.Solver) {
				speed = "slow"
			}
			ratios[speed]++
			if holds(c.Ratio, others.Comparison(c.Task, false).Cell(c.Solver).Ratio) {
				held[speed]++
			}
			if !c.Ratio.Bounded() {
				noInterval++
			}
			widths[speed] = append(widths[speed], 100*(c.Ratio.Hi-c.Ratio.Lo)/2/c.Ratio.Value)
			if c.Solver == "bfs-grid" && c.Size == workload.LargestSearched {
				gridTimes[c.Task] = append(gridTimes[c.Task], c.Time.Value)
			}
		}
	}
	for speed := range ratios {
		b.ReportMetric(100*held[speed]/ratios[speed], "%-held-"+speed)
		b.ReportMetric(median(widths[speed]), "%-half-width-"+speed)
	}
	var gridSpread float64
	for _, times := range gridTimes {
		gridSpread = max(gridSpread, slices.Max(times)/slices.Min(times))
	}
	b.ReportMetric(100*(held["quick"]+held["slow"])/(ratios["quick"]+ratios["slow"]), "%-held")
	b.ReportMetric(gridSpread, "spread-of-bfs-grid")
	b.ReportMetric(noInterval, "with-no-interval")
	reportLoad(b, runs...)
}

// BenchmarkFixedSets gives how far go test's ratio of bfs to euclid, for boj14867 counts
// at size 100 000, lies from its mean over ten seeds. Each seed is run five times.
func BenchmarkFixedSets(b *testing.B) {
	tuning.Only(b)
	binary := filepath.Join(b.TempDir(), "bench.test")
	must(exec.Command("go", "test", "-c", "-o", binary, "../bench").Output())
	var ratios []float64
	for seed := 1; seed <= 10; seed++ {
		run := record.NewRun(record.Header{}, record.Machine{})
		for range 5 {
			out := must(exec.Command(binary, fmt.Sprint("-seed=", seed), "-test.benchtime=100ms",
				"-test.bench=Solve/boj14867/typical/size=100000$/count/=(bfs|euclid)$").Output())
			run.Merge(must(record.Read(bytes.NewReader(out), "")), "")
		}
		c := analysis.New(run).Comparisons[0]
		ratios = append(ratios, c.Cell("bfs").Over(c.Cell("euclid")).Value)
	}
	mean := stat.Mean(ratios, nil)
	b.ReportMetric(mean, "mean-ratio")
	b.ReportMetric(100*max(slices.Max(ratios)/mean-1, 1-slices.Min(ratios)/mean), "%-farthest")
}

// quickSolvers are those that have cells in the quick suite.
func quickSolvers() (names []string) {
	for _, s := range catalog.All() {
		if s.Supports(workload.BOJ14867.Example()) != algorithms.Unsupported {
			names = append(names, s.Name())
		}
	}
	return names
}

// liveTrials runs diff --live once for each list of solvers, which the build plus0
// leaves as they are and the others slow. With alone, it measures only those solvers.
func liveTrials(b *testing.B, build, flags string, trials [][]string, alone bool) {
	var caught float64
	var seconds []float64
	var runs []*record.Run
	outcomes := map[diff.Outcome]float64{}
	for _, solvers := range trials {
		named := strings.Join(solvers, ",")
		dir, begun := filepath.Join(b.TempDir(), "kept"), time.Now()
		line := fmt.Sprintf("compare diff --live plus0 %s %s --out %s", build, flags, dir)
		if alone {
			line += " --solver " + named
		}
		command(b, named, line)
		seconds = append(seconds, time.Since(begun).Seconds())
		d := must(must(diff.Open(dir)).Compare())
		runs = append(runs, must(record.Open(filepath.Join(dir, "old"))))
		outcomes[d.Outcome()]++
		missed := slices.ContainsFunc(solvers, func(solver string) bool { return !slower(d, solver) })
		if !missed && slices.Equal(d.Regressed(), solvers) {
			caught += float64(len(solvers))
		} else if build != "plus0" || d.Outcome() != diff.Pass {
			fmt.Printf("with %s, after %.0f s:\n%s", named, seconds[len(seconds)-1], d.Text())
		}
	}
	for _, outcome := range []diff.Outcome{diff.Pass, diff.Undecided, diff.Regression} {
		b.ReportMetric(outcomes[outcome], string(outcome))
	}
	b.ReportMetric(caught, "named-for-its-time")
	b.ReportMetric(median(seconds), "median-s")
	b.ReportMetric(slices.Max(seconds), "longest-s")
	reportLoad(b, runs...)
}

// slower goes by time alone, since more work also allocates more.
func slower(d *diff.Diff, solver string) bool {
	return slices.ContainsFunc(d.Rows, func(r diff.Row) bool { return r.Solver == solver && r.Verdict == diff.Slower }) ||
		slices.ContainsFunc(d.Totals, func(t diff.Total) bool { return t.Solver == solver && t.Verdict == diff.Slower })
}

// inTurn returns so many of the solvers, going round them.
func inTurn(solvers []string, n int) []string { return slices.Repeat(solvers, n)[:n] }

// inLists cuts some solvers into lists of so many.
func inLists(solvers []string, each int) [][]string {
	return slices.Collect(slices.Chunk(solvers, each))
}

// BenchmarkLive compares one cell between two builds, 20 times over: with 1.11× the
// work at a threshold of 5%, and with 1.04× at 2%.
func BenchmarkLive(b *testing.B) {
	idleAndBusy(b, func(b *testing.B, _ string) {
		const cell = "--puzzle boj14867 --size 1000 --output count"
		b.Run("1.11", func(b *testing.B) {
			liveTrials(b, "plus11", cell+" --threshold 5%", inLists(inTurn(quickSolvers(), 20), 1), true)
		})
		b.Run("1.04", func(b *testing.B) {
			liveTrials(b, "plus4", cell+" --threshold 2% --duration 15s", inLists(inTurn(quickSolvers(), 20), 1), true)
		})
	})
}

// BenchmarkGate runs the whole gate: 10 times on the same code, and then with
// up to five solvers at a time doing 1.15× the work.
func BenchmarkGate(b *testing.B) {
	idleAndBusy(b, func(b *testing.B, _ string) {
		const flags = "--suite gate --threshold 10%"
		b.Run("same", func(b *testing.B) {
			liveTrials(b, "plus0", flags, inLists(inTurn(catalog.All().Names(), 10), 1), false)
		})
		b.Run("slowed", func(b *testing.B) { liveTrials(b, "plus15", flags, inLists(catalog.All().Names(), 5), false) })
	})
}

// BenchmarkDiffRates takes 11 quick runs of the same code, and compares each with
// the next, both ways round. Between them are 5 in which two solvers each do 1.5×
// the work, until every solver has.
func BenchmarkDiffRates(b *testing.B) {
	idleAndBusy(b, func(b *testing.B, load string) {
		compare := func(old, now *record.Run) *diff.Diff {
			return must(diff.Compare(old, now, diff.Options{Threshold: 0.1}))
		}
		runs := []*record.Run{take(b, load+"-same-0", "", "plus0 run --suite quick")}
		var alarms, caught float64
		for i := range 10 {
			last := runs[i]
			if i%2 == 0 {
				slow := inTurn(quickSolvers(), 10)[i : i+2]
				d := compare(last, take(b, fmt.Sprint(load, "-slowed-", i), strings.Join(slow, ","), "plus50 run --suite quick"))
				caught += float64(len(slices.DeleteFunc(slow, func(solver string) bool { return !slower(d, solver) })))
			}
			next := take(b, fmt.Sprint(load, "-same-", i+1), "", "plus0 run --suite quick")
			for _, d := range []*diff.Diff{compare(last, next), compare(next, last)} {
				if d.Outcome() == diff.Regression {
					alarms++
					fmt.Printf("false alarm:\n%s", d.Text())
				}
			}
			runs = append(runs, next)
		}
		reportLoad(b, runs...)
		b.ReportMetric(alarms, "alarms/20")
		b.ReportMetric(caught, "caught/10")
	})
}
