package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// open returns a file, or standard input for "-", and its name for messages.
// The process ends soon after it is read, so it is never closed.
func open(path string) (*os.File, string, error) {
	if path == "-" {
		return os.Stdin, "standard input", nil
	}
	file, err := os.Open(path)
	return file, path, err
}

// An input is a file of puzzles.
type input struct {
	*judge.Reader
	name   string
	format judge.Format
}

// An inputFormat holds the flags that say how to read a file of puzzles.
type inputFormat struct {
	judge.Format
	ignored []string
}

var errIgnoreNeedsJSONL = errors.New("--ignore-field needs a file of puzzles with --format jsonl")

func (f *inputFormat) define(cmd *cobra.Command) {
	formatFlag(cmd, &f.Format, judge.Formats())
	defineList(cmd, &f.ignored, anyName, "ignore-field LIST", "with jsonl: skip these fields of each puzzle, such as a log's ts")
}

// check returns an error if the flags do not say how to read a file.
func (f inputFormat) check() error {
	switch {
	case f.Format == "":
		return missingFormat(judge.Formats())
	case f.ignored != nil && f.Format != judge.JSONL:
		return errIgnoreNeedsJSONL
	}
	return nil
}

func (f inputFormat) open(path string) (*input, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	file, name, err := open(path)
	if err != nil {
		return nil, err
	}
	return f.read(file, name), nil
}

// read returns an input that prints its notes, until its Note is set to nil.
func (f inputFormat) read(source io.Reader, name string) *input {
	in := &input{judge.NewReader(source, f.Format), name, f.Format}
	in.Ignore = f.ignored
	in.Note = func(line int, note string) { say("%s: line %d: %s", name, line, note) }
	return in
}

// named adds the file's name to an error that has a line.
func (in *input) named(err error) error {
	if _, ok := errors.AsType[*judge.InputError](err); ok {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	return err
}

// noPlan is the error for the last puzzle, if the format cannot say its answer.
func (in *input) noPlan(p *jug.Puzzle) error {
	return in.Fault(fmt.Errorf("the puzzle has no plan, which %s cannot say: %s", in.format, algorithms.Explain(*p)))
}

// each calls f for each puzzle, and stops at the first error.
func (in *input) each(f func(jug.Puzzle) error) error {
	needsPlan := !in.format.SaysNoPlan()
	var p jug.Puzzle
	for {
		err := in.Read(&p)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case needsPlan && algorithms.Impossible(p): // exact for the puzzles that judges pose
			err = in.noPlan(&p)
		default:
			err = f(p)
		}
		if err != nil {
			return in.named(err)
		}
	}
}

// eachCase is each for a file of --cases, which must have a puzzle.
func (in *input) eachCase(f func(jug.Puzzle) error) error {
	empty := true
	err := in.each(func(p jug.Puzzle) error {
		empty = false
		return f(p)
	})
	if err == nil && empty {
		return fmt.Errorf("%s: the workload is empty: the file has no puzzle", in.name)
	}
	return err
}

// sample sorts a user's puzzles into sets, and keeps at most so many of each.
func (f inputFormat) sample(paths []string, keep int, seed uint64) ([]workload.PuzzleSet, error) {
	sorter := workload.NewSorter(keep, seed)
	for _, path := range paths {
		in, err := f.open(path)
		if err != nil {
			return nil, err
		}
		err = in.eachCase(func(p jug.Puzzle) error {
			if err := sorter.Add(&p, in.Group()); err != nil {
				return in.Fault(err)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return sorter.Sets(), nil
}
