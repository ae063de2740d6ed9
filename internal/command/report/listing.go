package report

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jugbench/jugbench/internal/lists"
)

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

// foldedRows is the length from which a table is folded away.
const foldedRows = 24

// Long reports whether the pages fold the table away.
func (t listing) Long() bool { return len(t.Rows) > foldedRows }

func (r row) texts() []string { return lists.Map(r.Items, item.String) }

// A screen of about 800 pixels has room for so many columns, if no word is longer than this.
const mostColumnsOnTablet, longestWordOnTablet = 9, 14

// Wide reports whether the table needs a wider screen than that.
func (t listing) Wide() bool {
	for _, r := range t.Rows {
		for _, e := range r.Items {
			for word := range strings.FieldsSeq(e.Text + " " + e.Aside) {
				if utf8.RuneCountInString(word) > longestWordOnTablet {
					return true
				}
			}
		}
	}
	return len(t.Columns) > mostColumnsOnTablet
}
