package cli

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// BenchmarkMillionLines times whole processes that each answer a million random
// hdu1495 puzzles, from a file into a file. An op is one puzzle, so its nanoseconds
// are the milliseconds of the process. Every answer is then checked.
func BenchmarkMillionLines(b *testing.B) {
	tuning.Only(b)
	random, fewest := rand.New(rand.NewPCG(1, 0)), map[jug.Puzzle]int64{}
	puzzles := make([]jug.Puzzle, 1_000_000)
	for i := range puzzles {
		s := 2 + random.Int64N(99)
		n := 1 + random.Int64N(s-1)
		puzzles[i] = must(judge.HDU1495.Puzzle(s, n, s-n))
		if _, known := fewest[puzzles[i]]; !known {
			fewest[puzzles[i]], _ = naive.Fewest(puzzles[i], new(1000))
		}
	}
	dir := b.TempDir()
	in, out, gcd := filepath.Join(dir, "in"), filepath.Join(dir, "out"), filepath.Join(dir, "gcd.exe")
	timeCommand := func(b *testing.B, format judge.Format, command ...string) {
		must(0, os.WriteFile(in, []byte(must(format.Input(puzzles...))), 0o600))
		for b.Loop() {
			stdin, stdout := must(os.Open(in)), must(os.Create(out))
			cmd := exec.Command(command[0], command[1:]...)
			cmd.Stdin, cmd.Stdout = stdin, stdout
			must(0, cmd.Run())
			_, _ = stdin.Close(), stdout.Close() // The process has written all that it will.
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(puzzles)), "ns/op")
		checker := judge.NewChecker(strings.NewReader(string(must(os.ReadFile(out)))), format)
		for _, p := range puzzles {
			must(checker.Check(p, func() (int64, error) { return fewest[p], nil }))
		}
		must(0, checker.Done())
	}
	for _, format := range []judge.Format{judge.HDU1495, judge.JSONL} {
		b.Run(string(format), func(b *testing.B) {
			timeCommand(b, format, "compare", "solve", "--count", "--format", string(format))
		})
	}
	b.Run("cpp", func(b *testing.B) {
		if err := exec.Command("g++", "-std=c++17", "-O2", "-o", gcd, "../examples/hdu1495_gcd.cpp").Run(); err != nil {
			b.Skip("g++ failed: ", err)
		}
		timeCommand(b, judge.HDU1495, gcd)
	})
}
