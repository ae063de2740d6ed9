package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/jugbench/jugbench/internal/notation/text"
)

// ErrNoCells reports a file that has no benchmark of ours.
var ErrNoCells = errors.New("it has no BenchmarkSolve result of this suite")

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
	data, err := io.ReadAll(&text.Cleaner{Source: source, Log: true})
	if err != nil && !errors.Is(err, text.ErrBinary) { // That is a cut within a character.
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	all, p := NewRun(Header{}, Machine{}), newParser(name, Machine{})
	for number, line := range logLines(string(data)) {
		line = strings.TrimLeft(line, " ")
		if strings.HasPrefix(line, headerWord) && len(p.run.Cells) > 0 {
			all.Merge(p.finish(), name) // Runs that were saved to one file are still separate runs.
			p = newParser(name, p.machine)
		}
		if err := p.line(line); errors.Is(err, errVersion) {
			return nil, fmt.Errorf("%s: line %d: %w", name, number, err)
		} else if err != nil {
			p.leaveOut(number, err)
		}
	}
	all.Merge(p.finish(), name)
	if len(all.Cells) > 0 {
		return all, nil
	}
	if strings.TrimSpace(string(data)) == "" {
		return all, fmt.Errorf("%s: the file is empty, so %w", name, ErrNoCells)
	}
	return all, fmt.Errorf("%s: %w", name, ErrNoCells)
}

// logLines yields each line of text with its number. An event of go test -json
// stands for the output that it holds, which may be a part of a line.
func logLines(log string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number, pending := 0, ""
		for line := range strings.Lines(log) {
			number++
			pending += eventOutput(line)
			for {
				end := strings.IndexByte(pending, '\n') + 1
				if end == 0 {
					break
				}
				if !yield(number, pending[:end]) {
					return
				}
				pending = pending[end:]
			}
		}
		if pending != "" {
			yield(number, pending)
		}
	}
}

// eventOutput returns a line as it is, unless it is an event of go test -json.
func eventOutput(line string) string {
	var event struct{ Action, Output string }
	if !strings.HasPrefix(strings.TrimSpace(line), "{") || json.Unmarshal([]byte(line), &event) != nil || event.Action == "" {
		return line
	}
	return event.Output
}
