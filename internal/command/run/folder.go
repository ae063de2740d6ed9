package run

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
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
