package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/notation/grid"
)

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
	b.WriteString(provided(len(s.Findings) > 0, "\n"))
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
		// A PDF cannot be shown, only linked.
		fmt.Fprintf(b, "\n%s[%s](%s/%s.%s)\n", provided(format != PDF, "!"), grid.EscapeMarkdown(f.Title), plotsFolder, f.Name, format)
	}
}

func (e item) markdown() string {
	if e.Text == "" || e.Aside == "" {
		return grid.EscapeMarkdown(e.Text + e.Aside)
	}
	return grid.EscapeMarkdown(e.Text + " (" + e.Aside + ")")
}

func (t listing) markdown() string {
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
	var b strings.Builder
	b.WriteString(line(mapped(t.Columns, func(c column) string { return grid.EscapeMarkdown(c.Name) })))
	b.WriteString(line(mapped(t.Columns, func(c column) string { return "---" + provided(c.Quantity(), ":") })))
	for _, r := range t.Rows {
		b.WriteString(line(mapped(r.Items, item.markdown)))
	}
	return b.String()
}
