package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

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

func openInput(path string, format judge.Format) (*input, error) {
	if format == "" {
		return nil, missingFormat(judge.Formats())
	}
	file, name, err := open(path)
	if err != nil {
		return nil, err
	}
	return newInput(file, name, format), nil
}

// newInput returns one that prints its notes.
func newInput(source io.Reader, name string, format judge.Format) *input {
	in := &input{judge.NewReader(source, format), name, format}
	in.Note = func(line int, note string) { say("%s: line %d: %s", name, line, note) }
	return in
}

// named adds the file's name to an error that has a line.
func (in *input) named(err error) error {
	if fault := new(judge.InputError); errors.As(err, &fault) {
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

// sampleCases returns the sets of a user's puzzles, with so many kept of each.
func sampleCases(paths []string, format judge.Format, keep int, seed uint64) ([]workload.PuzzleSet, error) {
	sorter := workload.NewSorter(keep, seed)
	for _, path := range paths {
		in, err := openInput(path, format)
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
