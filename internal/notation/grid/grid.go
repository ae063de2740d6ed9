// Package grid writes tables for a terminal of 80 columns, and text for Markdown.
package grid

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/jugbench/jugbench/internal/notation/units"
)

// A Table has a header, which may be of several lines, and rows of one line each.
type Table struct {
	Header []string
	// Right lists the columns that are aligned to the right.
	Right []int

	rows     [][]string
	headings map[int]string // by the row that they stand above
}

// Add adds a row.
func (t *Table) Add(row ...string) { t.rows = append(t.rows, row) }

// Heading puts a line above the next row. It widens no column.
func (t *Table) Heading(text string) {
	if t.headings == nil {
		t.headings = map[int]string{}
	}
	t.headings[len(t.rows)] = text
}

// Folded writes the table, and continues it beneath itself where it is too wide.
// Each part starts with the first column.
func (t *Table) Folded() string {
	var parts []string
	for from := 1; from < len(t.Header) || parts == nil; {
		to := min(from+1, len(t.Header))
		for to < len(t.Header) && t.part(from, to+1).Fits() {
			to++
		}
		parts = append(parts, t.part(from, to).String())
		from = to
	}
	return strings.Join(parts, "\n")
}

func (t *Table) part(from, to int) *Table {
	part := &Table{Header: slices.Concat(t.Header[:1], t.Header[from:to])}
	for _, row := range t.rows {
		part.Add(slices.Concat(row[:1], row[from:to])...)
	}
	for _, column := range t.Right {
		if column == 0 {
			part.Right = append(part.Right, 0)
		} else if from <= column && column < to {
			part.Right = append(part.Right, 1+column-from)
		}
	}
	return part
}

// Fits reports whether the table fits the terminal.
func (t *Table) Fits() bool {
	return !slices.ContainsFunc(strings.Split(t.String(), "\n"), func(line string) bool { return columns.StringWidth(line) > width })
}

// columns measures text as the tables do, whatever the locale.
var columns = &runewidth.Condition{}

func (t *Table) String() string {
	align := tw.MakeAlign(len(t.Header), tw.AlignLeft)
	for _, column := range t.Right {
		align[column] = tw.AlignRight
	}
	var plain strings.Builder
	w := tablewriter.NewTable(&plain,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone, Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		})),
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithAlignment(align),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithPadding(tw.Padding{Left: " ", Overwrite: true}), tablewriter.WithEastAsian(tw.Off))
	w.Header(t.Header)
	// Rows of strings and a strings.Builder give tablewriter nothing to fail on.
	_ = w.Bulk(t.rows)
	_ = w.Render()

	var b strings.Builder
	row := len(t.rows) - strings.Count(plain.String(), "\n") // below 0 within the header
	for line := range strings.Lines(plain.String()) {
		if heading, ok := t.headings[row]; ok {
			b.WriteString(Shorten(heading, width-1) + "\n")
		}
		b.WriteString(strings.TrimRight(line, " \n") + "\n")
		row++
	}
	return b.String()
}

const (
	width       = 80
	longestName = 13
)

// Shorten keeps the end of a text too, since that is where names tend to differ.
func Shorten(text string, most int) string {
	if over := runewidth.StringWidth(text) - most; over > 0 {
		return runewidth.Truncate(text, most/2, "") + runewidth.TruncateLeft(text, over+most/2+1, "…")
	}
	return text
}

// Name returns a solver's name, short enough for a column.
func Name(solver string) string { return Shorten(solver, longestName) }

// longestSize is the most characters that a size takes.
const longestSize = 7

// Size returns a size, rounded if it is too long for a column.
func Size(n int64) string {
	if text := units.Size(n); len(text) <= longestSize {
		return text
	}
	return units.Number(float64(n))
}

// Range returns the two ends of a ratio's interval.
func Range(low, high float64) string {
	return strings.ReplaceAll(units.Factor(low)+"–"+units.Factor(high), "×", "")
}

// EscapeMarkdown keeps text from being read as Markdown or HTML. What matters
// only at the start of a line is left, so a line must start with words of ours.
var EscapeMarkdown = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "\n", " ", "\r", " ",
).Replace
