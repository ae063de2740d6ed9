package record_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

const (
	cellName = "BenchmarkSolve/puzzle=four/shape=typical/size=10/output=count/solver=mine-2"
	opening  = "goos: linux\ngoarch: amd64\ncpu: Made Up\n"
	values   = "   12000\t       800 ns/op\n"
	result   = cellName + "\t" + values
)

func TestARunThatDiedSaysHow(t *testing.T) {
	header := record.Header{Version: 1}.Lines()
	wrong := made.Failed("mine", 10, record.Wrong)
	const failed = "exit status 1\nFAIL\tp\t0.2s\nFAIL\n"
	for _, c := range []struct{ text, how string }{
		{result + "panic: boom\n\ngoroutine 7 [running]:\nexit status 2\nFAIL\tp\t0.2s\nFAIL\n", "panic: boom"},
		{result + cellName + "\tpanic: boom\n", "panic: boom"},
		{result + "runtime: out of room\nfatal error: stack overflow\nexit status 2\n", "fatal error: stack overflow"},
		{result + "signal: killed\nFAIL\tp\t9s\n", "signal: killed"},
		{result + cellName + "\tsignal: interrupt\nFAIL\tp\t9s\n", "signal: interrupt"},
		{result + failed, "exit status 1"},
		{result + "panic: boom\nexit status 2\n" + result + "PASS\n", "panic: boom"},
		{result + "panic: boom\n" + header + result + "PASS\n", "panic: boom"},
		{header + result, "the output ends before go test's PASS or FAIL"},
		{result + "--- FAIL: BenchmarkSolve/x\nFAIL\n" + failed, "BenchmarkSolve/x failed"},

		{result, ""},
		{header + result + header + strings.Replace(result, "=10", "=100", 1) + "PASS\n", ""},
		{result + "panic: only a word\n" + result + "PASS\nok  \tp\t1s\n", ""},
		{result + "PASS\nok  \tp\t1s\npanic: in another package\nexit status 2\nFAIL\tq\t1s\n", ""},
		{result + "--- FAIL: BenchmarkSolve/x\n" + wrong.Line() + "FAIL\n" + failed, ""},
	} {
		run := read(t, opening+c.text)
		said := slices.Contains(run.Warnings, "f: the run died, so cells may be missing: "+c.how)
		if died := c.how != ""; run.Died != died || said != died || !died && run.Warnings != nil {
			t.Errorf("got %v and %q, want %q, from\n%s", run.Died, run.Warnings, c.how, c.text)
		}
	}
}

func TestPrintingWithinAResultIsPassedOver(t *testing.T) {
	want := lines(read(t, opening+result+result))
	for _, printing := range []string{"progress\n", "\n", "....", "1 of 2\n2 of 2\n", "3 4 left\n", "step: 7 ", "2026/01/05 10:11:12 hello\n"} {
		if run := read(t, opening+result+cellName+"\t"+printing+values+"PASS\n"); lines(run) != want || run.Warnings != nil {
			t.Errorf("%q: got %q and\n%s", printing, run.Warnings, lines(run))
		}
	}
}

func TestANameGetsNoValuesButItsOwn(t *testing.T) {
	run := read(t, result+cellName+"\tprogress\nBenchmarkOther-2"+values+values)
	if samples(run) != 1 || len(run.Warnings) != 1 || !strings.Contains(run.Warnings[0], "line 2 is left out") {
		t.Errorf("got %d samples and %q", samples(run), run.Warnings)
	}
}

// prefixed puts a prefix before each line, with the line's number for its N.
func prefixed(prefix, text string) string {
	var log strings.Builder
	for i, line := range slices.Collect(strings.Lines(text)) {
		log.WriteString(strings.ReplaceAll(prefix, "N", strconv.Itoa(i)) + line)
	}
	return log.String()
}

func TestALogsPrefixIsPassedOver(t *testing.T) {
	died := opening + result + "panic: boom\n"
	var events string
	for line := range strings.Lines(died) {
		events += fmt.Sprintf(`{"Time":"2026-01-05T10:11:12Z","Action":"output","Output":%q}`+"\n", line)
	}
	for _, text := range []string{version1(t), died, events} {
		want := read(t, text)
		for _, prefix := range []string{"2026-01-05T10:11:12.NZ ", "bench\tRun it\t2026-01-05T10:11:NZ ", "[10:11:N] ", "job-1  | ", "#12 0.N ", "> "} {
			got := read(t, prefixed(prefix, "starting\n"+text))
			if lines(got) != lines(want) || !slices.Equal(got.Warnings, want.Warnings) {
				t.Errorf("%q: got %q and\n%s", prefix, got.Warnings, lines(got))
			}
		}
	}
}

func TestAPrefixThatIsNotKnownIsNamed(t *testing.T) {
	run := read(t, result+"10:11:12 "+result+"# "+result)
	if want := `f: line 2 is left out: its result comes after "10:11:12 "`; samples(run) != 1 || !slices.Equal(run.Warnings, []string{want}) {
		t.Errorf("got %d samples and %q", samples(run), run.Warnings)
	}
}
