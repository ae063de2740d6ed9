package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// usersMain is a program with a solver of its own, which sleeps so long for a count.
const usersMain = `package main

import (
	"context"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/cli"
	"github.com/jugbench/jugbench/jug"
)

type mine struct{ euclid.Solver }

func (mine) Name() string { return "mine" }

func (m mine) Count(ctx context.Context, p jug.Puzzle, l algorithms.Limits) (algorithms.Result, error) {
	time.Sleep(%d)
	return m.Solver.Count(ctx, p, l)
}

func main() { cli.Main(mine{}) }
`

// The workflow's own commands are run in a repository whose last commit slows its solver.
func TestTheWorkflowCatchesARegressionAndWritesTheSummary(t *testing.T) {
	for _, tool := range []string{"bash", "git"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("there is no %s", tool)
		}
	}
	t.Parallel()
	repository, temporary := t.TempDir(), t.TempDir()
	summary := filepath.Join(temporary, "summary.md")
	shell := func(script string) (string, error) {
		cmd := exec.Command("bash", "-ec", script)
		cmd.Dir = repository
		cmd.Env = append(os.Environ(), "RUNNER_TEMP="+temporary, "GITHUB_STEP_SUMMARY="+summary, "MAIN=.",
			"FLAGS=--suite gate --puzzle hdu1495 --output count --solver mine")
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	write := func(name, text string) { must(0, os.WriteFile(filepath.Join(repository, name), []byte(text), 0o600)) }

	const module = "github.com/jugbench/jugbench"
	requirements := strings.Replace(string(must(os.ReadFile("../go.mod"))), module, "example.com/mine", 1)
	write("go.mod", fmt.Sprintf("%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", requirements, module, must(filepath.Abs(".."))))
	write("go.sum", string(must(os.ReadFile("../go.sum"))))
	for _, sleep := range []time.Duration{0, 100 * time.Microsecond} {
		write("main.go", fmt.Sprintf(usersMain, sleep))
		if out, err := shell("git init -q; git add .; git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm solver"); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}

	steps := regexp.MustCompile(`run: \|\r?\n((?: {10}.*\n)+)`).FindAllStringSubmatch(string(must(os.ReadFile("../examples/gate.yml"))), -1)
	if len(steps) != 3 {
		t.Fatalf("got %d steps", len(steps))
	}
	for i, step := range steps {
		isGate := i == 1
		if out, err := shell(step[1]); (err != nil) != isGate || isGate && !strings.HasSuffix(out, "Regression in mine.\n") {
			t.Fatalf("step %d: %v\n%s", i+1, err, out)
		}
	}
	// The summary is written once more, as if a build had failed.
	must(0, os.Remove(filepath.Join(temporary, "new")))
	must(shell(steps[2][1]))
	if text := string(must(os.ReadFile(summary))); !strings.HasPrefix(text, "### Regression in mine.") || !strings.Contains(text, "### No verdict") {
		t.Errorf("the summary is:\n%s", text)
	}
}
