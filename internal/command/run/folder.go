package run

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/host"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// NewFolder makes a folder, or accepts one that is empty.
func NewFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("the folder %s is %w", dir, ErrNotEmpty)
	} else if errors.Is(err, fs.ErrNotExist) {
		return os.MkdirAll(dir, 0o777)
	}
	return err
}

// ErrNotEmpty reports a folder whose contents would be at risk.
var ErrNotEmpty = errors.New("not empty")

// A Folder is a run on disk, open for more samples. Its record is locked until
// it is closed. The system holds the lock, so a killed run leaves none behind.
type Folder struct {
	Dir string
	Run *record.Run
	*os.File
}

func openRecord(dir string, flags int) (*os.File, error) {
	file, err := os.OpenFile(filepath.Join(dir, record.FileName), os.O_RDWR|flags, 0o666)
	if err != nil {
		return nil, err
	}
	if !lock(file) {
		return nil, errors.Join(fmt.Errorf("the run in %s is still going, in another process", dir), file.Close())
	}
	return file, nil
}

// Begin starts a run in a new folder.
func Begin(dir string, s record.Settings, solvers catalog.Solvers, samples []workload.PuzzleSet) (*Folder, error) {
	if err := NewFolder(dir); err != nil {
		return nil, err
	}
	file, err := openRecord(dir, os.O_CREATE|os.O_EXCL)
	if err != nil {
		return nil, err
	}
	f := &Folder{dir, record.NewRun(record.NewHeader(s), record.ThisMachine()), file}
	f.Run.Unfinished, f.Run.Described = true, solvers.Descriptions()
	if warning := f.Run.Build.Warning(); warning != "" {
		f.Run.Warnings = append(f.Run.Warnings, warning)
	}
	if s.Cases {
		err = writeCases(dir, samples)
	}
	if err == nil {
		_, err = file.WriteString(f.Run.Opening())
	}
	if err != nil { // Half a beginning could be neither resumed nor begun again.
		_ = os.Remove(filepath.Join(dir, casesFile)) // It may not be there.
		return nil, errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	return f, nil
}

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

// casesFile has the user's puzzles that a run times, set by set.
const casesFile = "cases.jsonl"

func writeCases(dir string, samples []workload.PuzzleSet) error {
	var b strings.Builder
	for _, s := range samples {
		end := "}\n"
		if s.Group != "" {
			name, _ := json.Marshal(s.Group) // Every string can be written.
			end = `,"group":` + string(name) + end
		}
		for _, p := range s.Puzzles {
			b.WriteString(strings.TrimSuffix(p.String(), "}") + end)
		}
	}
	return os.WriteFile(filepath.Join(dir, casesFile), []byte(b.String()), 0o666)
}

// readCases deals a run's copy of its puzzles to the sets that it lists.
func readCases(dir string, sets []record.Given) (samples []workload.PuzzleSet, err error) {
	path := filepath.Join(dir, casesFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var puzzles workload.List
	if err := puzzles.UnmarshalText(text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, set := range sets {
		if set.Timed < 1 || set.Timed > len(puzzles) {
			return nil, fmt.Errorf("%s does not have the puzzles that the run began with", path)
		}
		samples = append(samples, workload.PuzzleSet{Set: set.Set, Puzzles: puzzles[:set.Timed], Total: set.Total})
		puzzles = puzzles[set.Timed:]
	}
	return samples, nil
}

// UsualSample is how many of a user's puzzles are timed in each set. More would
// add little to a mean, and each costs a check in every round.
const UsualSample = 1000

// SampleOf returns how many of a user's puzzles a run kept of each set.
func SampleOf(run *record.Run) int {
	sampled := lists.Find(run.Settings.Given, func(g record.Given) bool { return g.Timed < g.Total })
	return cmp.Or(sampled.Timed, math.MaxInt)
}

// Measured reports whether the samples are exactly a run's sets of a user's puzzles.
func Measured(run *record.Run, samples []workload.PuzzleSet) bool {
	sets := lists.Where(slices.Collect(maps.Keys(run.Workloads)), func(s workload.Set) bool { return s.Kind == workload.Cases })
	return len(sets) == len(samples) && !slices.ContainsFunc(samples, func(s workload.PuzzleSet) bool {
		return run.Workloads[s.Set].Digest != workload.Digest(s.Puzzles)
	})
}
