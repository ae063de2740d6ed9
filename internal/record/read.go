package record

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/jugbench/jugbench/internal/notation/text"
	"github.com/jugbench/jugbench/internal/notation/units"
)

// ErrNoCells reports a file that has no benchmark of ours.
var ErrNoCells = errors.New("it has no BenchmarkSolve result of this suite")

// These limits make a file that is no record quick to refuse.
const (
	// longestLine is the most bytes in a line.
	longestLine = 16 << 20
	// mostPreamble is the most lines before the first result.
	mostPreamble = 1_000_000
)

// Open reads a record, a run's folder, or "-" for standard input. With
// [ErrNoCells] it still returns what it found.
func Open(path string) (*Run, error) {
	if path == "-" {
		return Read(os.Stdin, "standard input")
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, FileName)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	return Read(file, path)
}

// Read reads a record or the output of go test, with or without -json.
// A line that cannot be used becomes one of the run's warnings.
func Read(source io.Reader, name string) (*Run, error) {
	log := logReader{source: bufio.NewScanner(&text.Cleaner{Source: source, Log: true})}
	all, p := NewRun(Header{}, Machine{}), newParser(name, Machine{})
	for number, line := range unfolded(log.lines) {
		if number > mostPreamble && len(all.Cells)+len(p.run.Cells) == 0 {
			return nil, fmt.Errorf("%s: it is no record: there is no BenchmarkSolve result in its first %d lines", name, mostPreamble)
		}
		if p.opensAnother(line) {
			p.test.end(false)
			all.Merge(p.finish(), name) // Runs that were saved to one file are still separate runs.
			p = newParser(name, p.machine)
		}
		if err := p.line(number, line); errors.Is(err, errVersion) {
			return nil, fmt.Errorf("%s: line %d: %w", name, number, err)
		} else if err != nil {
			p.leaveOut(number, err)
		}
	}
	if log.err != nil {
		return nil, fmt.Errorf("%s: %w", name, log.err)
	}
	p.test.end(p.run.Version > 0) // With our header it is whole output, not some lines of it.
	all.Merge(p.finish(), name)
	if len(all.Cells) > 0 {
		return all, nil
	}
	if !log.hasText {
		return all, fmt.Errorf("%s: the file is empty, so %w", name, ErrNoCells)
	}
	return all, fmt.Errorf("%s: %w", name, ErrNoCells)
}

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
		for part := range strings.Lines(eventOutput(prefix.strip(l.source.Text()))) {
			l.hasText = l.hasText || strings.TrimSpace(part) != ""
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
		l.err = fmt.Errorf("it is no record: line %d is longer than the limit of %s", number+1, units.Bytes(longestLine))
	case err != nil:
		l.err = err
	case pending.Len() > 0:
		yield(number, pending.String())
	}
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
		inOurLine := prefix == "#" || strings.ContainsAny(prefix, "{=")
		if prefix == "" || inOurLine || len(prefix) > longestPrefix {
			break
		}
		p.pattern, _ = regexp.Compile("^" + numbers.ReplaceAllLiteralString(regexp.QuoteMeta(prefix), ` *\d+`) + " ?") // nil if it is no text
		return line[len(before):]
	}
	return line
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

// eventOutput returns a line as it is, unless it is an event of go test -json.
func eventOutput(line string) string {
	var event struct{ Action, Output string }
	if !strings.HasPrefix(strings.TrimSpace(line), "{") || !strings.Contains(line, `"Action"`) || json.Unmarshal([]byte(line), &event) != nil || event.Action == "" {
		return line
	}
	return event.Output
}
