package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/plots"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

func (d document) writeHTML(w io.Writer) error {
	darkPlots := "@media screen and (prefers-color-scheme: dark) {" + plots.DarkCSS() + "}\n"
	// Package plots escapes the text within its SVG.
	t, err := template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(pageCSS + d.columnStyles() + darkPlots) },
		"script": func() template.JS { return template.JS(pageJS) },
		"key":    func(style int) template.HTML { return template.HTML(plots.KeySVG(style)) },
		"drawn":  drawn,
		"rows":   listing.rowsHTML,
		"long":   func(t listing) bool { return len(t.Rows) > foldedRows },
	}).Parse(pageHTML)
	if err != nil {
		return err
	}
	return t.Execute(w, d)
}

// columnStyles styles columns by their places, which spares each cell a class.
func (d document) columnStyles() string {
	var b strings.Builder
	for _, s := range d.Sections {
		for i, c := range s.Table.Columns {
			if c.Quantity() {
				fmt.Fprintf(&b, "#%s tr > :nth-child(%d):not([colspan]) { text-align: right; }\n", s.ID, i+1)
			}
			if c.Remark() {
				fmt.Fprintf(&b, "#%s td:nth-child(%d) { color: var(--muted); }\n", s.ID, i+1)
			}
		}
	}
	return b.String()
}

// A drawing is a figure as the page shows it.
type drawing struct {
	Panels  template.HTML
	Caption string
}

func drawn(f figure) drawing {
	panels, caption := f.ForPage()
	return drawing{template.HTML(strings.Join(panels, "")), caption}
}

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

// writeMarkdown shows each figure in the best of the formats that are written.
func (d document) writeMarkdown(w io.Writer, written []Format) error {
	format := Formats[slices.IndexFunc(Formats, func(f Format) bool { return slices.Contains(written, f) })]
	var b strings.Builder
	fmt.Fprintf(&b, "# %s\n\n%s\n", grid.EscapeMarkdown(d.Title), grid.EscapeMarkdown(d.Byline))
	for _, warning := range d.Warnings {
		fmt.Fprintf(&b, "\n> **Warning:** %s\n", grid.EscapeMarkdown(warning))
	}
	for _, s := range d.Sections {
		if s.Brief != nil {
			s = *s.Brief
		}
		s.markdown(&b, format)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (s section) markdown(b *strings.Builder, format Format) {
	write := func(all []string) {
		for _, paragraph := range all {
			fmt.Fprintf(b, "\n%s\n", grid.EscapeMarkdown(paragraph))
		}
	}
	fmt.Fprintf(b, "\n## %s\n", s.Title)
	write(s.Text)
	if len(s.Findings) > 0 {
		b.WriteString("\n")
	}
	for _, f := range s.Findings {
		fmt.Fprintf(b, "- **%s.** %s\n", grid.EscapeMarkdown(strings.TrimSpace(f.Topic)), grid.EscapeMarkdown(f.Text))
	}
	if rows := len(s.Table.Rows); rows > foldedRows {
		fmt.Fprintf(b, "\n<details><summary>%d rows</summary>\n\n%s\n</details>\n", rows, s.Table.markdown())
	} else if rows > 0 {
		b.WriteString("\n" + s.Table.markdown())
	}
	write(s.Notes)
	for _, f := range s.Figures {
		link := "\n![%s](%s)\n"
		if format == PDF { // A PDF cannot be shown, only linked.
			link = "\n[%s](%s)\n"
		}
		fmt.Fprintf(b, link, grid.EscapeMarkdown(f.Title), figureFile(f.Name, format))
	}
}

func (t listing) markdown() string {
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
	var b strings.Builder
	b.WriteString(line(mapped(t.Columns, func(c column) string { return grid.EscapeMarkdown(c.Name) })))
	b.WriteString(line(mapped(t.Columns, func(c column) string { return map[bool]string{false: "---", true: "---:"}[c.Quantity()] })))
	for _, r := range t.Rows {
		b.WriteString(line(mapped(r.texts(), grid.EscapeMarkdown)))
	}
	return b.String()
}
