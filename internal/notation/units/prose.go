package units

import (
	"strings"
	"unicode/utf8"
)

// List joins items as prose does: "a", "a and b", "a, b and c".
func List(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Wrap breaks a paragraph at spaces into lines of under 80 columns, and
// indents all but the first.
func Wrap(paragraph, indent string) string {
	var b strings.Builder
	width := 0
	for i, word := range strings.Split(paragraph, " ") {
		length := utf8.RuneCountInString(word)
		if i > 0 && width+1+length >= 80 {
			b.WriteString("\n" + indent)
			width = len(indent)
		} else if i > 0 {
			b.WriteByte(' ')
			width++
		}
		b.WriteString(word)
		width += length
	}
	return b.String() + "\n"
}
