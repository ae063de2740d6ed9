package record

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/jugbench/jugbench/internal/notation/text"
	"github.com/jugbench/jugbench/internal/notation/units"
)

// ErrNoCells reports a file that has no benchmark of ours.
var ErrNoCells = errors.New("it has no BenchmarkSolve result of this suite")

// These limits make a file that is no record quick to refuse.
const (
	// longestLine is the most bytes in a line, or in all the lines of a folded comment.
	longestLine = 16 << 20
	// mostPreamble is the most lines before the first result.
	mostPreamble = 1_000_000
)

// mostLineWarnings is how many of a file's damaged lines are named. The rest are counted.
const mostLineWarnings = 5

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
	var start fileStart
	log := logReader{source: bufio.NewScanner(&text.Cleaner{Source: io.TeeReader(source, &start), Log: true})}
	f := &file{name: name, all: NewRun(Header{}, Machine{}), packages: map[string]bool{}}
	err := f.parse(&log)
	switch {
	case len(f.all.Cells) == 0 && start.isBinary():
		return nil, fmt.Errorf("%s: %w; if it is compressed, unpack it first", name, text.ErrBinary)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case len(f.all.Cells) > 0:
		return f.all, nil
	case !log.hasText:
		return f.all, fmt.Errorf("%s: the file is empty, so %w", name, ErrNoCells)
	case f.foreign != "":
		return f.all, fmt.Errorf("%s: %w, only others such as %.60s; to time a solver under go test, call bench.Run from a function named BenchmarkSolve",
			name, ErrNoCells, f.foreign)
	}
	return f.all, fmt.Errorf("%s: %w", name, ErrNoCells)
}

// A file is what has been read of one file, which may hold several runs.
type file struct {
	name string
	all  *Run
	// packages has those of go test whose results have been pooled.
	packages map[string]bool
	// leftOut counts the lines that could not be used.
	leftOut int
	// foreign names the first benchmark that is none of ours.
	foreign string
}

func (f *file) parse(log *logReader) error {
	p := newParser(f, Machine{})
	for number, line := range log.unfolded {
		if number > mostPreamble && len(f.all.Cells)+len(p.run.Cells) == 0 {
			return fmt.Errorf("it is no record: there is no BenchmarkSolve result in its first %d lines", mostPreamble)
		}
		if p.opensAnother(line) {
			p.test.end(false)
			f.pool(p)
			p = newParser(f, p.machine)
		}
		err := p.line(number, line)
		if errors.Is(err, errVersion) {
			return fmt.Errorf("line %d: %w", number, err)
		}
		if err != nil {
			p.leaveOut(number, err)
		}
	}
	if log.err != nil {
		return log.err
	}
	p.test.end(p.run.Version > 0) // With our header it is whole output, not some lines of it.
	f.pool(p)
	if unnamed := f.leftOut - mostLineWarnings; unnamed > 0 {
		f.all.warn(fmt.Sprintf("%s: left out %s too", f.name, units.Count(unnamed, "more line")))
	}
	return nil
}

// pool adds a run that has been parsed. Runs that were saved to one file are still separate
// runs. But go test ./... prints a run for each package, and those are parts of one.
func (f *file) pool(p *parser) {
	run := p.finish()
	if run.Settings.FromGoTest() && p.goPackage != "" && !f.packages[p.goPackage] {
		f.all.mergePackage(run, f.name)
	} else {
		f.all.Merge(run, f.name)
	}
	f.packages[p.goPackage] = true
}

// A fileStart keeps the first bytes that are written to it.
type fileStart []byte

// startBytes is enough that compressed data is all but sure to have a zero byte.
const startBytes = 8 << 10

func (s *fileStart) Write(data []byte) (int, error) {
	*s = append(*s, data[:min(len(data), startBytes-len(*s))]...)
	return len(data), nil
}

// isBinary reports whether the file has a zero byte, and is not marked as UTF-16.
func (s *fileStart) isBinary() bool {
	utf16 := bytes.HasPrefix(*s, []byte{0xFF, 0xFE}) || bytes.HasPrefix(*s, []byte{0xFE, 0xFF})
	return !utf16 && bytes.IndexByte(*s, 0) >= 0
}
