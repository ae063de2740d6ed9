package record

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/jugbench/jugbench/internal/notation/text"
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
