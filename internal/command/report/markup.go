package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/internal/notation/units"
)

// A Markup is a way to write a table.
type Markup string

// Markups lists the choices. The first is the usual one.
var Markups = []Markup{"text", "markdown", "csv", "latex"}

// A table is a listing that stands alone, between a title and a note.
type table struct {
	listing
	title, note string
	// hasFooter is set if the last row sums up the others.
	hasFooter bool
}

// write takes any markup but CSV, which has a layout of its own.
func (m Markup) write(t table) string {
	switch m {
	case "markdown":
		text := fmt.Sprintf("**%s**\n\n%s", grid.EscapeMarkdown(t.title), t.markdown())
		return text + onlyIf(t.note != "", "\n"+grid.EscapeMarkdown(t.note)+"\n")
	case "latex":
		return t.latex()
	}
	return units.Wrap(t.title, "") + t.grid().Folded() + onlyIf(t.note != "", units.Wrap(t.note, ""))
}

// grid sets a listing for the terminal.
func (t listing) grid() *grid.Table {
	const longestHeading, longestName = 50, 25
	var g grid.Table
	for i, c := range t.Columns {
		g.Header = append(g.Header, grid.Shorten(c.Name, longestHeading))
		if c.Quantity() {
			g.Right = append(g.Right, i)
		}
	}
	for _, r := range t.Rows {
		texts := r.texts()
		texts[0] = grid.Shorten(texts[0], longestName)
		g.Add(texts...)
	}
	return &g
}

var (
	// latexName keeps a user's text from being read as commands or ligatures.
	latexName = strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "_", `\_`, "%", `\%`,
		"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
		"`", `\textasciigrave{}`, "--", "-{}-{}", "''", "'{}'{}",
	).Replace
	// latexSigns and latexPower set the signs of our own values.
	latexSigns = strings.NewReplacer("µ", `$\mu$`, "×", `$\times$`, unconfirmedMark, `$^\dagger$`, barredMark, `$^\ddagger$`, noValue, "--").Replace
	latexPower = regexp.MustCompile(`(\w+)\^([-.\d]+)`)
)

// latex leaves the float and the caption to the paper, and gives their words as comments.
func (t table) latex() string {
	line := func(cells []string) string { return strings.Join(cells, " & ") + ` \\` + "\n" }
	var alignments string
	var headings []string
	for _, c := range t.Columns {
		if c.Quantity() {
			alignments += "r"
		} else {
			alignments += "l"
		}
		headings = append(headings, latexName(c.Name))
	}
	var b strings.Builder
	words := strings.Fields(t.title + ". " + t.note)
	b.WriteString("% " + units.Wrap(strings.Join(words, " "), "% "))
	fmt.Fprintf(&b, "\\begin{tabular}{%s}\n\\toprule\n%s\\midrule\n", alignments, line(headings))
	for i, r := range t.Rows {
		if t.hasFooter && i == len(t.Rows)-1 {
			b.WriteString("\\midrule\n")
		}
		cells := r.texts()
		for j, text := range cells {
			if t.Columns[j].Quantity() {
				cells[j] = latexSigns(latexPower.ReplaceAllString(text, "$$$1^{$2}$$"))
			} else { // The braces keep a name that starts with [ or * from joining the \\ before it.
				cells[j] = "{" + latexName(text) + "}"
			}
		}
		b.WriteString(line(cells))
	}
	return b.String() + "\\bottomrule\n\\end{tabular}\n"
}

func (t listing) markdown() string {
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
	var headings, rules []string
	for _, c := range t.Columns {
		headings = append(headings, grid.EscapeMarkdown(c.Name))
		rules = append(rules, "---"+onlyIf(c.Quantity(), ":"))
	}
	var b strings.Builder
	b.WriteString(line(headings) + line(rules))
	for _, r := range t.Rows {
		b.WriteString(line(lists.Map(r.texts(), grid.EscapeMarkdown)))
	}
	return b.String()
}
