package report

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

const hostile = `<img src=x onerror="document.title='x'">`

func madeUp() *analysis.Analysis {
	cells := []record.Cell{made.Failed("bfs-grid", 1000, record.Memory), made.Failed(hostile, 10, record.Wrong)}
	for _, size := range []int64{10, 100, 1000} {
		n := float64(size)
		cells = append(cells, made.Cell("euclid", size, 300, 0), made.Cell("billiard", size, 301, 0), made.Cell("bfs", size, 9*n, n),
			made.Cell("cycle", size, n, 0, func(s *record.Sample) { s.Moves *= 1.5 }), made.Cell("bfs-grid", size, n*n, n*n))
	}
	return analysis.New(made.Run(cells...))
}

func TestFindings(t *testing.T) {
	got := fmt.Sprint(findings(madeUp()))
	for _, want := range []string{
		"At size 1000, euclid is the fastest, at 300 ns, tied with billiard: 3.33× as fast as cycle, and 30× as fast as bfs, the slowest.",
		"The lead changes: cycle from size 10 to 100, then euclid at size 1000.",
		"cycle makes up to 1.50× the fewest moves",
		"Memory runs out at size 1000 for bfs-grid.",
		hostile + ": wrong",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in %s", want, got)
		}
	}
}

func TestTheWidestTableFitsOneScreen(t *testing.T) {
	var cells []record.Cell
	for size := int64(1e18 - 8); size < 1e18; size++ {
		for _, solver := range append(catalog.All().Names(), strings.Repeat("long", 20)) {
			c := made.Cell(solver, size, 12_345, 0)
			c.Samples = c.Samples[:1]
			cells = append(cells, c)
		}
	}
	text := Terminal(analysis.New(made.Run(cells...)))
	for i, line := range strings.Split(text, "\n") {
		if i >= 24 || utf8.RuneCountInString(line) > 80 {
			t.Fatalf("line %d does not fit:\n%s", i+1, text)
		}
	}
}

func TestARunWithNoTimeIsStillReported(t *testing.T) {
	a := analysis.New(made.Run(made.Failed("bfs", 10, record.Timeout)))
	if err := Write(t.TempDir(), a); err != nil || !strings.Contains(Terminal(a), "1 timeout") {
		t.Errorf("got %v and %s", err, Terminal(a))
	}
}
