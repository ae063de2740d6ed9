package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/cycle"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// contestant FORMAT FAULT [FILE] solves a problem as a contestant might. If
// FILE is given, it must exist.
func contestant() {
	format, fault := judge.Format(os.Args[1]), os.Args[2]
	in, out := os.Stdin, os.Stdout
	if format == judge.Comoara2 {
		in, out = must(os.Open("comoara2.in")), must(os.Create("comoara2.out"))
	}
	for _, path := range os.Args[3:] {
		must(os.Stat(path))
	}
	switch fault {
	case "deaf":
		time.Sleep(time.Hour)
	case "parent":
		must(0, exec.Command(os.Args[0], "boj14867", "deaf").Start())
	case "flood":
		for w := bufio.NewWriter(out); ; {
			must(w.WriteString(strings.Repeat("1\n", 1000)))
		}
	}
	answers, puzzles, previous := judge.NewWriter(out, format), judge.NewReader(in, format), int64(0)
	for p := (jug.Puzzle{}); puzzles.Read(&p) == nil; {
		if fault == "either" {
			p = jug.Must(jug.Spec{Jugs: p.Spec().Jugs, Goal: jug.Amount(p.Goal().Amount())})
		}
		r := must(euclid.Solver{}.Solve(context.Background(), p, algorithms.Limits{}))
		moves := naive.Moves(r)
		switch fault {
		case "key":
			moves = search(p, func(s jug.State) string { return fmt.Sprintf("%d%d", s[0], s[1]) }, p.Met)
		case "one-half":
			moves = search(p, p.Format, func(s *jug.State) bool { return 2*s[0] == p.Water() || 2*s[1] == p.Water() || 2*s[2] == p.Water() })
		case "one-way":
			moves = naive.Moves(must(cycle.Solver{}.Count(context.Background(), p, algorithms.Limits{})))
		case "overflow":
			if int32(p.Capacity(1)*p.Capacity(2)) < 0 {
				moves = naive.NoPlan
			}
		case "loop":
			for moves == naive.NoPlan {
				time.Sleep(time.Hour)
			}
		case "hopeful":
			if moves == naive.NoPlan {
				moves = 2
			}
		case "stale":
			if previous > 4 && moves == naive.NoPlan {
				moves = previous
			}
		case "trace":
			must(os.Stderr.WriteString(strings.Repeat("a step\n", 1<<20)))
		case "warn":
			if p.Size() == 14 {
				fmt.Fprintln(os.Stderr, "overflow\nand more")
			}
		case "slow":
			time.Sleep(100 * time.Millisecond)
		case "stuck":
			if previous > 4 && moves == naive.NoPlan {
				time.Sleep(time.Hour)
			}
		case "crash":
			_ = 1 / (p.Size() - 3)
		}
		if previous = moves; fault == "no-plan" {
			r.Plan = nil
		}
		must(0, answers.Write(judge.Answer{Solvable: moves >= 0, Moves: moves, Plan: r.Plan}))
	}
	must(0, answers.Flush())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func search(p jug.Puzzle, key func(jug.State) string, met func(*jug.State) bool) int64 {
	seen := map[string]bool{key(p.Start()): true}
	for moves, level := int64(0), []jug.State{p.Start()}; len(level) > 0; moves++ {
		var next []jug.State
		for _, s := range level {
			if met(&s) {
				return moves
			}
			for to := range naive.Successors(&p, s) {
				if !seen[key(to)] {
					seen[key(to)], next = true, append(next, to)
				}
			}
		}
		level = next
	}
	return naive.NoPlan
}

func TestTheManualShowsWhatStressPrints(t *testing.T) {
	var printed strings.Builder
	stress := exec.Command("compare", "stress", "--format", "boj14867", "--", "contestant", "boj14867", "one-way")
	stress.Stderr = &printed
	input, _ := stress.Output() // It exits 1.
	session := "$ compare stress --format boj14867 -- ./a.out > failing.in\n" + printed.String() + "$ cat failing.in\n" + string(input)
	session = "    " + strings.ReplaceAll(strings.TrimSpace(session), "\n", "\n    ") + "\n"
	if page := string(must(os.ReadFile("../docs/your-solver.md"))); !strings.Contains(strings.ReplaceAll(page, "\r", ""), session) {
		t.Errorf("docs/your-solver.md should have:\n%s", session)
	}
}
