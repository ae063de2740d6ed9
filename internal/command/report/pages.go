package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
	texttemplate "text/template"

	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/plots"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.md.tmpl
	pageMarkdown string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

func (d document) writeHTML(w io.Writer) error {
	darkPlots := "@media screen and (prefers-color-scheme: dark) {" + plots.DarkCSS() + "}\n"
	page := template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(pageCSS + darkPlots) },
		"script": func() template.JS { return template.JS(pageJS) },
		"key":    func(style int) template.HTML { return template.HTML(plots.KeySVG(style)) },
		// Package plots has escaped the text of its pictures.
		"panels": func(f figure) template.HTML { return template.HTML(strings.Join(f.ForPage(), "")) },
	})
	return template.Must(page.Parse(pageHTML)).Execute(w, d)
}

// writeMarkdown shows each figure in the best of the formats that are written.
func (d document) writeMarkdown(w io.Writer, written []Format) error {
	format := Formats[slices.IndexFunc(Formats, func(f Format) bool { return slices.Contains(written, f) })]
	page := texttemplate.New("page").Funcs(texttemplate.FuncMap{
		"escape":  grid.EscapeMarkdown,
		"table":   listing.markdown,
		"file":    func(name string) string { return figureFile(name, format) },
		"canShow": func() bool { return format != PDF }, // A PDF can only be linked.
	})
	return texttemplate.Must(page.Parse(pageMarkdown)).Execute(w, d)
}
