package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/internal/notation/units"
)

func (s section) text() string {
	return units.Wrap(s.Title, "") + s.Table.grid().Folded() + units.Wrap(sentences(s.Notes...), "")
}

// grid sets a listing for the terminal.
func (t listing) grid() *grid.Table {
	const longestHeading = 50
	var g grid.Table
	for i, c := range t.Columns {
		g.Header = append(g.Header, grid.Shorten(c.Name, longestHeading))
		if c.Quantity() {
			g.Right = append(g.Right, i)
		}
	}
	for _, r := range t.Rows {
		g.Add(r.texts()...)
	}
	return &g
}

func (s section) markdownTable() string {
	return fmt.Sprintf("**%s**\n\n%s\n%s\n", grid.EscapeMarkdown(s.Title), s.Table.markdown(), grid.EscapeMarkdown(sentences(s.Notes...)))
}

var (
	// latexName keeps a user's text from being read as commands or ligatures.
	latexName = strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "_", `\_`, "%", `\%`,
		"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
		"`", `\textasciigrave{}`, "--", "-{}-{}", "''", "'{}'{}",
	).Replace
	// latexSigns and latexPower set the signs of our own values.
	latexSigns = strings.NewReplacer("µ", `$\mu$`, "×", `$\times$`, unconfirmedMark, `$^\dagger$`, noValue, "--").Replace
	latexPower = regexp.MustCompile(`(\w+)\^([-.\d]+)`)
)

// latex leaves the float and the caption to the paper, and gives their words as comments.
func (s section) latex() string {
	line := func(cells []string) string { return strings.Join(cells, " & ") + ` \\` + "\n" }
	var b strings.Builder
	b.WriteString("% " + units.Wrap(strings.Join(strings.Fields(s.Title+". "+sentences(s.Notes...)), " "), "% "))
	fmt.Fprintf(&b, "\\begin{tabular}{%s}\n\\toprule\n", strings.Repeat("r", len(s.Table.Columns)))
	b.WriteString(line(lists.Map(s.Table.Columns, func(c column) string { return latexName(c.Name) })))
	for i, r := range s.Table.Rows {
		if i == 0 || i == len(s.Table.Rows)-1 {
			b.WriteString("\\midrule\n")
		}
		b.WriteString(latexSigns(latexPower.ReplaceAllString(line(r.texts()), "$$$1^{$2}$$")))
	}
	return b.String() + "\\bottomrule\n\\end{tabular}\n"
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
