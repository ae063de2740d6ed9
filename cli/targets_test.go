package cli

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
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

// reportLoad says how busy the machine was: the probe's time in the median
// sample, over its least in any. It is near 1 if most samples met a quiet moment.
func reportLoad(b *testing.B, runs ...*record.Run) {
	var probes []float64
	for _, run := range runs {
		for _, c := range run.Cells {
			for _, s := range c.Samples {
				probes = append(probes, s.Probe)
			}
		}
	}
	probes = slices.DeleteFunc(probes, math.IsNaN)
	b.ReportMetric(median(probes)/slices.Min(probes), "load")
}

// BenchmarkRepeatability takes two default runs, on an idle machine and beside a
// busy core, and compares each cell's ratio to euclid between them.
func BenchmarkRepeatability(b *testing.B) {
	target(b)
	for _, load := range []string{"idle", "busy"} {
		b.Run(load, func(b *testing.B) {
			if load == "busy" {
				go func(ctx context.Context) {
					for ctx.Err() == nil {
						sha256.Sum256(make([]byte, 1<<12))
					}
				}(b.Context())
			}
			first := analysis.New(take(b, load+"-1", "", "compare run --baseline euclid"))
			second := analysis.New(take(b, load+"-2", "", "compare run --baseline euclid"))
			compareRuns(b, first, second)
			reportLoad(b, first.Run, second.Run)
		})
	}
}

func compareRuns(b *testing.B, first, second *analysis.Analysis) {
	var cells, agree, overlap float64
	var halfWidths []float64
	for _, x := range first.Cells {
		y := second.Comparison(x.Task, false).Cell(x.Solver)
		if !x.OK() || !y.OK() {
			continue
		}
		if x.Solver == x.Baseline {
			continue
		}
		cells++
		if max(x.Ratio.Value/y.Ratio.Value, y.Ratio.Value/x.Ratio.Value) <= 1.1 {
			agree++
		} else {
			fmt.Printf("%v: %v and %v\n", x, x.Ratio, y.Ratio)
		}
		if x.Ratio.Bounded() && y.Ratio.Bounded() && x.Ratio.Lo <= y.Ratio.Hi && y.Ratio.Lo <= x.Ratio.Hi {
			overlap++
		}
		for _, r := range []analysis.Ratio{x.Ratio, y.Ratio} {
			halfWidths = append(halfWidths, 100*(r.Hi-r.Lo)/2/r.Value)
		}
	}
	b.ReportMetric(cells, "cells")
	b.ReportMetric(agree, "within-10%")
	b.ReportMetric(overlap, "overlap")
	b.ReportMetric(median(halfWidths), "median-half-width-%")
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

// BenchmarkLive compares each solver's quick cells in turn between two builds:
// 100 times with the same code, and 20 with 1.1× the work.
func BenchmarkLive(b *testing.B) {
	target(b)
	for _, c := range []struct {
		build  string
		trials int
	}{{"plus0", 100}, {"plus10", 20}} {
		b.Run(c.build, func(b *testing.B) {
			var alarms, longest float64
			verdicts := map[diff.Verdict]int{}
			for i := range c.trials {
				solver, begun := quickSolvers()[i%len(quickSolvers())], time.Now()
				var d struct {
					Regression bool
					Cells      []struct{ Verdict diff.Verdict }
				}
				must(0, json.Unmarshal(command(b, solver, "compare diff --live plus0 "+c.build+" --suite quick --threshold 5% --json --solver "+solver), &d))
				longest = max(longest, time.Since(begun).Seconds())
				if d.Regression {
					alarms++
				}
				if d.Regression != (c.build != "plus0") {
					fmt.Println("wrong about", solver)
				}
				for _, cell := range d.Cells {
					verdicts[cell.Verdict]++
				}
			}
			fmt.Println("cells:", verdicts)
			b.ReportMetric(alarms, fmt.Sprint("alarms/", c.trials))
			b.ReportMetric(longest, "longest-s")
		})
	}
}

// BenchmarkDiffRates compares 20 pairs of stored quick runs of the same code, and
// 10 in which one solver, each in its turn, does 1.2× the work.
func BenchmarkDiffRates(b *testing.B) {
	target(b)
	var alarms, caught float64
	options := diff.Options{Threshold: 0.1}
	before := take(b, "same-0", "", "plus0 run --suite quick")
	runs := []*record.Run{before}
	for i := range 20 {
		if slow := quickSolvers()[i/2%len(quickSolvers())]; i%2 == 0 {
			d := must(diff.Compare(before, take(b, fmt.Sprint("slowed-", i), slow, "plus20 run --suite quick"), options))
			inCell := slices.ContainsFunc(d.Rows, func(r diff.Row) bool { return r.Solver == slow && r.Verdict == diff.Slower })
			inAll := slices.ContainsFunc(d.Totals, func(t diff.Total) bool { return t.Solver == slow && t.Verdict == diff.Slower })
			if inCell || inAll {
				caught++
			} else {
				fmt.Println("missed:", slow, d.Totals)
			}
		}
		after := take(b, fmt.Sprint("same-", i+1), "", "plus0 run --suite quick")
		if d := must(diff.Compare(before, after, options)); d.Failed() {
			alarms++
			fmt.Println("false alarm:", d.Rows[0], d.Findings)
		}
		before = after
		runs = append(runs, after)
	}
	reportLoad(b, runs...)
	b.ReportMetric(alarms, "false-alarms/20")
	b.ReportMetric(caught, "caught/10")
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
