package plots_test

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/plots"
)

func TestAwkwardDataDraws(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for label, points := range map[string][]plots.Point{
		">no data<": nil,
		">20<":      {{X: 20, Y: 20}, {X: 80, Y: 80}},
		">1<":       {{X: 1, Y: 1}},
		">0<":       {{X: 0, Y: 0}, {X: 0, Y: 0}},
		">18<":      {{X: 1e18, Y: 1, Lo: -inf, Hi: inf}, {X: nan, Y: 1}, {X: 1, Y: inf}, {X: -1, Y: 1}, {X: 1, Y: 1e-9}},
		">limit<":   {{X: 5, AtLimit: true}},
	} {
		f := plots.Figure{Title: "t", Columns: 3, Panels: []plots.Panel{plots.Walk{}}}
		for unit := range plots.Share + 1 {
			f.Panels = append(f.Panels, plots.Chart{
				Y: plots.Axis{Unit: unit}, Series: []plots.Series{{Name: `<a> & "$b$"`, Style: 40, Points: points}},
			})
		}
		svg := string(f.SVG())
		if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil || !strings.Contains(svg, label) ||
			strings.Contains(svg, "<a>") || strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
			t.Errorf("%s: the SVG is wrong (%v)", label, err)
		}
		var image bytes.Buffer
		if err := f.WritePNG(&image); err != nil {
			t.Fatal(err)
		}
		if _, err := png.Decode(&image); err != nil {
			t.Errorf("%s: %v", label, err)
		}
	}
}
