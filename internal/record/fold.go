package record

import (
	"iter"
	"strings"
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

// unfolded undoes [fold], and drops the spaces that start a line. A comment that
// lacks its last part is passed on as far as it goes.
func unfolded(lines iter.Seq2[int, string]) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var parts strings.Builder
		first, folded := 0, false // the number of their first line, and whether more is due
		flush := func() bool {
			defer parts.Reset()
			return parts.Len() == 0 || yield(first, parts.String())
		}
		for number, line := range lines {
			line = strings.TrimLeft(line, " ")
			if rest, goesOn := strings.CutPrefix(line, foldStart); folded && goesOn {
				line = rest
			} else if flush() {
				first = number
			} else {
				return
			}
			var part string
			if part, folded = strings.CutSuffix(strings.TrimRight(line, " \n"), foldEnd); folded {
				line = part
			}
			parts.WriteString(line)
		}
		flush()
	}
}
