package program

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/jug"
)

// A scratch is a folder with the streams of one process. Input and output are
// files, as at a judge, so that a program that never reads holds nothing up.
// Standard error is a pipe, since it may be of any length.
type scratch struct {
	dir string
	// outFile is the name of the judge's file of answers, if it has one.
	outFile               string
	stdin, stdout, stderr *os.File
	// errors closes stderr, and returns the ends of what was written to it.
	errors func() string
}

// notAccessed is the access time that a program's input starts with.
var notAccessed = time.Unix(1, 0)

func (p *Program) newScratch(puzzles []jug.Puzzle) (*scratch, error) {
	input, err := p.Format.Input(puzzles...)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "jugbench-")
	if err != nil {
		return nil, err
	}
	s := &scratch{dir: dir, outFile: p.problem().OutFile}
	path := filepath.Join(dir, cmp.Or(p.problem().InFile, "stdin"))
	var errs [4]error
	errs[0] = os.WriteFile(path, []byte(input), 0o600)
	_ = os.Chtimes(path, notAccessed, time.Time{}) // Then neverRead just reports false.
	s.stdin, errs[1] = os.Open(path)
	s.stdout, errs[2] = os.Create(filepath.Join(dir, "stdout"))
	s.stderr, s.errors, errs[3] = drained()
	if err := errors.Join(errs[:]...); err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

// remove ignores errors: nothing in the folder is still needed.
func (s *scratch) remove() {
	_, _, _ = s.stdin.Close(), s.stdout.Close(), s.stderr.Close()
	_ = os.RemoveAll(s.dir)
}

// answers returns the path of the answers: the judge's file if the program
// wrote it, and otherwise its standard output.
func (s *scratch) answers() string {
	path := filepath.Join(s.dir, s.outFile)
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return path
	}
	return s.stdout.Name()
}

// written returns the size of the larger output.
func (s *scratch) written() (most int64) {
	for _, path := range []string{s.stdout.Name(), s.answers()} {
		if info, err := os.Stat(path); err == nil {
			most = max(most, info.Size())
		}
	}
	return most
}

// endSize is how many bytes a message shows of one end of a stream.
const endSize = 200

// head returns the start of a file, for a message.
func head(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // It was only read.
	text, _ := io.ReadAll(io.LimitReader(file, endSize+1))
	if len(text) > endSize {
		text = append(text[:endSize], "…"...)
	}
	return strings.TrimSpace(string(text))
}

// drained returns a pipe that is emptied as it is written, and a function that
// closes it and returns the ends of its text.
func drained() (*os.File, func() string, error) {
	out, in, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	text := make(chan string, 1)
	go func() {
		text <- ends(out)
		_ = out.Close() // It was only read.
	}()
	return in, func() string {
		const longestWait = time.Second // A process that escaped may hold the pipe open.
		_ = in.Close()
		defer time.AfterFunc(longestWait, func() { _ = out.Close() }).Stop()
		return <-text
	}, nil
}

// ends reads a stream up to any error, and returns its start and its end.
func ends(stream io.Reader) string {
	var kept []byte
	gap, piece := "", make([]byte, 64<<10)
	for err := error(nil); err == nil; {
		var n int
		n, err = stream.Read(piece)
		kept = append(kept, piece[:n]...)
		if len(kept) > 2*endSize {
			kept, gap = slices.Delete(kept, endSize, len(kept)-endSize), " … "
		}
	}
	middle := min(endSize, len(kept))
	return strings.TrimSpace(string(kept[:middle]) + gap + string(kept[middle:]))
}
