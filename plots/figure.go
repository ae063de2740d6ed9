// Package plots draws the series that it is given, as SVG, PNG and PDF. No data,
// one point, zeros and NaN all draw.
package plots

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/xml"
	"hash/crc32"
	"image/png"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/jugbench/jugbench/internal/lists"
)

// A Panel is a [Chart], a [Walk] or a [Levels].
type Panel interface {
	draw(draw.Canvas, frame)
	series() []Series
	leastHeight() vg.Length
}

// A Figure is a grid of panels, between a title and a caption.
type Figure struct {
	Title, Caption string
	Columns        int
	Panels         []Panel

	layout Layout
}

// A frame is what a panel takes from its figure.
type frame struct {
	// A bare panel has no subtitle, and an untitled one no heading at all.
	bare, untitled bool
	// keyed is set if the figure's key names the series, and the panel has no gutter.
	keyed bool
}

const (
	margin, lineHeight = vg.Length(10), vg.Length(14)
	// axisWidth is about what a vertical axis and its labels take.
	axisWidth = vg.Length(52)
	// A PNG has pngDPI, or more if it would otherwise be under pngWidth pixels wide.
	pngDPI, pngWidth = 120, 1000
)

// A picture is something to draw, with its size.
type picture struct {
	size vg.Point
	draw func(draw.Canvas)
}

// SVG returns the figure as an SVG document.
func (f Figure) SVG() []byte { return append([]byte(xml.Header), f.picture().svg(false)...) }

// WritePNG writes the figure as a PNG image. A character that the font lacks
// becomes a question mark.
func (f Figure) WritePNG(w io.Writer) error {
	p := f.picture()
	dpi := max(pngDPI, int(math.Ceil(float64(pngWidth*vg.Inch/p.size.X))))
	c := vgimg.NewWith(vgimg.UseWH(p.size.X, p.size.Y), vgimg.UseDPI(dpi))
	p.draw(draw.New(imageCanvas{c}))
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, c.Image()); err != nil {
		return err
	}
	_, err := w.Write(withResolution(encoded.Bytes(), dpi))
	return err
}

// withResolution adds the pHYs chunk, which image/png does not write. Without
// it, LaTeX takes a pixel for a point, and the figure comes out too wide.
func withResolution(image []byte, dpi int) []byte {
	// The header is the signature and the chunk IHDR, which must stay first.
	const headerBytes, dataBytes, perMetre, metresPerInch = 33, 9, 1, 0.0254
	pixels := binary.BigEndian.AppendUint32(nil, uint32(math.Round(float64(dpi)/metresPerInch)))
	chunk := slices.Concat([]byte("pHYs"), pixels, pixels, []byte{perMetre})
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
	return slices.Concat(image[:headerBytes], binary.BigEndian.AppendUint32(nil, dataBytes), chunk, image[headerBytes:])
}

type imageCanvas struct{ *vgimg.Canvas }

func (c imageCanvas) FillString(face font.Face, at vg.Point, words string) {
	c.Canvas.FillString(face, at, inFont(face, words))
}

// ForPage returns each panel as an svg element, for a page that does its own
// layout.
//
// A series' line and its dots are g elements with its name in data-series. Their
// data-points has "x y note" and a tab for each point that has a [Point.Note].
func (f Figure) ForPage() (panels []string) {
	size := f.panelSize()
	size.Y = rowHeight(f.Panels, size.Y)
	for _, p := range f.Panels {
		panel := picture{size, func(c draw.Canvas) { p.draw(draw.Crop(c, 2, -margin/2, margin, 0), frame{}) }}
		panels = append(panels, string(panel.svg(true)))
	}
	return panels
}

// KeySVG returns the line and marker of a style, for such a page's legend.
func KeySVG(style int) []byte {
	return picture{vg.Point{X: keyWidth, Y: lineHeight}, func(c draw.Canvas) { drawKey(c, style, vg.Point{Y: lineHeight / 2}) }}.svg(true)
}

// Legend returns one series of each name, in the order of their styles.
func (f Figure) Legend() (legend []Series) {
	var all []Series
	for _, p := range f.Panels {
		all = append(all, p.series()...)
	}
	for _, namesakes := range lists.Grouped(all, func(s Series) string { return s.Name }) {
		legend = append(legend, namesakes[0])
	}
	slices.SortStableFunc(legend, func(a, b Series) int { return cmp.Compare(uint(a.Style), uint(b.Style)) })
	return legend
}

func (f Figure) columns() int { return max(1, min(f.Columns, len(f.Panels))) }

func rowHeight(row []Panel, usual vg.Length) vg.Length {
	for _, p := range row {
		usual = max(usual, p.leastHeight())
	}
	return usual
}

// newPlot returns an empty plot in the house style.
func newPlot(x, y string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = x, y
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		ticks := tickStyle()
		ticks.XAlign, ticks.YAlign = a.Tick.Label.XAlign, a.Tick.Label.YAlign
		a.Tick.Label = ticks
		a.Tick.Length, a.Tick.Width, a.Tick.Color = 3, 0.7, rule
		a.Label.TextStyle.Font, a.Label.TextStyle.Color = sans(bodySize), muted
		a.Label.Padding = 3
		a.Color, a.Width, a.Padding = rule, 0.7, 0
	}
	p.Y.Width, p.Y.Tick.Color = 0, faint
	return p
}

// A painter is a function that draws within a plot's axes.
type painter func(c draw.Canvas, at func(x, y float64) vg.Point)

func (f painter) Plot(c draw.Canvas, p *plot.Plot) {
	tx, ty := p.Transforms(&c)
	f(c, func(x, y float64) vg.Point { return vg.Point{X: tx(x), Y: ty(y)} })
}
