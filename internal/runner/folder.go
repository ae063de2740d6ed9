package runner

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jugbench/jugbench/internal/host"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// CasesFile is the copy of a user's puzzles in a run's folder.
const CasesFile = "cases.jsonl"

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

// Begin starts a run in a new folder, and returns its record, open for more.
func Begin(dir string, s record.Settings, cases []jug.Puzzle) (*record.Run, *os.File, error) {
	if err := NewFolder(dir); err != nil {
		return nil, nil, err
	}
	if s.Cases {
		text, err := judge.JSONL.Input(cases...)
		if err = errors.Join(err, os.WriteFile(filepath.Join(dir, CasesFile), []byte(text), 0o666)); err != nil {
			return nil, nil, err
		}
	}
	run := record.NewRun(host.Header(s), host.Machine())
	file, err := os.OpenFile(filepath.Join(dir, record.FileName), os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o666)
	if err != nil {
		return nil, nil, err
	}
	if _, err := file.WriteString(run.Lines() + run.Machine.Lines()); err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return run, file, nil
}

// Resume returns the run in a folder, and its record, open for more. It drops
// a last line that a kill cut short.
func Resume(dir string) (*record.Run, *os.File, error) {
	path := filepath.Join(dir, record.FileName)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, fmt.Errorf("there is no run to resume: %w", err)
	}
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	run, err := record.Read(bytes.NewReader(data), path)
	switch {
	case err != nil && !errors.Is(err, record.ErrNoCells):
		return nil, nil, err
	case !run.Settings.Runnable() || !bytes.HasPrefix(data, []byte("#")):
		return nil, nil, fmt.Errorf("there is no run to resume: %s is not as compare run wrote it", path)
	case !run.Machine.Like(host.Machine()):
		return nil, nil, fmt.Errorf("the run in %s began on another machine (%v; this is %v)", dir, run.Machine, host.Machine())
	}
	if now := host.Header(run.Settings); now.Commit != run.Commit || now.Go != run.Go {
		run.Warnings = append(run.Warnings, fmt.Sprintf("the run began with the build %s and went on with %s", run.Commit, now.Commit))
	}
	if err := os.Truncate(path, int64(len(data))); err != nil {
		return nil, nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return run, file, err
}
