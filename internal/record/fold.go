package record

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// benchstat reads no line over 64 KiB, so a long comment is folded: each part
// but the last ends in foldEnd, and each but the first starts with foldStart.
const (
	longestPart = 32 << 10
	foldEnd     = `\`
	foldStart   = "#+"
)

func fold(line string) string {
	var b strings.Builder
	for len(line) > longestPart {
		end := longestPart
		for !utf8.RuneStart(line[end]) {
			end--
		}
		b.WriteString(line[:end] + foldEnd + "\n" + foldStart)
		line = line[end:]
	}
	return b.String() + line + "\n"
}

// unfolded yields the log's lines with [fold] undone, and without the spaces that start
// them. A comment that lacks its last part is passed on as far as it goes.
func (l *logReader) unfolded(yield func(int, string) bool) {
	var parts strings.Builder
	first := 0      // the number of the first line in parts
	folded := false // set if more parts are due
	for number, line := range l.lines {
		line = strings.TrimLeft(line, " ")
		if rest, goesOn := strings.CutPrefix(line, foldStart); folded && goesOn {
			line = rest
		} else {
			if parts.Len() > 0 && !yield(first, parts.String()) {
				return
			}
			parts.Reset()
			first = number
		}
		var part string
		part, folded = strings.CutSuffix(strings.TrimRightFunc(line, unicode.IsSpace), foldEnd)
		if folded {
			line = part
		}
		if parts.Len()+len(line) > longestLine {
			l.err = fmt.Errorf("%w, with the lines in which it goes on", tooLong(first))
			return
		}
		parts.WriteString(line)
	}
	if parts.Len() > 0 {
		yield(first, parts.String())
	}
}
