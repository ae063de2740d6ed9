// Package report writes a run as tables, plots and pages.
package report

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/plots"
)

// Options say how a report is made. The zero Options give the usual one.
type Options struct {
	// Title stands over the pages and the first figure.
	Title string
	// Figures are the formats of the figures; with none, SVG and PNG.
	Figures []Format
	// Baseline is the solver that the analysis was made against, if not the run's own.
	Baseline string
	// Filter is what was chosen of the run.
	Filter Filter
}

// plotsFolder holds the figures, within a report's folder.
const plotsFolder = "plots"

// Write makes the summaries, plots and pages of a run that has cells, in dir. It
// removes the figures of an earlier report that this one does not have.
func Write(dir string, a *analysis.Analysis, o Options) error {
	if err := os.MkdirAll(filepath.Join(dir, plotsFolder), 0o777); err != nil {
		return err
	}
	if o.Figures == nil {
		o.Figures = []Format{SVG, PNG}
	}
	d := newDocument(a, o)
	files := []file{
		{filepath.Join(dir, "report.html"), d.writeHTML},
		{filepath.Join(dir, "report.md"), func(w io.Writer) error { return d.writeMarkdown(w, o.Figures) }},
		{filepath.Join(dir, "summary.json"), func(w io.Writer) error { return writeJSON(w, a) }},
		{filepath.Join(dir, "summary.csv"), func(w io.Writer) error { return writeCSV(w, a) }},
	}
	for _, s := range d.Sections {
		for _, f := range s.Figures {
			for _, format := range o.Figures {
				files = append(files, file{figurePath(dir, f.Name, format), func(w io.Writer) error { return format.write(w, f.Figure) }})
			}
		}
	}
	if err := save(files); err != nil {
		return err
	}
	return removeStale(dir, files)
}

func figurePath(dir, name string, format Format) string {
	return filepath.Join(dir, plotsFolder, name+"."+string(format))
}

// removeStale goes by the names that a figure of ours can have, and so leaves
// alone whatever else a user keeps there.
func removeStale(dir string, written []file) error {
	for _, name := range FigureNames() {
		for _, format := range Formats {
			path := figurePath(dir, name, format)
			if slices.ContainsFunc(written, func(f file) bool { return f.path == path }) {
				continue
			}
			if info, err := os.Lstat(path); err == nil && info.IsDir() {
				continue
			}
			if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

// A Format is a kind of file for figures, named as its extension is.
type Format string

// The formats.
const (
	SVG Format = "svg"
	PNG Format = "png"
	PDF Format = "pdf"
)

// Formats lists the formats.
var Formats = []Format{SVG, PNG, PDF}

func (format Format) write(w io.Writer, f plots.Figure) error {
	switch format {
	case PNG:
		return f.WritePNG(w)
	case PDF:
		return f.WritePDF(w)
	}
	_, err := w.Write(f.SVG())
	return err
}

// SaveFigure writes one figure, whole or not at all.
func SaveFigure(path string, format Format, f plots.Figure) error {
	return save([]file{{path, func(w io.Writer) error { return format.write(w, f) }}})
}

// A file is a path, and how to make what goes there.
type file struct {
	path  string
	write func(io.Writer) error
}

// save writes each file under another name beside it, and moves them into place
// only when all are whole. A full disk therefore leaves the old ones as they were.
func save(files []file) error {
	contents, err := render(files)
	if err != nil {
		return err
	}
	drafts := make([]string, len(files))
	defer func() {
		for _, draft := range drafts {
			_ = os.Remove(draft) // One that was never made, or was moved into place, is not there.
		}
	}()
	for i, f := range files {
		drafts[i] = filepath.Join(filepath.Dir(f.target()), ".draft-"+rand.Text())
		if err := f.draft(drafts[i], contents[i].Bytes()); err != nil {
			return f.failure(err)
		}
	}
	for i, f := range files {
		if err := os.Rename(drafts[i], f.target()); err != nil {
			return f.failure(err)
		}
	}
	return nil
}

// target follows a symbolic link, so that the link stays one.
func (f file) target() string {
	if resolved, err := filepath.EvalSymlinks(f.path); err == nil {
		return resolved
	}
	return f.path
}

// render does the slow part in memory, where an interrupt leaves nothing behind.
func render(files []file) ([]bytes.Buffer, error) {
	contents, failures := make([]bytes.Buffer, len(files)), make([]error, len(files))
	var group sync.WaitGroup
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, f := range files {
		slots <- struct{}{}
		group.Go(func() {
			if err := f.write(&contents[i]); err != nil {
				failures[i] = f.failure(err)
			}
			<-slots
		})
	}
	group.Wait()
	return contents, cmp.Or(failures...)
}

// draft writes the file's next content to a path, with the permissions that it has now.
func (f file) draft(path string, content []byte) error {
	old, err := os.Stat(f.path)
	if err == nil && !old.Mode().IsRegular() {
		return errors.New("something other than a file has that name")
	}
	if err := os.WriteFile(path, content, 0o666); err != nil || old == nil {
		return err
	}
	return os.Chmod(path, old.Mode().Perm())
}

// failure names the file that the user knows, and not its draft.
func (f file) failure(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	} else if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkError.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
