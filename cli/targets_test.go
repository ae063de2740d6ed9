package cli

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/advice"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/regress"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
)

// These benchmarks measure the suite itself, for the figures in docs/method.md.
// Each takes minutes.
var targets = flag.Bool("targets", false, "run the benchmarks that measure the suite itself")

func target(b *testing.B) {
	if !*targets {
		b.Skip("it takes minutes; add -targets")
	}
}

func take(b *testing.B, slow, flags string) *record.Run {
	dir := filepath.Join(b.TempDir(), "run")
	cmd := exec.Command("faulty", strings.Fields("run --solver "+strings.Join(catalog.All().Names(), ",")+" --out "+dir+" "+flags)...)
	cmd.Env = append(os.Environ(), "SLOW="+slow)
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return must(record.Open(dir))
}

// BenchmarkDiffRates compares 20 pairs of quick runs of the same code, and 20
// in which one solver, each in its turn, does half of its puzzles twice.
func BenchmarkDiffRates(b *testing.B) {
	target(b)
	var alarms, caught float64
	before, solvers, options := take(b, "", "--suite quick"), catalog.All().Names(), regress.Options{Threshold: 0.1}
	for i := range 20 {
		slow := solvers[i%len(solvers)]
		v := must(regress.Compare(before, take(b, slow, "--suite quick"), options))
		if slices.ContainsFunc(v.Regressions, func(f regress.Finding) bool { return f.Solver == slow }) {
			caught++
		} else {
			fmt.Println("missed:", slow)
		}
		after := take(b, "", "--suite quick")
		if v = must(regress.Compare(before, after, options)); v.Regressions != nil {
			alarms++
			fmt.Println("false alarm:", v.Regressions)
		}
		before = after
	}
	b.ReportMetric(alarms, "false-alarms/20")
	b.ReportMetric(caught, "caught/20")
}

// BenchmarkAgreement compares the runner with go test on cells of 100 ns to
// 10 ms. The two take turns, so that they meet the same machine.
func BenchmarkAgreement(b *testing.B) {
	target(b)
	binary := filepath.Join(b.TempDir(), "bench.test")
	must(exec.Command("go", "test", "-c", "-o", binary, "../bench").Output())
	var ratios []float64
	for _, size := range []int{100, 10_000} {
		ours, theirs := record.NewRun(record.Header{}, record.Machine{}), record.NewRun(record.Header{}, record.Machine{})
		for range 30 {
			ours.Merge(take(b, "", fmt.Sprint("--puzzle boj14867 --rounds 1 --size ", size)), "")
			out := must(exec.Command(binary, "-test.benchtime=60ms", fmt.Sprintf("-test.bench=Solve/boj14867/typical/size=%d$", size)).Output())
			theirs.Merge(must(record.Read(strings.NewReader(string(out)), "")), "")
		}
		for _, c := range analysis.New(theirs).Cells {
			if c.Time.Median >= 100 && c.Time.Median <= 1e7 {
				ratios = append(ratios, analysis.NewCell(ours.Cells[c.Cell.Cell]).Time.Median/c.Time.Median)
				fmt.Printf("%v: %s, and the runner has %.2f×\n", c, units.Time(c.Time.Median), ratios[len(ratios)-1])
			}
		}
	}
	b.ReportMetric(float64(len(ratios)), "cells")
	b.ReportMetric(analysis.NewEstimate(ratios).Median, "median-ratio")
	b.ReportMetric(float64(len(slices.DeleteFunc(ratios, func(r float64) bool { return math.Abs(r-1) > 0.1 }))), "within-10%")
}

// BenchmarkAdvice asks for advice on 20 workloads, and measures each again
// with another seed.
func BenchmarkAdvice(b *testing.B) {
	target(b)
	const searches = "bfs,bfs-grid,bfs-map,bidirectional"
	var good, broken float64
	for i, w := range []struct {
		kind    workload.Kind
		size    int64
		output  workload.Output
		needs   advice.Needs
		solvers string
	}{
		{"comoara2", 10, "plan", advice.Needs{}, ""},
		{"comoara2", 100, "count", advice.Needs{Shortest: true}, ""},
		{"comoara2", 10_000, "plan", advice.Needs{MaxLatency: 1e5}, ""},
		{"comoara2", 1000, "plan", advice.Needs{}, "cycle,cycle-both,bfs,billiard"},
		{"hdu1495", 10, "count", advice.Needs{}, ""},
		{"hdu1495", 100, "count", advice.Needs{MaxMemory: 1}, ""},
		{"hdu1495", 10_000, "plan", advice.Needs{}, searches},
		{"boj14867", 30, "plan", advice.Needs{}, ""},
		{"boj14867", 100_000, "plan", advice.Needs{MaxMemory: 1 << 20}, "cycle,cycle-both,bfs,bfs-map,euclid,billiard,auto"},
		{"boj14867", 1e18, "count", advice.Needs{MaxLatency: 1e6}, "euclid,billiard,auto,bfs"},
		{"boj14867", 1000, "count", advice.Needs{MaxMemory: 4096}, searches + ",billiard"},
		{"three", 10, "count", advice.Needs{}, ""},
		{"three", 30, "plan", advice.Needs{}, ""},
		{"three", 1000, "count", advice.Needs{MaxMemory: 1024}, ""},
		{"three", 10_000, "plan", advice.Needs{MaxLatency: 1e6}, ""},
		{"three", 1000, "plan", advice.Needs{}, searches},
		{"four", 10, "count", advice.Needs{}, ""},
		{"four", 30, "plan", advice.Needs{MaxLatency: 1e7}, ""},
		{"four", 100, "count", advice.Needs{MaxMemory: 1 << 20}, ""},
		{"four", 100, "plan", advice.Needs{}, searches},
	} {
		flags := fmt.Sprintf("--puzzle %s --size %d --output %s", w.kind, w.size, w.output)
		q := advice.Question{Needs: w.needs, Candidates: catalog.All().Names()}
		if w.solvers != "" {
			q.Candidates = strings.Split(w.solvers, ",")
		}
		flags += " --solver " + strings.Join(q.Candidates, ",")
		needs, shapes := fmt.Sprintf(" --shortest=%v", q.Shortest), " --shape typical"
		if q.MaxLatency > 0 {
			needs, shapes = fmt.Sprint(needs, " --max-latency ", q.MaxLatency), " --shape typical,longest,unsolvable"
		} else if q.MaxMemory > 0 {
			needs, shapes = fmt.Sprintf("%s --max-memory %dB", needs, q.MaxMemory), " --shape typical,longest,unsolvable"
		}
		var said struct{ Solver string }
		must(0, json.Unmarshal(must(exec.Command("compare", strings.Fields("recommend --json "+flags+needs)...).Output()), &said))

		dir := filepath.Join(b.TempDir(), "run")
		must(exec.Command("compare", strings.Fields(fmt.Sprint("run --rounds 10 --out ", dir, " --seed ", 100+i, " ", flags, shapes))...).Output())
		run := must(record.Open(dir))
		q.Parts, q.Shortest = must(advice.StoredParts(run, w.kind, w.size, w.output)), q.Shortest || w.kind == "hdu1495" || w.kind == "boj14867"
		var chosen, best analysis.Estimate
		for _, solver := range slices.Clone(q.Candidates) {
			q.Candidates = []string{solver}
			if c := advice.Decide(run, q).Winner; c != nil {
				if solver == said.Solver {
					chosen = c.Time
				}
				if best.Values == nil || c.Time.Median < best.Median {
					best = c.Time
				}
			}
		}
		if chosen.Values == nil {
			broken++
		} else if chosen.Median <= 1.05*best.Median {
			good++
		}
		fmt.Printf("%s %d %s: %s, at %.2f× the best\n", w.kind, w.size, w.output, said.Solver, chosen.Median/best.Median)
	}
	b.ReportMetric(good, "good/20")
	b.ReportMetric(broken, "needs-broken")
}
