package report

import (
	"fmt"
	"io"
	"strings"
)

// escape keeps text from being read as Markdown or HTML. Every paragraph
// starts with words of ours, so what matters only at a line's start is safe.
var escape = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "\n", " ", "\r", " ",
).Replace

// foldedRows is the length from which a table is folded away.
const foldedRows = 20

func (d document) writeMarkdown(w io.Writer) error {
	var b strings.Builder
	b.WriteString("# Water-jug solvers compared\n\n")
	for _, warning := range d.Warnings {
		fmt.Fprintf(&b, "> **Warning:** %s\n\n", escape(warning))
	}
	fmt.Fprintf(&b, "## Findings\n\n%s\n\n", escape(d.Lead))
	for _, f := range d.Findings {
		fmt.Fprintf(&b, "- **%s.** %s\n", escape(f.Topic), escape(f.Text))
	}
	fmt.Fprintf(&b, "\n%s\n", escape(d.Summary))
	for _, s := range d.Sections {
		fmt.Fprintf(&b, "\n## %s\n", s.Title)
		for _, paragraph := range s.Text {
			fmt.Fprintf(&b, "\n%s\n", escape(paragraph))
		}
		for _, f := range s.Figures {
			fmt.Fprintf(&b, "\n![%s](plots/%s.svg)\n", escape(f.Title), f.Name)
		}
		if rows := len(s.Table.Rows); rows > foldedRows {
			fmt.Fprintf(&b, "\n<details><summary>%d rows</summary>\n\n%s\n</details>\n", rows, s.Table.markdown())
		} else if rows > 0 {
			b.WriteString("\n" + s.Table.markdown())
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (t table) markdown() string {
	var b strings.Builder
	b.WriteString("| " + strings.Join(t.Header, " | ") + " |\n")
	for column := range t.Header {
		if b.WriteString("|---"); t.Numeric(column) {
			b.WriteString(":")
		}
	}
	for _, row := range t.Rows {
		b.WriteString("|\n")
		for _, e := range row {
			b.WriteString("| " + escape(e.Text) + " ")
		}
	}
	return b.String() + "|\n"
}
