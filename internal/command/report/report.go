// Package report writes a run as tables, plots and pages.
package report

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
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
