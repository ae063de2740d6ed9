package bench

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/tuning"
)

// goTest runs this package's own benchmarks, through Main, and returns their output.
func goTest(t *testing.T, flags ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), os.Args[0], append([]string{"-test.run=^$"}, flags...)...)
	command.Env = append(os.Environ(), tuning.Variable+"=")
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func TestAPatternThatChoosesNothingGetsOneThatWorks(t *testing.T) {
	for pattern, solver := range map[string]string{"bfs": "bfs", "Solve/solver=euclid$": "euclid", "nothing": "cycle"} {
		output := goTest(t, "-test.bench="+pattern)
		shown := regexp.MustCompile(`^# .* use -bench '(.*)'\nPASS\n`).FindStringSubmatch(output)
		if shown == nil {
			t.Fatalf("%s gives:\n%s", pattern, output)
		}
		output = goTest(t, "-test.bench="+shown[1], "-suite=quick", "-test.benchtime=1x")
		run, err := record.Read(strings.NewReader(output), pattern)
		if err != nil || len(run.Cells) != 12 || strings.Count(output, "/solver="+solver) != 12 || len(run.Described) != 1 {
			t.Errorf("%s should choose %s (%v):\n%s", shown[1], solver, err, output)
		}
	}
}

func TestSkipIsObeyed(t *testing.T) {
	output := goTest(t, "-test.bench=Solve/boj14867//size=10$//=euclid", "-test.skip=Solve////plan", "-test.benchtime=1x")
	if run, err := record.Read(strings.NewReader(output), "f"); err != nil || len(run.Cells) != 1 || strings.Contains(output, "plan") {
		t.Errorf("got %v from:\n%s", err, output)
	}
}

func TestAGivenBenchtimeIsObeyed(t *testing.T) {
	const cell, puzzles = "-test.bench=Solve/boj14867//size=10$/count/=euclid", 16
	passesAndTime := func(benchtime string) (passes, ns float64) {
		fields := regexp.MustCompile(`(\d+)\s+(\S+) ns/op`).FindStringSubmatch(goTest(t, cell, "-test.benchtime="+benchtime))
		passes, _ = strconv.ParseFloat(fields[1], 64)
		ns, _ = strconv.ParseFloat(fields[2], 64)
		return passes, passes * puzzles * ns
	}
	if passes, _ := passesAndTime("7x"); passes != 7 {
		t.Errorf("7x gives %v passes", passes)
	}
	if _, ns := passesAndTime("1s"); ns < 0.99e9 { // That is the default of go test, and not of Main.
		t.Errorf("1s gives %v ns", ns)
	}
}

func TestTheOutputIsMostlyResults(t *testing.T) {
	output := "\n" + goTest(t, "-test.bench=.", "-suite=quick", "-test.benchtime=1x")
	comments, lines := strings.Count(output, "\n#"), strings.Count(output, "\n")-1
	if 5*comments > lines || strings.Contains(output, "BenchmarkCopy") || !strings.Contains(output, tuning.Variable) {
		t.Errorf("%d of %d lines are comments:%s", comments, lines, output)
	}
}
