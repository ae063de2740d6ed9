package report

import (
	"cmp"
	"fmt"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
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
		onlyIf(s.Build.Difference(record.Build{}) != "", fmt.Sprintf("The times are from %v.", s.Build)),
		onlyIf(chosen != "", "This is the part of a run that "+chosen+" chooses."))
}
