// Package plots draws the series that it is given, as SVG and PNG. No data,
// one point, zeros and NaN all draw.
package plots

import (
	"bytes"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Panel is a [Chart] or a [Walk].
type Panel interface {
	plot() *plot.Plot
	series() []Series
}

// A Figure is a grid of panels under a title and one legend.
type Figure struct {
	Title, Caption string
	Columns        int
	Panels         []Panel
}

const (
	panelWidth, panelHeight = vg.Length(300), vg.Length(240)
	margin, lineHeight      = vg.Length(10), vg.Length(15)
	leastWidth              = vg.Length(420)
)

func textStyle(size vg.Length) text.Style {
	return text.Style{
		Color: color.Gray{Y: 0x22}, Handler: plot.DefaultTextHandler,
		Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
	}
}

// A picture is something to draw, with its size.
type picture struct {
	width, height vg.Length
	draw          func(draw.Canvas)
}

// SVG returns the figure as an SVG document.
func (f Figure) SVG() []byte { return f.picture().svg() }

// WritePNG writes the figure as a PNG image.
func (f Figure) WritePNG(w io.Writer) error {
	p := f.picture()
	c := vgimg.NewWith(vgimg.UseWH(p.width, p.height), vgimg.UseDPI(110))
	p.draw(draw.New(c))
	return png.Encode(w, c.Image())
}

// PanelSVG returns one panel with no legend, for a page that does its own layout.
func PanelSVG(p Panel) []byte {
	return picture{panelWidth, panelHeight, func(c draw.Canvas) { drawPanel(c, p) }}.svg()
}

// KeySVG returns the line and marker of a style, for such a page's legend.
func KeySVG(style int) []byte {
	return picture{keyWidth, lineHeight, func(c draw.Canvas) { drawKey(c, style, vg.Point{Y: lineHeight / 2}) }}.svg()
}

// Legend returns one series of each name, in the order of their styles.
func (f Figure) Legend() (legend []Series) {
	for _, p := range f.Panels {
		for _, s := range p.series() {
			if !slices.ContainsFunc(legend, func(o Series) bool { return o.Name == s.Name }) {
				legend = append(legend, s)
			}
		}
	}
	slices.SortStableFunc(legend, func(a, b Series) int { return a.Style - b.Style })
	return legend
}

// svg names fonts with Liberation's metrics, since it is not embedded.
func (p picture) svg() []byte {
	c := vgsvg.New(p.width, p.height)
	p.draw(draw.New(c))
	var b bytes.Buffer
	_, _ = c.WriteTo(&b) // A buffer accepts every write.
	return bytes.ReplaceAll(b.Bytes(), []byte(`style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`),
		[]byte(`style="font-family:Arial,Helvetica,sans-serif;`))
}

func drawPanel(c draw.Canvas, p Panel) { p.plot().Draw(draw.Crop(c, 2, -margin, margin/2, -margin/2)) }

func (f Figure) picture() picture {
	columns := max(1, min(f.Columns, len(f.Panels)))
	rows := (len(f.Panels) + columns - 1) / columns
	width, small := max(leastWidth, vg.Length(columns)*panelWidth), textStyle(10)

	// The heading is laid out downward from the top, before its height is known.
	type label struct {
		style text.Style
		at    vg.Point
		words string
	}
	var labels []label
	top := -margin / 2
	for _, paragraph := range []label{{style: textStyle(14), words: f.Title}, {style: small, words: f.Caption}} {
		for _, line := range wrap(paragraph.style, paragraph.words, width-2*margin) {
			top -= 1.4 * paragraph.style.Font.Size
			labels = append(labels, label{paragraph.style, vg.Point{X: margin, Y: top}, line})
		}
	}
	legend, left := f.Legend(), width
	for _, s := range legend {
		need := keyWidth + 3 + small.Width(s.Name)
		if left+need > width-margin {
			left, top = margin, top-lineHeight-2
		}
		labels = append(labels, label{small, vg.Point{X: left + keyWidth + 3, Y: top}, s.Name})
		left += need + margin
	}
	top -= margin
	return picture{width, vg.Length(rows)*panelHeight - top, func(c draw.Canvas) {
		c.SetColor(color.White)
		c.Fill(c.Path())
		for i, l := range labels {
			l.at.Y += c.Max.Y
			c.FillText(l.style, l.at, l.words)
			if key := i - len(labels) + len(legend); key >= 0 {
				drawKey(c, legend[key].Style, l.at.Add(vg.Point{X: -keyWidth - 3, Y: 5}))
			}
		}
		tiles := draw.Tiles{Cols: columns, Rows: rows, PadTop: -top}
		for i, p := range f.Panels {
			drawPanel(tiles.At(c, i%columns, i/columns), p)
		}
	}}
}

func wrap(style text.Style, paragraph string, width vg.Length) (lines []string) {
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && style.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// newPlot returns an empty plot in the house style.
func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Title.TextStyle.Font, p.Title.Padding = textStyle(11).Font, 5
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		a.Label.TextStyle.Font, a.Tick.Label.Font = textStyle(10).Font, textStyle(9).Font
		a.Color, a.Tick.Color, a.Tick.Length = color.Gray{Y: 0x88}, color.Gray{Y: 0x88}, 3
	}
	return p
}

// A plotter is a function that draws within a plot's axes.
type plotter func(c draw.Canvas, at func(x, y float64) vg.Point)

func (f plotter) Plot(c draw.Canvas, p *plot.Plot) {
	tx, ty := p.Transforms(&c)
	f(c, func(x, y float64) vg.Point { return vg.Point{X: tx(x), Y: ty(y)} })
}
