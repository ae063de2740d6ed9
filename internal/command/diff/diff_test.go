package diff_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jugbench/jugbench/internal/command/diff"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

func bfs(change func(*record.Sample)) record.CellResult {
	return made.Cell("bfs", 10, 100, 1000, change)
}

func scaled(by func() float64) record.CellResult {
	return bfs(func(s *record.Sample) {
		factor := by()
		s.Ns *= factor
	})
}

func times(factor float64) record.CellResult { return scaled(func() float64 { return factor }) }

func compare(t *testing.T, before, after record.CellResult) *diff.Diff {
	t.Helper()
	d, err := diff.Compare(made.Run(before), made.Run(after), diff.Options{Threshold: 0.1})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func failed(d *diff.Diff) bool { return d.Outcome() == diff.Regression }

var outcomes = map[diff.Verdict]diff.Outcome{diff.Slower: diff.Regression, diff.Unclear: diff.Undecided, diff.Same: diff.Pass, diff.Faster: diff.Pass}

func TestEachVerdict(t *testing.T) {
	turn := 0
	noisy := scaled(func() float64 {
		turn++
		return []float64{0.7, 1.9, 1.2}[turn%3]
	})
	busier := bfs(func(s *record.Sample) {
		s.Ns, s.Probe = 1.5*s.Ns, 1.7*s.Probe
	})
	unprobed := bfs(func(s *record.Sample) { s.Ns, s.Probe = 1.5*s.Ns, math.NaN() })
	calmer := bfs(func(s *record.Sample) { s.Probe /= 1.5 })
	for name, c := range map[string]struct {
		after record.CellResult
		want  diff.Verdict
		text  string
	}{
		"unchanged":        {times(1), diff.Same, "Pass: no solver is more than 4% slower, up to size 10."},
		"halved":           {times(0.5), diff.Faster, "0.50×"},
		"slower":           {times(1.5), diff.Slower, "1.50×"},
		"with no probe":    {unprobed, diff.Slower, "no telling whether the machine's speed changed"},
		"a calmer machine": {calmer, diff.Unclear, "1 unclear"},
		"at the threshold": {times(1.09), diff.Unclear, "diff --live"},
		"noisy":            {noisy, diff.Unclear, "could hide a slowdown"},
		"a busier machine": {busier, diff.Unclear, "1 unclear"},
	} {
		d := compare(t, times(1), c.after)
		text := d.JSON()
		if d.Rows[0].Verdict != c.want || d.Outcome() != outcomes[c.want] || !strings.Contains(strings.Join(strings.Fields(d.Text()), " "), c.text) {
			t.Errorf("%s: got\n%s", name, d.Text())
		}
		lines := strings.Split(strings.TrimSpace(d.Text()), "\n")
		last := lines[len(lines)-1]
		if !strings.HasPrefix(strings.ToLower(last), string(d.Outcome())) || !strings.Contains(text, fmt.Sprintf(`"verdict":%q,"conclusion":%q`, d.Outcome(), last)) ||
			!strings.HasPrefix(d.Markdown(), "### "+grid.EscapeMarkdown(last)+"\n") {
			t.Errorf("%s: the verdicts differ in\n%s\n%s\n%s", name, d.Text(), text, d.Markdown())
		}
		if !strings.Contains(text, `"size":10,"output":"count","solver":"bfs"`) || !strings.Contains(text, fmt.Sprintf(`"verdict":%q`, c.want)) {
			t.Errorf("%s: got %s", name, text)
		}
	}
}

func TestChangesComeFirst(t *testing.T) {
	before := made.Run(made.Cell("bfs", 10, 100, 0), made.Cell("euclid", 10, 100, 0), made.Cell("auto", 10, 100, 0))
	after := made.Run(made.Cell("bfs", 10, 100, 0), made.Cell("euclid", 10, 50, 0), made.Cell("auto", 10, 200, 0))
	d, err := diff.Compare(before, after, diff.Options{Threshold: 0.1})
	if err != nil || d.Rows[0].Solver != "auto" || d.Rows[1].Solver != "euclid" {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestWhatIsNotTime(t *testing.T) {
	same, otherAnswers := times(1), times(1)
	same.Answers, otherAnswers.Answers = "a", "b"
	for name, c := range map[string]struct {
		after record.CellResult
		want  string
		worse bool
	}{
		"within threshold": {bfs(func(s *record.Sample) { s.Bytes = 1090 }), "", false},
		"memory":           {bfs(func(s *record.Sample) { s.Bytes = 1200 }), "more memory", true},
		"less memory":      {bfs(func(s *record.Sample) { s.Bytes = 500 }), "less memory", false},
		"allocations":      {bfs(func(s *record.Sample) { s.Allocs = 500 }), "more allocations: 500, up from 0", true},
		"moves":            {bfs(func(s *record.Sample) { s.Moves += 0.001 }), "more moves", true},
		"states":           {bfs(func(s *record.Sample) { s.States++ }), "more states", true},
		"hidden moves":     {otherAnswers, "the mean does not show it", true},
		"wrong":            {made.Failed("bfs", 10, record.Wrong), "is now wrong", true},
		"timeout":          {made.Failed("bfs", 10, record.Timeout), "is now timeout", true},
		"cached":           {made.Failed("bfs", 10, record.Cached), "is now cached", true},
		"new and crashed":  {made.Failed("euclid", 10, record.Crashed), "it is now crashed", true},
		"new and wrong":    {made.Failed("euclid", 10, record.Wrong), "it is now wrong", true},
	} {
		d := compare(t, same, c.after)
		if failed(d) != c.worse || (d.Findings == nil) != (c.want == "") || !strings.Contains(strings.Join(strings.Fields(d.Text()), " "), c.want) {
			t.Errorf("%s: got\n%s", name, d.Text())
		}
	}
}

func TestRunsThatCannotBeCompared(t *testing.T) {
	before, reseeded := made.Run(made.Cell("bfs", 10, 100, 0)), made.Run(made.Cell("bfs", 10, 100, 0))
	reseeded.Workloads[made.Task(10).Set] = record.Workload{Digest: "other"}
	for _, after := range []*record.Run{reseeded, made.Run(made.Cell("bfs", 100, 100, 0)), made.Run(made.Cell("euclid", 10, 100, 0))} {
		if v, err := diff.Compare(before, after, diff.Options{AllowMissing: true}); err == nil {
			t.Errorf("got %+v, want an error", v)
		}
	}
}

func inRounds(cells ...record.CellResult) *record.Run {
	run := made.Run(cells...)
	run.Settings = record.Settings{Rounds: 6, SampleTime: 1, TimeLimit: 1, MemoryLimit: 1}
	return run
}

func TestGoTestTruncatesAllocations(t *testing.T) {
	allocs := func(n float64) record.CellResult { return bfs(func(s *record.Sample) { s.Allocs = n }) }
	for measured, worse := range map[float64]bool{5: false, 5.82: false, 6.5: true} {
		d, err := diff.Compare(made.Run(allocs(5)), inRounds(allocs(measured)), diff.Options{Threshold: 0.1, Exact: true})
		if err != nil || failed(d) != worse {
			t.Errorf("%v: got %+v, %v", measured, d, err)
		}
	}
}

func TestWhatWasNotTimedIsSaidAndNeverPassed(t *testing.T) {
	unsupported := made.Failed("lattice", 10, record.Unsupported)
	d, err := diff.Compare(made.Run(times(1), unsupported), made.Run(times(1), unsupported), diff.Options{Threshold: 0.1})
	if err != nil || !strings.HasSuffix(d.Text(), "Not timed in any cell: lattice.\nPass: no solver is more than 4% slower, up to size 10.\n") || !strings.Contains(d.JSON(), `"untimed":["lattice"]`) {
		t.Errorf("got %+v, %v", d, err)
	}
	if d, err := diff.Compare(made.Run(unsupported), made.Run(unsupported), diff.Options{}); err == nil {
		t.Errorf("with no time at all, got %s", d.Text())
	}
	died := made.Run(times(1))
	died.Died = true
	if d, err := diff.Compare(made.Run(times(1)), died, diff.Options{}); err != nil || !failed(d) {
		t.Errorf("for a run that died, got %+v, %v", d, err)
	}
}

func TestASolversCellsTogetherShowWhatNoneDoesAlone(t *testing.T) {
	var before, after []record.CellResult
	for size := range int64(8) {
		turn := 0
		noisy := func(s *record.Sample) {
			turn++
			s.Ns *= []float64{0.85, 1.15}[turn%2]
		}
		before, after = append(before, made.Cell("bfs", 10+size, 100, 0, noisy)), append(after, made.Cell("bfs", 10+size, 125+float64(size), 0, noisy))
	}
	d, err := diff.Compare(made.Run(before...), made.Run(after...), diff.Options{Threshold: 0.1})
	if err != nil || d.Rows[0].Verdict != diff.Unclear || !strings.HasSuffix(d.Text(), "\nRegression in bfs.\n") {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestMarkdownKeepsANameAsText(t *testing.T) {
	const name = "<b>|*x*"
	d, err := diff.Compare(made.Run(made.Cell(name, 10, 100, 0)), made.Run(made.Cell(name, 10, 200, 0)), diff.Options{Threshold: 0.1})
	if err != nil {
		t.Fatal(err)
	}
	const escaped = `&lt;b&gt;\|\*x\*`
	if text := d.Markdown(); !strings.HasPrefix(text, "### Regression in "+escaped+".\n") || !strings.Contains(text, "\n| "+escaped+" | boj14867 typical 10 count | 100 ns | 200 ns |") {
		t.Errorf("got %s", text)
	}
}

func TestARunThatLostItsSamplesIsNotPassed(t *testing.T) {
	one := times(4)
	one.Samples = one.Samples[:1]
	after := made.Run(one)
	d, err := diff.Compare(made.Run(times(1)), after, diff.Options{Threshold: 0.1})
	if err != nil || d.Outcome() != diff.Undecided {
		t.Errorf("with one sample, got %+v, %v", d, err)
	}
	after.Warnings = []string{"line 7 is left out"}
	if _, err := diff.Compare(made.Run(times(1)), after, diff.Options{Threshold: 0.1}); err == nil {
		t.Error("a damaged run passed")
	}
	d, err = diff.Compare(made.Run(times(1)), after, diff.Options{Exact: true})
	if err != nil || !strings.Contains(d.Markdown(), after.Warnings[0]) || !strings.Contains(d.JSON(), after.Warnings[0]) {
		t.Errorf("the warning is not in %+v, %v", d, err)
	}
}

func TestMarkdownMentionsNobodyAndFitsAComment(t *testing.T) {
	before, after := made.Run(), made.Run()
	for size := range int64(2000) {
		before.Add(made.Cell("@everyone", 10+size, 100, 0))
		after.Add(made.Cell("@everyone", 10+size, 200, 0))
	}
	d, err := diff.Compare(before, after, diff.Options{Threshold: 0.1})
	if err != nil {
		t.Fatal(err)
	}
	if text := d.Markdown(); utf8.RuneCountInString(text) > 65_536 || strings.Contains(text, "@e") || !strings.HasSuffix(text, "The log has all of it.\n") {
		t.Errorf("got %d characters: %.300s", utf8.RuneCountInString(text), text)
	}
}

func TestTheRuntimesOwnAllocationsInAHeavyCallAreNoRegression(t *testing.T) {
	heavy := func(allocs float64) record.CellResult {
		return made.Cell("bfs-grid", 10, 100, 1<<30, func(s *record.Sample) { s.Allocs = allocs })
	}
	for allocs, worse := range map[float64]bool{4: false, 10: true} {
		if d := compare(t, heavy(3), heavy(allocs)); failed(d) != worse {
			t.Errorf("with %v: got\n%s", allocs, d.Text())
		}
	}
}
