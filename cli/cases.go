package cli

import (
	"fmt"

	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// readCases calls f for each puzzle of some files, each of which must have one.
func readCases(paths []string, format judge.Format, f func(*input, *jug.Puzzle) error) error {
	for _, path := range paths {
		in, err := openInput(path, format)
		if err != nil {
			return err
		}
		empty := true
		err = in.each(func(p jug.Puzzle) error {
			empty = false
			return f(in, &p)
		})
		if err != nil {
			return err
		}
		if empty {
			return fmt.Errorf("%s: the workload is empty: the file has no puzzle", in.name)
		}
	}
	return nil
}

// sampleCases returns the sets of a user's puzzles, with so many kept of each.
func sampleCases(paths []string, format judge.Format, keep int, seed uint64) ([]workload.PuzzleSet, error) {
	sorter := workload.NewSorter(keep, seed)
	err := readCases(paths, format, func(in *input, p *jug.Puzzle) error {
		if err := sorter.Add(p, in.Group()); err != nil {
			return in.Fault(err)
		}
		return nil
	})
	return sorter.Sets(), err
}
