package child

import (
	"bytes"
	"cmp"
)

// lastWords picks the line of a child's standard error that says why it ended. That is the
// line with which Go reports a crash, or else the last line. A solver may log any amount before.
type lastWords struct {
	crash, last string
	line        []byte // the start of the line that is not yet ended
}

// longestLine is how much of a line is kept.
const longestLine = 1 << 10

func (w *lastWords) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		w.line = append(w.line, part[:min(len(part), longestLine-len(w.line))]...)
		if part[len(part)-1] == '\n' {
			w.endLine()
		}
	}
	return len(data), nil
}

func (w *lastWords) endLine() {
	for _, word := range []string{"panic: ", "fatal error: "} {
		if at := bytes.Index(w.line, []byte(word)); at >= 0 { // It may follow a log that did not end its line.
			w.crash = string(bytes.TrimSpace(w.line[at:]))
		}
	}
	if line := bytes.TrimSpace(w.line); len(line) > 0 {
		w.last = string(line)
	}
	w.line = w.line[:0]
}

func (w *lastWords) String() string {
	return cmp.Or(w.crash, string(bytes.TrimSpace(w.line)), w.last)
}
