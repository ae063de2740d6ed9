package run

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/host"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// Resume opens the run in a folder, and returns its puzzles. It drops an end
// that a kill cut short.
func Resume(dir string, solvers catalog.Solvers) (*Folder, []workload.PuzzleSet, error) {
	file, err := openRecord(dir, 0)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no run to resume: %w", err)
	}
	if err != nil {
		return nil, nil, err
	}
	f := &Folder{Dir: dir, File: file}
	samples, err := f.reopen(solvers)
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return f, samples, nil
}

func (f *Folder) reopen(solvers catalog.Solvers) ([]workload.PuzzleSet, error) {
	data, err := io.ReadAll(f.File)
	if err != nil {
		return nil, err
	}
	size := len(data)
	data = record.WholePart(data)
	run, err := record.Read(bytes.NewReader(data), f.Name())
	now := record.NewHeader(record.Settings{})
	switch {
	case err != nil && !errors.Is(err, record.ErrNoCells):
		return nil, err
	case run.Settings.FromGoTest() || !bytes.HasPrefix(data, []byte("#")):
		return nil, fmt.Errorf("there is no run to resume: %s is not as a run wrote it", f.Name())
	case run.Version < record.Version:
		return nil, fmt.Errorf("the run in %s is of version %d, which had the same puzzles in every round, so it cannot be resumed; measure again in a new folder", f.Dir, run.Version)
	case !run.Machine.Like(record.ThisMachine()):
		return nil, fmt.Errorf("the run in %s began on another machine (%v; this is %v)", f.Dir, run.Machine, record.ThisMachine())
	case run.Build.Digest != now.Build.Digest:
		return nil, fmt.Errorf("the run in %s began with another executable (%s; this one has %s); go on with the first executable, or measure again in a new folder",
			f.Dir, run.Executable(), now.Executable())
	}
	if err := check(&run.Settings, solvers); err != nil {
		return nil, fmt.Errorf("%s: line 1: %w", f.Name(), err)
	}
	if err := f.checkPrograms(&run.Settings); err != nil {
		return nil, err
	}
	f.Run, run.Machine = run, record.ThisMachine()
	if len(data) < size {
		run.Warnings = append(run.Warnings, fmt.Sprintf("%s: its end was cut off, so that part is left out and measured again", f.Name()))
	}
	if room := host.Memory(); room.Bytes < run.Settings.MemoryLimit {
		run.Settings.MemoryLimit = room.Bytes
		run.Warnings = append(run.Warnings, fmt.Sprintf("the memory limit is now %s, since %s leaves room for no more", units.Bytes(float64(room.Bytes)), room.Bound))
	}
	samples, err := f.samples()
	if err != nil {
		return nil, err
	}
	if err := f.Truncate(int64(len(data))); err != nil {
		return nil, err
	}
	_, err = f.Seek(0, io.SeekEnd)
	return samples, err
}

// checkPrograms refuses an outside program that has changed since the run began, since the
// samples of two versions would be pooled under one name.
func (f *Folder) checkPrograms(s *record.Settings) error {
	for _, p := range s.Programs {
		now := program.Digests(p.Command, s.Dir)
		for _, file := range slices.Sorted(maps.Keys(p.Digests)) {
			if now[file] != p.Digests[file] {
				return fmt.Errorf("the run in %s began with another version of the program %s: the file %q has changed or is gone; put it back, or measure again in a new folder",
					f.Dir, p.Name, file)
			}
		}
	}
	return nil
}

// samples returns the run's puzzles. A run lists all of its sets before it takes
// a sample, and that list holds even where its suite has grown since.
func (f *Folder) samples() ([]workload.PuzzleSet, error) {
	s := &f.Run.Settings
	if s.Cases {
		return readCases(f.Dir, s.Given)
	}
	sets := s.Sets()
	if len(f.Run.Cells) > 0 {
		sets = slices.SortedFunc(maps.Keys(f.Run.Workloads), workload.CompareSets)
	}
	samples, err := workload.DrawAll(sets, s.Seed)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name(), err)
	}
	return samples, nil
}

// MostRounds is the most that a run may ask for.
const MostRounds = 10_000

// check holds stored settings to what the flags would have let through.
func check(s *record.Settings, solvers catalog.Solvers) error {
	if !slices.Contains(workload.Suites, s.Suite) {
		return fmt.Errorf("the suite %q is unknown", s.Suite)
	}
	if s.Rounds > MostRounds || s.SampleTime > record.LongestTime || s.TimeLimit > record.LongestTime || s.MemoryLimit > units.MostBytes {
		return errors.New("the rounds, a time or the memory limit is out of range")
	}
	for _, size := range s.Sizes {
		if size < 1 || size > jug.MaxCapacity {
			return fmt.Errorf("a size must be from 1 to 10^18, not %d", size)
		}
	}
	for _, output := range s.Outputs {
		if !slices.Contains(workload.Outputs, output) {
			return fmt.Errorf("the output %q is unknown", output)
		}
	}
	for _, name := range s.Solvers {
		if solvers.Find(name) == nil {
			return fmt.Errorf("the run has the solver %q, and this build does not", name)
		}
	}
	return nil
}
