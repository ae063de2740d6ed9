package record

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// failWord is how package testing reports a benchmark that failed.
const failWord = "--- FAIL: "

// A goTest follows what go test says of the process that ran the benchmarks.
//
// A process that ends in order prints PASS or FAIL alone on a line. Only then
// does the go command add its own lines. If one of those comes first, the
// process died.
type goTest struct {
	// running is set from our first line to the verdict.
	running bool
	// lastWords are the first of a panic, if no benchmark has begun since.
	lastWords string
	// died says how the process did, and failed names a benchmark of ours that failed.
	died, failed string
}

var (
	panicLine     = regexp.MustCompile(`(panic|fatal error|SIG[A-Z]+): .*`)
	goCommandLine = regexp.MustCompile(`^(exit status \w+$|signal: |FAIL\s+\S|\*\*\* Test killed)`)
)

func (t *goTest) watch(line string) {
	if strings.HasPrefix(line, resultWord) {
		t.running, t.lastWords = true, ""
		line = strings.Join(strings.Fields(line)[1:], " ") // What ends a repeat follows its name.
	}
	if _, name, found := strings.Cut(line, failWord); found && strings.HasPrefix(name, "BenchmarkSolve") {
		t.failed = cmp.Or(t.failed, name)
	}
	switch {
	case !t.running:
	case line == "PASS" || strings.HasPrefix(line, "ok  "):
		*t = goTest{died: t.died}
	case line == "FAIL":
		t.running = false
	case goCommandLine.MatchString(line):
		t.running, t.died = false, cmp.Or(t.died, t.lastWords, line)
	case t.lastWords == "" && strings.Contains(line, ": "):
		t.lastWords = panicLine.FindString(line)
	}
}

// end notes that the output is over. People cut results out of it, so the lack
// of a verdict counts only where one is due.
func (t *goTest) end(verdictDue bool) {
	if !t.running {
		return
	}
	t.died = cmp.Or(t.died, t.lastWords)
	if verdictDue {
		t.died = cmp.Or(t.died, "the output ends before go test's PASS or FAIL")
	}
}

// death says how a run died, or returns "". A benchmark that failed counts,
// unless a cell accounts for that.
func (t *goTest) death(run *Run) string {
	if !run.Settings.FromGoTest() {
		return ""
	}
	if t.died != "" || t.failed == "" {
		return fmt.Sprintf("%.200s", t.died)
	}
	if run.First(Status.Bars) != nil {
		return ""
	}
	return fmt.Sprintf("%.200s failed", t.failed)
}
