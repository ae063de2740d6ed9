package cli

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/algorithms/euclid"
)

// The scripts have these commands: compare; the same with faulty solvers too, with
// a user's solver, with one under two names, with two of one name, with one named as ours is, or with one
// slowed; and a contestant's program with a fault of choice.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"compare":    func() { Main() },
		"faulty":     func() { Main(faultySolvers()...) },
		"mine":       func() { Main(copied{bfs.Solver{}, "my bfs"}) },
		"copies":     func() { Main(copied{bfs.Solver{}, "a"}, copied{bfs.Solver{}, "b"}) },
		"twin":       func() { Main(euclid.Solver{}, euclid.Solver{}) },
		"namesake":   func() { Main(faulty{name: "astar", spoil: func(r *algorithms.Result) { r.Moves = 77 }}) },
		"plus0":      func() { os.Exit(execute(slowedSolvers(0))) },
		"plus4":      func() { os.Exit(execute(slowedSolvers(4))) },
		"plus11":     func() { os.Exit(execute(slowedSolvers(11))) },
		"plus15":     func() { os.Exit(execute(slowedSolvers(15))) },
		"plus50":     func() { os.Exit(execute(slowedSolvers(50))) },
		"plus9900":   func() { os.Exit(execute(slowedSolvers(9900))) },
		"contestant": contestant,
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "narrow": narrow, "await": await, "chop": chop},
	})
}

// exits CODE PROGRAM ARG... runs a program, and wants that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if failed := new(exec.ExitError); errors.As(err, &failed) {
		got, err = failed.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(got) != args[0] {
		ts.Fatalf("got exit code %d, want %s", got, args[0])
	}
}

// narrow [LINES] wants standard output to fit 80 columns, and so many lines.
func narrow(ts *testscript.TestScript, _ bool, args []string) {
	lines := strings.Split(ts.ReadFile("stdout"), "\n")
	for _, line := range lines {
		if utf8.RuneCountInString(line) > 80 {
			ts.Fatalf("wider than 80 columns: %s", line)
		}
	}
	if most, err := strconv.Atoi(strings.Join(args, "")); err == nil && len(lines) > most {
		ts.Fatalf("got %d lines, want at most %d", len(lines), most)
	}
}

// await N TEXT FILE waits until a file has the text N times.
func await(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[0])
	ts.Check(err)
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(5 * time.Millisecond) {
		if text, err := os.ReadFile(ts.MkAbs(args[2])); err == nil && strings.Count(string(text), args[1]) >= n {
			return
		}
	}
	ts.Fatalf("%s never had %q %d times", args[2], args[1], n)
}

// chop FILE cuts a file off within its last line.
func chop(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))-30)))
}
