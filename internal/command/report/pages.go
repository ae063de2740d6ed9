package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
	texttemplate "text/template"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/plots"
)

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
		"panels": panels,
	})
	return template.Must(page.Parse(pageHTML)).Execute(w, d)
}

// panels returns a figure's panels, whose text package plots has escaped.
func panels(f figure) template.HTML { return template.HTML(strings.Join(f.ForPage(), "")) }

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
