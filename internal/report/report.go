// Package report writes a run as tables, plots and pages.
package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/units"
)

// A document is what report.html and report.md both say.
type document struct {
	Lead, Summary string
	Warnings      []string
	Findings      []finding
	Sections      []section
}

type section struct {
	Title   string
	Text    []string
	Figures []figure
	Table   table
}

const handles = "“Classic” is two empty jugs with a tap, or three closed ones with A+B=C and C full. " +
	"“Polygon” is two jugs with a tap, or any three closed ones, from any start."

func newDocument(a *analysis.Analysis) document {
	d := document{
		Lead: fmt.Sprintf("Times are for one %s puzzle, to count the moves or to write out the plan. Size is the largest jug.", a.Shapes[0]),
		Summary: fmt.Sprintf("%s A task is a set of puzzles of one kind, shape and size, as counts or as plans, "+
			"and a cell is one solver on one task. This run has %s of %s, measured on %v.",
			glossary(a), units.Count(len(a.Cells), "cell"), units.Count(len(a.Solvers), "solver"), a.Machine),
		Warnings: a.Warnings, Findings: findings(a),
	}
	d.Sections = []section{
		{Title: "Plots", Figures: figures(a), Text: []string{"Axes are logarithmic, with a place of its own for 0."}},
		{Title: "Strategies", Figures: []figure{strategies()}, Table: solversTable(), Text: []string{
			"Two jugs' amounts are a point in a rectangle, and every move ends on its edge. " +
				"A search visits states until it meets the goal. The arithmetic solvers visit none, or a few at the start.", handles,
		}},
		{Title: "Choosing a solver", Table: standingsTable(a), Text: []string{
			"The time of each solver of shortest plans over that of the best of them for each task, as a geometric mean over the tasks that it does. " +
				"" +
				"For advice on your own needs, run compare recommend.",
		}},
		{Title: "Growth", Table: growthTable(a), Text: []string{fmt.Sprintf(
			"The power of the size n that fits a solver's three largest sizes of %s puzzles. "+
				"A logarithm or a constant fits as a power near 0.", a.Shapes[0]),
		}},
		{Title: "All cells", Table: cellsTable(a), Text: []string{fmt.Sprintf(
			"Times are medians per puzzle, and “95%%” is how far the interval reaches from the median. "+
				"One that reaches past %.0f%% is marked noisy, and an interval needs 6 samples. "+
				"Whole processes are ranked only against each other.", 100*analysis.NoisySpread),
		}},
		{Title: "Method", Text: method(a)},
	}
	d.Sections = slices.DeleteFunc(d.Sections, func(s section) bool { return s.Table.Header != nil && s.Table.Rows == nil })
	return d
}

func glossary(a *analysis.Analysis) string {
	var kinds []string
	for _, c := range a.Contests {
		kinds = append(kinds, fmt.Sprintf("%s is %s", c.Kind, c.Kind.Family().About))
	}
	return "The puzzles: " + strings.Join(slices.Compact(kinds), "; ") + "."
}

func method(a *analysis.Analysis) []string {
	s := &a.Settings
	text := []string{"The times are from go test -bench, which runs the cells one after another in one process."}
	if s.Runnable() {
		text[0] = fmt.Sprintf("Each sample was taken in a process of its own, after a warm-up, in %s in a seeded order. "+
			"A sample is whole passes over the task's puzzles, for at least %v.", units.Count(s.Rounds, "round"), s.SampleTime)
	}
	text = append(text,
		"No time is reported without a checked answer. “Replayed” means that each plan was replayed by the verifier and its length "+
			"compared with the fewest. “Matched” means that an independent solver gave the same counts. “Properties” means that no second "+
			"solver reaches the size, and the counts were held to what must be true of them, such as not changing when the jugs are reordered.",
		"Two times are tied if they are within 2%, or a Mann–Whitney test does not tell them apart at p < 0.05. With too few samples "+
			"for the test, 10% is a tie. The findings leave auto out of the rankings, since it runs one of the other solvers.",
		"The puzzles are few and repeated, so caches and branch predictors are warm. A single cold call is slower.")
	if a.Version > 0 {
		text = append(text, fmt.Sprintf("Started %s, with %s and the suite at %s. The seed was %d, and each puzzle had %v and %s.",
			a.Started.Format("2006-01-02 15:04 MST"), a.Go, a.Commit, s.Seed, s.TimeLimit, units.Bytes(float64(s.MemoryLimit))))
	}
	return text
}

// Write makes the summaries, plots and pages of a run that has cells, in dir.
func Write(dir string, a *analysis.Analysis) error {
	if err := os.MkdirAll(filepath.Join(dir, "plots"), 0o777); err != nil {
		return err
	}
	d := newDocument(a)
	files := map[string]func(io.Writer) error{
		"summary.json": func(w io.Writer) error { return writeJSON(w, a) },
		"summary.csv":  func(w io.Writer) error { return writeCSV(w, a) },
		"report.md":    d.writeMarkdown,
		"report.html":  d.writeHTML,
	}
	for _, s := range d.Sections {
		for _, f := range s.Figures {
			files["plots/"+f.Name+".png"] = f.WritePNG
			files["plots/"+f.Name+".svg"] = func(w io.Writer) error {
				_, err := w.Write(f.SVG())
				return err
			}
		}
	}
	var group sync.WaitGroup
	slots, failed := make(chan struct{}, runtime.GOMAXPROCS(0)), make(chan error, len(files))
	for name, write := range files {
		group.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			var b bytes.Buffer
			if err := errors.Join(write(&b), os.WriteFile(filepath.Join(dir, name), b.Bytes(), 0o666)); err != nil {
				failed <- err
			}
		})
	}
	group.Wait()
	close(failed)
	return <-failed
}
