package cli

import (
	"errors"
	"io"
	"math"
	"os"

	"github.com/jugbench/jugbench/internal/command/recommend"
	"github.com/jugbench/jugbench/jug"
)

// logFiles are a user's files of puzzles, which recommend reads more than once.
type logFiles []*logFile

type logFile struct {
	name   string
	format inputFormat
	// first is read the first time, and then set to nil. Later readings take
	// the bytes of whole, from start on.
	first io.Reader
	whole *os.File
	start int64
	// size is 0 for a pipe, of which whole is a copy that grows as first is read.
	size int64
}

func openLog(paths []string, format inputFormat) (files logFiles, err error) {
	if err := format.check(); err != nil {
		return nil, err
	}
	for _, path := range paths {
		file, name, err := open(path)
		if err != nil {
			return files, err
		}
		f := &logFile{name: name, format: format, first: file, whole: file}
		if info, statErr := file.Stat(); statErr == nil && info.Mode().IsRegular() && info.Size() > 0 {
			f.size = info.Size()
			f.start, err = file.Seek(0, io.SeekCurrent)
		} else {
			f.whole, err = os.CreateTemp("", "jugbench-log")
			f.first = io.TeeReader(file, f.whole)
		}
		if err != nil {
			return files, err
		}
		files = append(files, f)
	}
	return files, nil
}

func (files logFiles) removeCopies() {
	for _, f := range files {
		if f.size == 0 {
			_, _ = f.whole.Close(), os.Remove(f.whole.Name()) // The advice does not depend on it.
		}
	}
}

// reader returns the file's puzzles from its start. Notes are printed only once.
func (f *logFile) reader() *input {
	if f.first == nil {
		in := f.format.read(io.NewSectionReader(f.whole, f.start, math.MaxInt64), f.name)
		in.Note = nil
		return in
	}
	in := f.format.read(f.first, f.name)
	f.first = nil
	return in
}

// errEnough ends a reading whose caller wants no more.
var errEnough = errors.New("no more puzzles are wanted")

// entries is a [recommend.Log].
func (files logFiles) entries(yield func(recommend.Entry, error) bool) {
	for _, f := range files {
		in := f.reader()
		err := in.eachCase(func(p jug.Puzzle) error {
			if !yield(recommend.Entry{Puzzle: p, File: in.name, Line: in.Line(), ID: in.ID()}, nil) {
				return errEnough
			}
			return nil
		})
		if errors.Is(err, errEnough) || err != nil && !yield(recommend.Entry{}, err) {
			return
		}
	}
}
