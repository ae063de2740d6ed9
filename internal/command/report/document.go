package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"
	texttemplate "text/template"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/plots"
)

// A document is what report.html and report.md both say.
type document struct {
	Title, Byline string
	Warnings      []string
	// About says what each family's puzzles are, so that the page's filter knows those words.
	About    map[string]string
	Sections []section
}

// A section shows its parts in the order of its fields.
type section struct {
	// Menu is a word for it in the page's menu.
	ID, Menu, Title string
	Text            []string
	Findings        []finding
	Table           listing
	Notes           []string
	Figures         []figure
	// Brief, if set, stands for a section that is too large for Markdown.
	Brief *section
}

func newDocument(a *analysis.Analysis, o Options) document {
	s := newSubject(a, o)
	figures, answer := s.figures(), s.answer()
	if len(figures) > 0 {
		figures[0].Title = cmp.Or(o.Title, figures[0].Title)
		answer.Figures, figures = figures[:1], figures[1:]
	}
	d := document{Title: cmp.Or(o.Title, "Water-jug solvers compared"), Byline: s.byline(), Warnings: s.warnings()}
	d.About = map[string]string{}
	for _, c := range s.Comparisons {
		d.About[c.Label()] = about(c)
	}
	for _, part := range []section{
		answer,
		{ID: "findings", Menu: "Findings", Title: "Findings", Findings: s.findings(), Text: []string{
			"A task is a set of puzzles of one family, shape and size, as counts or as plans. A cell is one solver on one task.",
		}},
		{ID: "plots", Menu: "Plots", Title: "More plots", Figures: figures},
		s.solvers(), s.growth(), s.allCells(),
		{ID: "method", Menu: "Method", Title: "Method", Text: s.method()},
	} {
		part.Notes = lists.Where(part.Notes, func(note string) bool { return note != "" })
		if part.Table.Columns == nil || part.Table.Rows != nil {
			d.Sections = append(d.Sections, part)
		}
	}
	return d
}

func (s *subject) byline() string {
	chosen := s.options.Filter.String()
	return sentences(
		fmt.Sprintf("%s on %s, measured on %v.", units.Count(len(s.Solvers), "solver"), units.Count(len(s.Comparisons), "task"), s.Machine),
		onlyIf(chosen != "", "This is the part of a run that "+chosen+" chooses."))
}

// atFault reports whether a cell has no time through its solver's own fault.
func atFault(c *analysis.CellStats) bool { return c.Status.Bars() }

func fault(c *analysis.CellStats) string { return c.Solver + " " + outcomes[c.Status] }

// warnings are what a reader must know before any figure.
func (s *subject) warnings() (all []string) {
	if s.Unfinished {
		all = append(all, "This run is unfinished, so cells or rounds are missing. To go on with it, use run --resume.")
	}
	first := func(cells []*analysis.CellStats) string {
		return fmt.Sprintf("On the first, %s: %s", taskName(cells[0].Task), cmp.Or(cause(cells[0]), "no cause is recorded"))
	}
	for _, cells := range lists.Grouped(lists.Where(s.Cells, atFault), fault) {
		all = append(all, fmt.Sprintf("The solver %s on %s, and gets no time there. %s", fault(cells[0]), units.Count(len(cells), "task"), first(cells)))
	}
	if cells := lists.Where(s.Cells, func(c *analysis.CellStats) bool { return c.Status == record.Unchecked }); len(cells) > 0 {
		all = append(all, fmt.Sprintf("No answer could be checked in %s. %s", units.Count(len(cells), "cell"), first(cells)))
	}
	return append(all, s.Warnings...)
}

// rounds says how many the cells really have, whatever the run set out to take.
func (s *subject) rounds() string {
	fewest, most := math.MaxInt, 0
	for _, c := range lists.Where(s.Cells, (*analysis.CellStats).OK) {
		fewest, most = min(fewest, len(c.Samples)), max(most, len(c.Samples))
	}
	switch {
	case most == 0:
		return "No cell has a time."
	case fewest == most:
		return fmt.Sprintf("Each time is a mean over %s of measuring, with every answer checked.", units.Count(most, "round"))
	}
	return fmt.Sprintf("Each time is a mean over %d to %d rounds of measuring, with every answer checked.", fewest, most)
}

func (s *subject) method() []string {
	timing := "The times are from go test -bench, which runs the cells one after another in one process."
	if !s.Settings.FromGoTest() {
		timing = "In each round every solver of a task had a process of its own, and took its turn in a seeded order."
	}
	sampling := s.Settings.Sampling()
	text := []string{
		sentences(timing, s.rounds(), s.explainPuzzles(), onlyIf(s.Unfinished, "The run is unfinished."), onlyIf(sampling != "", "To keep the run short, "+sampling+"."),
			"A quick call is repeated so that it can be timed, which warms the processor's caches. A single cold call is slower."),
		"No time is reported without a checked answer. Each plan is replayed move by move, and each number of moves is compared with that of an " +
			"independent solver. Where no such solver reaches the size, the time is marked " + unconfirmedMark + ", and the numbers are held only to " +
			"what must be true of them, such as not changing when the jugs are reordered.",
		sentences("A time is the geometric mean of a cell's samples, and a ratio is the quotient of two times.",
			"Its interval is Student's on the logarithms, paired by round, or Welch's where the two were not sampled in the same rounds.",
			fmt.Sprintf("Two solvers are called “%s” if all of that interval is so close to 1.", tied),
			fmt.Sprintf("Otherwise one is faster if the interval excludes 1, and the comparison is “%s” if it does not.", tooNoisy),
			"Whole processes are compared only with each other.", s.explainIntervals()),
	}
	if s.Version > 0 {
		text = append(text, fmt.Sprintf("Started %s, with %s and the suite at %s. The seed was %d, and each puzzle had %v and %s.",
			s.Started.Format("2006-01-02 15:04 MST"), s.Go, s.Commit, s.Settings.Seed, s.Settings.TimeLimit, units.Bytes(float64(s.Settings.MemoryLimit))))
	}
	return text
}

// An item is a listing's cell. Aside is a quieter remark after its text.
type item struct{ Text, Aside string }

func (e item) String() string {
	if e.Text == "" || e.Aside == "" {
		return e.Text + e.Aside
	}
	return e.Text + " (" + e.Aside + ")"
}

// A role says how a column is shown and searched.
type role uint8

const (
	// The page's filter takes two values of one key as alternatives.
	key role = 1 << iota
	// A quantity is set to the right, and sorts by its value.
	quantity
)

type column struct {
	Name string
	role role
}

// Key and Quantity report the column's roles.
func (c column) Key() bool      { return c.role&key != 0 }
func (c column) Quantity() bool { return c.role&quantity != 0 }

// A row is named by its first item. If it has fewer items than the listing has
// columns, the last is a sentence that stands across the rest.
type row struct {
	// Context completes the name, where a narrow screen hides the other keys.
	Context string
	Items   []item
}

// A listing is a table for the pages.
type listing struct {
	Columns []column
	Rows    []row
	// Labelled is set if a narrow screen is to show each item after its column's name.
	Labelled bool
}

func (t *listing) add(context string, items ...item) {
	t.Rows = append(t.Rows, row{context, items})
}

// Span returns how many columns a row's item stands across.
func (t listing) Span(r row, i int) int {
	if i < len(r.Items)-1 {
		return 1
	}
	return len(t.Columns) - i
}

// trimmed leaves out the columns that say nothing.
func (t listing) trimmed() listing {
	for i := len(t.Columns) - 1; i > 0; i-- {
		if slices.ContainsFunc(t.Rows, func(r row) bool { return i < len(r.Items) && r.Items[i] != item{} }) {
			continue
		}
		t.Columns = slices.Delete(t.Columns, i, i+1)
		for j, r := range t.Rows {
			if i < len(r.Items) {
				t.Rows[j].Items = slices.Delete(r.Items, i, i+1)
			}
		}
	}
	return t
}

func plainItem(text string) item { return item{Text: text} }

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// numberItem is empty for what was not measured.
func numberItem(v float64, format func(float64) string) item {
	if !finite(v) {
		return item{}
	}
	return plainItem(format(v))
}

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.md.tmpl
	pageMarkdown string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

func (d document) writeHTML(w io.Writer) error {
	darkPlots := "@media screen and (prefers-color-scheme: dark) {" + plots.DarkCSS() + "}\n"
	page := template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(pageCSS + darkPlots) },
		"script": func() template.JS { return template.JS(pageJS) },
		"key":    func(style int) template.HTML { return template.HTML(plots.KeySVG(style)) },
		// Package plots has escaped the text of its pictures.
		"panels": func(f figure) template.HTML { return template.HTML(strings.Join(f.ForPage(), "")) },
	})
	return template.Must(page.Parse(pageHTML)).Execute(w, d)
}

// foldedRows is the length from which a table is folded away.
const foldedRows = 24

// Long reports whether the pages fold the table away.
func (t listing) Long() bool { return len(t.Rows) > foldedRows }

// writeMarkdown shows each figure in the best of the formats that are written.
func (d document) writeMarkdown(w io.Writer, written []Format) error {
	format := Formats[slices.IndexFunc(Formats, func(f Format) bool { return slices.Contains(written, f) })]
	page := texttemplate.New("page").Funcs(texttemplate.FuncMap{
		"escape":  grid.EscapeMarkdown,
		"table":   listing.markdown,
		"file":    func(name string) string { return figureFile(name, format) },
		"canShow": func() bool { return format != PDF }, // A PDF can only be linked.
	})
	return texttemplate.Must(page.Parse(pageMarkdown)).Execute(w, d)
}

func (t listing) markdown() string {
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
	var b strings.Builder
	b.WriteString(line(lists.Map(t.Columns, func(c column) string { return grid.EscapeMarkdown(c.Name) })))
	b.WriteString(line(lists.Map(t.Columns, func(c column) string { return map[bool]string{false: "---", true: "---:"}[c.Quantity()] })))
	for _, r := range t.Rows {
		b.WriteString(line(lists.Map(r.texts(), grid.EscapeMarkdown)))
	}
	return b.String()
}
