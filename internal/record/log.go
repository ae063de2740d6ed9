package record

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/jugbench/jugbench/internal/notation/units"
)

// A logReader streams the lines of a record, or of a log that holds one.
type logReader struct {
	source  *bufio.Scanner
	hasText bool
	err     error
}

// lines yields each line with its number and its newline, less what a log put
// before it. An event of go test -json stands for the output that it holds, which
// may be a part of a line.
func (l *logReader) lines(yield func(int, string) bool) {
	l.source.Buffer(nil, longestLine)
	l.source.Split(keepNewlines)
	var prefix logPrefix
	var pending strings.Builder
	number := 0
	for l.source.Scan() {
		number++
		for part := range strings.Lines(eventOutput(prefix.strip(plainSpaces(l.source.Text())))) {
			l.hasText = l.hasText || strings.TrimSpace(part) != ""
			if pending.Len()+len(part) > longestLine {
				l.err = tooLong(number)
				return
			}
			pending.WriteString(part)
			if !strings.HasSuffix(part, "\n") {
				continue
			}
			if !yield(number, pending.String()) {
				return
			}
			pending.Reset()
		}
	}
	switch err := l.source.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		l.err = tooLong(number + 1)
	case err != nil:
		l.err = err
	case pending.Len() > 0:
		yield(number, pending.String())
	}
}

// tooLong is the error for a line that starts at that number.
func tooLong(number int) error {
	return fmt.Errorf("it is no record: line %d is longer than the limit of %s", number, units.Bytes(longestLine))
}

// plainSpaces turns no-break spaces and the like into plain ones, except in JSON, where
// they belong to names. That starts at a brace, or goes on after the mark of a fold.
func plainSpaces(line string) string {
	beforeBrace, _, _ := strings.Cut(line, "{")
	words, _, _ := strings.Cut(beforeBrace, foldStart)
	rest := line[len(words):]
	words = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) && r != '\n' {
			return ' '
		}
		return r
	}, words)
	return words + rest
}

// keepNewlines is [bufio.ScanLines] with each line's end left on, since a last line
// that lacks it may have been cut off.
func keepNewlines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if advance, _, err = bufio.ScanLines(data, atEOF); advance > 0 {
		line = data[:advance]
	}
	return advance, line, err
}

// A logPrefix is what a log puts before every line, such as a time or the name
// of a job. It is learnt from the lines that open an output, and holds for those
// after them, with any other numbers in it.
type logPrefix struct{ pattern *regexp.Regexp }

var (
	openings = []string{`{"Time":`, `{"Action":`, headerWord + "{", "goos: "}
	numbers  = regexp.MustCompile(` *\d+`)
)

func (p *logPrefix) strip(line string) string {
	if p.pattern != nil {
		if prefix := p.pattern.FindString(line); prefix != "" {
			return line[len(prefix):]
		}
	}
	const longestPrefix = 200
	for _, opening := range openings {
		before, _, found := strings.Cut(line, opening)
		if !found {
			continue
		}
		prefix := strings.TrimRight(before, " ")
		inOurLine := prefix == "#" || strings.HasPrefix(prefix, foldStart) || strings.ContainsAny(prefix, "{=")
		if prefix == "" || inOurLine || len(prefix) > longestPrefix {
			break
		}
		p.pattern, _ = regexp.Compile("^" + numbers.ReplaceAllLiteralString(regexp.QuoteMeta(prefix), ` *\d+`) + " ?") // nil if it is no text
		return line[len(before):]
	}
	return line
}

// eventOutput returns a line as it is, unless it is an event of go test -json.
func eventOutput(line string) string {
	var event struct{ Action, Output string }
	if !strings.HasPrefix(strings.TrimSpace(line), "{") || !strings.Contains(line, `"Action"`) || json.Unmarshal([]byte(line), &event) != nil || event.Action == "" {
		return line
	}
	return event.Output
}
