package report

import (
	"bytes"
	_ "embed"
	"html/template"
	"io"

	"github.com/jugbench/jugbench/plots"
)

//go:embed page.html
var page string

// inline drops the XML prologue. The plotting library escapes the text within.
func inline(svg []byte) template.HTML { return template.HTML(svg[bytes.Index(svg, []byte("<svg")):]) }

func (d document) writeHTML(w io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"panel": func(p plots.Panel) template.HTML { return inline(plots.PanelSVG(p)) },
		"key":   func(style int) template.HTML { return inline(plots.KeySVG(style)) },
	}).Parse(page)
	if err != nil {
		return err
	}
	return t.Execute(w, d)
}
