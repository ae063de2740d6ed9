package report

import (
	_ "embed"
	"fmt"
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
		"style":  func() template.CSS { return template.CSS(pageCSS + d.columnStyles() + darkPlots) },
		"script": func() template.JS { return template.JS(pageJS) },
		"key":    func(style int) template.HTML { return template.HTML(plots.KeySVG(style)) },
		"panels": panels,
		"rows":   listing.rowsHTML,
	})
	return template.Must(page.Parse(pageHTML)).Execute(w, d)
}

// columnStyles styles columns by their places, which spares each cell a class.
func (d document) columnStyles() string {
	var b strings.Builder
	for _, s := range d.Sections {
		for i, c := range s.Table.Columns {
			if c.Quantity() {
				fmt.Fprintf(&b, "#%s tr > :nth-child(%d):not([colspan]) { text-align: right; }\n", s.ID, i+1)
			}
		}
	}
	return b.String()
}

// panels returns a figure's panels, whose text package plots has escaped.
func panels(f figure) template.HTML { return template.HTML(strings.Join(f.ForPage(), "")) }

// rowsHTML leaves out the cells' end tags, which HTML implies. There are thousands of
// rows, which a template would take long over.
func (t listing) rowsHTML() template.HTML {
	text := template.HTMLEscapeString
	var b strings.Builder
	for _, r := range t.Rows {
		b.WriteString("<tr>")
		for i, e := range r.Items {
			switch span := t.span(r, i); {
			case i == 0 && r.Context != "":
				fmt.Fprintf(&b, `<th data-of="%s">`, text(r.Context))
			case i == 0:
				b.WriteString("<th>")
			case span > 1:
				fmt.Fprintf(&b, "<td colspan=%d><p>", span)
			case t.labelled:
				fmt.Fprintf(&b, `<td data-column="%s">`, text(t.Columns[i].Name))
			default:
				b.WriteString("<td>")
			}
			b.WriteString(text(e.Text))
			if e.Aside != "" {
				b.WriteString(" <i>" + text(e.Aside) + "</i>")
			}
		}
		b.WriteString("</tr>\n")
	}
	return template.HTML(b.String())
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
