// Package report writes a run as tables, plots and pages.
package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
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
	// Resume has the command that goes on with each unfinished run.
	Resume []string
}

// plotsFolder holds the figures, within a report's folder.
const plotsFolder = "plots"

// Write makes the summaries, plots and pages of a run that has cells, in dir. They
// take the place of an earlier report, but of no other file.
func Write(dir string, a *analysis.Analysis, o Options) error {
	d := newDocument(a, o)
	writers := map[string]func(io.Writer) error{
		"report.html":  d.writeHTML,
		"report.md":    func(w io.Writer) error { return d.writeMarkdown(w, o.formats()) },
		"summary.json": func(w io.Writer) error { return writeJSON(w, a) },
		"summary.csv":  func(w io.Writer) error { return writeCSV(w, a) },
	}
	for _, s := range d.Sections {
		for _, f := range s.Figures {
			for _, format := range o.formats() {
				writers[figureFile(f.Name, format)] = func(w io.Writer) error { return format.write(w, f.Figure) }
			}
		}
	}
	files, err := render(writers)
	if err != nil {
		return err
	}
	return replaceReport(dir, files)
}

func (o Options) formats() []Format {
	if o.Figures == nil {
		return []Format{SVG, PNG}
	}
	return o.Figures
}

// figureFile returns a figure's name within a report's folder.
func figureFile(name string, format Format) string {
	return plotsFolder + "/" + name + "." + string(format)
}

// FontWarnings names each text of the user's that the figures' formats cannot draw.
func FontWarnings(a *analysis.Analysis, o Options) (warnings []string) {
	if !slices.Contains(o.formats(), PNG) && !slices.Contains(o.formats(), PDF) {
		return nil
	}
	texts := slices.Concat([]string{o.Title}, a.Solvers, distinct(a.Comparisons, (*analysis.Comparison).Label))
	for _, text := range lists.Distinct(texts) {
		if !plots.CanDraw(text) {
			warnings = append(warnings, fmt.Sprintf(`a PNG or PDF shows "?" for some characters of %q, which its font lacks; an SVG shows them all`, text))
		}
	}
	return warnings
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
	var content bytes.Buffer
	if err := format.write(&content, f); err != nil {
		return err
	}
	return save([]file{{path, content.Bytes()}})
}
