package record_test

import (
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
)

// testdata/v2.txt is a record of format 2. It must never be edited: every later
// release has to read it whole.
func version2(t *testing.T) string {
	text, err := os.ReadFile("testdata/v2.txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestVersion2OpensWhole(t *testing.T) {
	text := version2(t)
	run := read(t, text)
	written := run.Opening() + lines(run)
	for _, d := range run.Draws {
		written += d.Line()
	}
	for line := range strings.Lines(text) {
		line = strings.Replace(line, " assume=exact", "", 1) // That was untrue of new puzzles in each round.
		if !strings.Contains(written, line) {
			t.Errorf("lost: %s", line)
		}
	}
	if run.Warnings != nil || run.Unfinished || run.FixedPuzzles() {
		t.Errorf("got %+v", run)
	}
	for _, c := range run.Sorted(catalog.Compare) {
		means := map[int]float64{}
		for row := range c.Rows() {
			means[row.Round] += row.Ns / 16
			if row.Moves < row.Fewest || row.Moves > row.Fewest && c.Promise == record.Shortest || row.Puzzle.Size() > c.Size {
				t.Errorf("%v: got %+v", c.Cell, row)
			}
		}
		if len(c.Samples) != 2 || math.Abs(means[2]/c.Samples[1].Ns-1) > 1e-12 {
			t.Errorf("%v: got %+v, and rows whose means are %v", c.Cell, c.Samples, means)
		}
	}
}

func TestACutOffSampleIsLeftOutWithItsRows(t *testing.T) {
	text := version2(t)
	result := strings.LastIndex(text, "solver=bfs-2 ")
	start, end := strings.LastIndex(text[:result], "# sample"), result+strings.IndexByte(text[result:], '\n')
	want := samples(read(t, text[:start]))
	for cut := start + 1; cut < end; cut++ {
		if run := read(t, text[:cut]); samples(run) != want || run.Warnings == nil || !run.Unfinished {
			t.Fatalf("cut after %q: got %d samples and %v", text[start:cut], samples(run), run.Warnings)
		}
		if whole := record.WholePart([]byte(text[:cut])); string(whole) != text[:start] {
			t.Fatalf("cut after %q: the whole part ends in %q", text[start:cut], whole[len(whole)-40:])
		}
	}
}

func TestNoLostLineGivesASampleAnothersRows(t *testing.T) {
	text := version2(t)
	whole, all := read(t, text), slices.Collect(strings.Lines(text))
	for i, line := range all {
		if !strings.HasPrefix(line, "# sample") && !strings.HasPrefix(line, "# puzzles") && !strings.HasPrefix(line, "Benchmark") {
			continue
		}
		run := read(t, strings.Join(slices.Concat(all[:i], all[i+1:]), ""))
		if run.Warnings == nil {
			t.Errorf("without line %d there is no warning", i+1)
		}
		for cell, c := range run.Cells {
			for _, s := range c.Samples {
				if want := whole.Cells[cell].Sample(s.Round); want.Ns != s.Ns || !slices.Equal(want.Each.Ns, s.Each.Ns) {
					t.Errorf("without line %d, %v has %+v", i+1, cell, s)
				}
			}
		}
	}
}

// An endless reader repeats a text, and counts what was read.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	if e.read += len(p); e.read > 64<<20 {
		return 0, io.ErrUnexpectedEOF
	}
	return len(p), nil
}

func TestAFileThatIsNoRecordIsRefusedBeforeItsEnd(t *testing.T) {
	for text, want := range map[string]string{"x": "line 1 is longer than the limit of 16 MiB", "3 5 4\n": "no BenchmarkSolve result in its first"} {
		if _, err := record.Read(&endless{text: text}, "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestALimitRulesOutHarderCells(t *testing.T) {
	run := made.Run(made.Failed("bfs", 1000, record.Memory), made.Failed("bfs", 100, record.Memory), made.Failed("cycle", 10, record.Timeout))
	for _, c := range []struct {
		solver string
		size   int64
		output workload.Output
		want   string
	}{
		{"bfs", 10_000, workload.Count, "memory: skipped, since size 100 reached the limit"},
		{"cycle", 10, workload.Plan, "timeout: skipped, since the count alone reached the limit"},
		{"bfs", 10, workload.Count, ""},
		{"bfs", 100, workload.Plan, ""},
		{"euclid", 10_000, workload.Count, ""},
	} {
		cell, got := workload.Cell{Task: made.Task(c.size), Solver: c.solver}, ""
		cell.Output = c.output
		if skipped := run.Skipped(cell); skipped != nil {
			got = fmt.Sprintf("%s: %v", skipped.Status, skipped.Detail)
		}
		if got != c.want {
			t.Errorf("%v: got %q, want %q", cell, got, c.want)
		}
	}
}
