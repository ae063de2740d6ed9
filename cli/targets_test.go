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

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/command/diff"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// These benchmarks measure the suite itself, for the figures in docs/method.md.
// Each takes minutes.
var (
	targets = flag.Bool("targets", false, "run the benchmarks that measure the suite itself")
	keep    = flag.String("keep", "", "keep the runs of those benchmarks in this folder, and use any that are there")
)

func target(b *testing.B) {
	if !*targets {
		b.Skip("it takes minutes; add -targets")
	}
}

// command runs one of the test's commands, and returns its output. An exit code
// of 1 is a verdict, and no failure.
func command(b *testing.B, slow, line string) []byte {
	words := strings.Fields(line)
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Env = append(os.Environ(), "SLOW="+slow)
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || failed.ExitCode() != int(exitNo)) {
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

func median(values []float64) float64 { return analysis.Median(values).Value }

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
	target(b)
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

// BenchmarkRepeatability takes two default runs, and compares each cell's ratio
// to euclid between them, and with the quotient of benchstat's medians.
func BenchmarkRepeatability(b *testing.B) {
	idleAndBusy(b, func(b *testing.B, load string) {
		first := analysis.New(take(b, load+"-1", "", "compare run --baseline euclid"))
		second := analysis.New(take(b, load+"-2", "", "compare run --baseline euclid"))
		compareRuns(b, first, second)
		reportLoad(b, first.Run, second.Run)
		b.ReportMetric(float64(min(fewestSamples(first.Run), fewestSamples(second.Run))), "fewest-samples")
	})
}

// fewestSamples returns the fewest that a cell of under 1 ms has.
func fewestSamples(run *record.Run) int {
	fewest := math.MaxInt
	for _, c := range analysis.New(run).Cells {
		if c.Time.Value < float64(time.Millisecond) {
			fewest = min(fewest, len(c.Samples))
		}
	}
	return fewest
}

func compareRuns(b *testing.B, first, second *analysis.Analysis) {
	var ratios, agree, overlap, holdMedians float64
	var halfWidths []float64
	for _, x := range first.Cells {
		y := second.Comparison(x.Task, false).Cell(x.Solver)
		if !x.OK() || !y.OK() || x.Solver == x.Baseline {
			continue
		}
		ratios++
		if max(x.Ratio.Value/y.Ratio.Value, y.Ratio.Value/x.Ratio.Value) <= 1.1 {
			agree++
		} else {
			fmt.Printf("%v: %v and %v\n", x, x.Ratio, y.Ratio)
		}
		if x.Ratio.Bounded() && y.Ratio.Bounded() && x.Ratio.Lo <= y.Ratio.Hi && y.Ratio.Lo <= x.Ratio.Hi {
			overlap++
		}
		for run, c := range map[*analysis.Analysis]*analysis.CellStats{first: x, second: y} {
			halfWidths = append(halfWidths, 100*(c.Ratio.Hi-c.Ratio.Lo)/2/c.Ratio.Value)
			quotient := median(c.Timing.Ns) / median(run.Comparison(c.Task, false).Cell(c.Baseline).Timing.Ns)
			if c.Ratio.Bounded() && c.Ratio.Lo <= quotient && quotient <= c.Ratio.Hi {
				holdMedians++
			}
		}
	}
	b.ReportMetric(ratios, "ratios")
	b.ReportMetric(100*agree/ratios, "%-within-a-tenth")
	b.ReportMetric(100*overlap/ratios, "%-overlap")
	b.ReportMetric(100*holdMedians/(2*ratios), "%-hold-medians")
	b.ReportMetric(median(halfWidths), "%-half-width")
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

// liveTrials runs diff --live once for each of the solvers, which the build plus0
// leaves as it is and the others slow. With alone, it measures only that solver.
func liveTrials(b *testing.B, build, flags string, solvers []string, alone bool) {
	var alarms, caught, longest, unclear, cells float64
	var runs []*record.Run
	for _, solver := range solvers {
		dir, begun := filepath.Join(b.TempDir(), "kept"), time.Now()
		line := fmt.Sprintf("compare diff --live plus0 %s %s --out %s", build, flags, dir)
		if alone {
			line += " --solver " + solver
		}
		command(b, solver, line)
		longest = max(longest, time.Since(begun).Seconds())
		d := must(must(diff.Open(dir)).Compare())
		runs = append(runs, must(record.Open(filepath.Join(dir, "old"))))
		if d.Failed() {
			alarms++
		}
		if slower(d, solver) && slices.Equal(d.Regressed(), []string{solver}) {
			caught++
		}
		if same := build == "plus0"; same && d.Failed() || !same && !slower(d, solver) {
			fmt.Printf("wrong with %s:\n%s", solver, d.Text())
		}
		for _, r := range d.Rows {
			cells++
			if r.Verdict == diff.Unclear {
				unclear++
			}
		}
	}
	b.ReportMetric(float64(len(solvers)), "trials")
	b.ReportMetric(alarms, "alarms")
	b.ReportMetric(caught, "caught-and-named")
	b.ReportMetric(100*unclear/cells, "%-unclear")
	b.ReportMetric(longest, "longest-s")
	reportLoad(b, runs...)
}

// slower goes by time alone, since more work also allocates more.
func slower(d *diff.Diff, solver string) bool {
	return slices.ContainsFunc(d.Rows, func(r diff.Row) bool { return r.Solver == solver && r.Verdict == diff.Slower }) ||
		slices.ContainsFunc(d.Totals, func(t diff.Total) bool { return t.Solver == solver && t.Verdict == diff.Slower })
}

// inTurn returns so many of the solvers, going round them.
func inTurn(solvers []string, n int) []string { return slices.Repeat(solvers, n)[:n] }

// BenchmarkLive compares one solver's quick cells between two builds, at 5%: 100
// times with the same code, and 20 with 1.1× the work.
func BenchmarkLive(b *testing.B) {
	target(b)
	const flags = "--suite quick --threshold 5%"
	b.Run("same", func(b *testing.B) { liveTrials(b, "plus0", flags, inTurn(quickSolvers(), 100), true) })
	b.Run("slowed", func(b *testing.B) { liveTrials(b, "plus10", flags, inTurn(quickSolvers(), 20), true) })
}

// BenchmarkGate runs the whole gate: 20 times on the same code, and then with
// each solver in turn doing 1.3× the work.
func BenchmarkGate(b *testing.B) {
	target(b)
	const flags = "--suite gate --threshold 10%"
	b.Run("same", func(b *testing.B) { liveTrials(b, "plus0", flags, inTurn(catalog.All().Names(), 20), false) })
	b.Run("slowed", func(b *testing.B) { liveTrials(b, "plus30", flags, catalog.All().Names(), false) })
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
				if d.Failed() {
					alarms++
					fmt.Printf("false alarm:\n%s", d.Text())
				}
			}
			runs = append(runs, next)
		}
		reportLoad(b, runs...)
		b.ReportMetric(alarms, "alarms/20")
		b.ReportMetric(caught, "caught/10")
		b.ReportMetric(float64(fewestSamples(runs[0])), "fewest-samples")
	})
}

// BenchmarkAgreement compares the runner's ns/op with that of go test, on cells
// of 100 ns to 10 ms. The two take turns, so that they meet the same machine.
func BenchmarkAgreement(b *testing.B) {
	target(b)
	binary := filepath.Join(b.TempDir(), "bench.test")
	must(exec.Command("go", "test", "-c", "-o", binary, "../bench").Output())
	var ratios []float64
	for _, size := range []int{100, 10_000} {
		ours, theirs := record.NewRun(record.Header{}, record.Machine{}), record.NewRun(record.Header{}, record.Machine{})
		for i := range 10 {
			ours.Merge(take(b, fmt.Sprint("agreement-", size, "-", i), "", fmt.Sprint("compare run --puzzle boj14867 --rounds 1 --size ", size)), "")
			out := must(exec.Command(binary, "-test.benchtime=40ms", fmt.Sprintf("-test.bench=Solve/boj14867/typical/size=%d$", size)).Output())
			theirs.Merge(must(record.Read(bytes.NewReader(out), "")), "")
		}
		for _, c := range analysis.New(theirs).Cells {
			if c.Time.Value >= 100 && c.Time.Value <= 1e7 {
				ratios = append(ratios, analysis.NewCellStats(ours.Cells[c.Cell]).Time.Value/c.Time.Value)
				fmt.Printf("%v: %s, and the runner has %.2f×\n", c, units.Time(c.Time.Value), ratios[len(ratios)-1])
			}
		}
	}
	b.ReportMetric(float64(len(ratios)), "cells")
	b.ReportMetric(median(ratios), "median-ratio")
	b.ReportMetric(float64(len(slices.DeleteFunc(ratios, func(r float64) bool { return math.Abs(r-1) > 0.1 }))), "within-10%")
}
