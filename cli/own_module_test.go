package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"
)

// codeBlocks returns those of a language in one section of a page.
func codeBlocks(page, heading, language string) (blocks []string) {
	_, section, _ := strings.Cut(page, "# "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n##")
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, block[1])
	}
	return blocks
}

// The test starts a module as the manual says, and follows "Under go test" and "Why is mine slower?" in it.
func TestTheManualShowsWhyASolverIsSlower(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it builds a module, in a POSIX shell")
	}
	page := string(must(os.ReadFile("../docs/your-solver.md")))
	dir := filepath.Join(t.TempDir(), "jugs")
	must(0, os.Mkdir(dir, 0o700))
	must(0, os.Symlink(must(filepath.Abs("..")), filepath.Join(dir, "..", "jugbench")))
	shell := func(lines ...string) string {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", strings.Join(lines, "\n"))
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return string(out)
	}
	shell(codeBlocks(page, "A solver in Go", "sh")[0])
	for i, name := range []string{"main.go", "mine/mine_test.go"} {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(codeBlocks(page, "A solver in Go", "go")[i]), 0o600))
	}
	shell("go mod tidy", "go build")

	commands := strings.Split(codeBlocks(page, "Under go test", "sh")[0], "\n")
	if out := shell(commands[0]); strings.Count(out, "\nBenchmarkSolve/") != 4 || strings.Count(out, "/solver=mine") != 4 {
		t.Errorf("%s should time one solver:\n%s", commands[0], out)
	}
	tables := shell(commands[1:]...)
	for _, solver := range []string{"mine", "bfs-map"} {
		if !regexp.MustCompile(`(?m)^` + solver + ` .*±.*±.* n=6\)`).MatchString(tables) {
			t.Errorf("benchstat has no row for %s:\n%s", solver, tables)
		}
	}
	for line := range strings.SplitSeq(tables, "\n") {
		if utf8.RuneCountInString(line) > 100 && !strings.HasPrefix(line, "go: ") {
			t.Errorf("this line is over 100 columns wide:\n%s", line)
		}
	}

	out := shell(codeBlocks(page, "Why is mine slower?", "sh")...)
	for what, pattern := range map[string]string{
		"a table":                    `(?m)^\W*size\W+cycle\W+bfs-map\W+mine\W*$`,
		"the solver in its profile":  `(?m)%\s+example\.com/jugs/mine\.`,
		"benchstat's comparison":     `(?m)solver=mine\S*\s.*\(p=.* n=10\)`,
		"the two files side by side": `before\.txt\W+after\.txt`,
	} {
		if !regexp.MustCompile(pattern).MatchString(out) {
			t.Errorf("the output lacks %s:\n%s", what, out)
		}
	}
	if before := string(must(os.ReadFile(filepath.Join(dir, "before.txt")))); strings.Count(before, "\nBenchmarkSolve/") != 10 {
		t.Errorf("the pattern should choose one cell:\n%s", before)
	}
}
