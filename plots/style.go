package plots

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Band is the style of a series that follows others. It is a broad pale line,
// and is drawn beneath all the rest.
const Band = -1

// A shade is a colour on white, with the one that stands for it on a dark page.
// DarkCSS finds a shade by its light colour, so no two may share one.
type shade struct{ light, dark uint32 }

func (s shade) RGBA() (r, g, b, a uint32) {
	return color.RGBA{uint8(s.light >> 16), uint8(s.light >> 8), uint8(s.light), 0xFF}.RGBA()
}

var (
	paper = shade{0xFFFFFF, 0x15181C}
	ink   = shade{0x22262B, 0xE4E7EB}
	muted = shade{0x5F6670, 0xA3ABB5}
	rule  = shade{0x9AA0A8, 0x69717B}
	faint = shade{0xEBEDF0, 0x282D33}

	// palette starts from Okabe and Ito's hues, for colour-blind readers, made
	// dark enough to be read as text. Markers and labels say the same again.
	palette = []shade{
		{0xB87A00, 0xF2BC4B}, {0xD1490B, 0xFF8F5A}, {0x0068B5, 0x5AAEF5}, {0x000000, 0xFFFFFF},
		{0x4A2FA8, 0xAC9DFF}, {0xC04F9A, 0xF5A0D5}, {0x00855A, 0x3FD6A0}, {0x9A1847, 0xFF7399},
		{0x72790F, 0xC8CF5C}, {0x1592AD, 0x78DCEC}, {0x4F6478, 0x9FB6CC}, {0x7A4A21, 0xD4A67C},
		{0x1F5F5B, 0x86C7BF}, {0xE01E37, 0xFF6B6B}, {0x8E24AA, 0xDB8DF0}, {0x4C8C00, 0x9BDB4D},
	}
)

// DarkCSS returns the rules that recolour this package's SVG within a page whose
// background is about #15181c.
func DarkCSS() string {
	var b strings.Builder
	for _, s := range append([]shade{paper, ink, muted, rule, faint}, palette...) {
		for _, property := range []string{"fill", "stroke"} {
			fmt.Fprintf(&b, `[%[1]s="%s"]{%[1]s:#%06[3]x}`, property, hex(s), s.dark)
		}
	}
	return b.String()
}

// A marker is a regular polygon, a star or, with no corners, a circle.
type marker struct {
	corners int
	turn    float64 // in half steps between corners
	star    bool
	hollow  bool
}

// markers has the shapes that can be told apart at a glance. Each later style
// is marked with a number, so that no two styles have the same marker.
var markers = []marker{
	{corners: 3}, {corners: 3, turn: 1, hollow: true}, {corners: 4, turn: 1}, {corners: 4, turn: 1, hollow: true},
	{corners: 4}, {corners: 4, hollow: true}, {}, {corners: 3, turn: 1},
	{hollow: true}, {corners: 10, star: true}, {corners: 5}, {corners: 3, hollow: true},
	{corners: 8, star: true, hollow: true}, {corners: 8, turn: 2, star: true}, {corners: 10, star: true, hollow: true}, {corners: 8, turn: 2, star: true, hollow: true},
}

const (
	keyWidth  = vg.Length(20)
	bandWidth = vg.Length(7)
)

func colour(style int) color.Color {
	if style == Band {
		return muted
	}
	return palette[uint(style)%uint(len(palette))]
}

// translucent is for clouds of dots and for bands, which must hide nothing.
func translucent(c color.Color) color.Color {
	const alpha = 0x66
	r, g, b := rgb(c)
	return color.NRGBA{uint8(r), uint8(g), uint8(b), alpha}
}

func line(style int) draw.LineStyle {
	if style == Band {
		return draw.LineStyle{Color: translucent(rule), Width: bandWidth}
	}
	return draw.LineStyle{Color: colour(style), Width: 1.4}
}

func addCircle(path *vg.Path, centre vg.Point, radius vg.Length) {
	path.Move(centre.Add(vg.Point{X: radius}))
	path.Arc(centre, radius, 0, 2*math.Pi)
	path.Close()
}

func addLine(path *vg.Path, points []vg.Point) {
	path.Move(points[0])
	for _, at := range points[1:] {
		path.Line(at)
	}
}

func addPolygon(path *vg.Path, corners ...vg.Point) {
	addLine(path, corners)
	path.Close()
}

func (m marker) add(path *vg.Path, at vg.Point) {
	if m.corners == 0 {
		addCircle(path, at, 2.8)
		return
	}
	corners := make([]vg.Point, m.corners)
	for i := range corners {
		radius := 2.3 + 4/float64(m.corners) // Few corners need more, to look as large.
		if m.star {
			radius = 4.4 - 2.5*float64(i%2)
		}
		sin, cos := math.Sincos(math.Pi * (2*float64(i) + m.turn) / float64(m.corners))
		corners[i] = at.Add(vg.Point{X: vg.Length(radius * sin), Y: vg.Length(radius * cos)})
	}
	addPolygon(path, corners...)
}

// drawMarkers draws the markers as one path, which keeps an SVG small.
func drawMarkers(c draw.Canvas, style int, points ...vg.Point) {
	if style >= len(markers) {
		drawNumbers(c, style, points)
		return
	}
	m := marker{corners: 8, star: true} // A band's is unlike all the others, in grey too.
	if style >= 0 {
		m = markers[style]
	}
	var path vg.Path
	for _, at := range points {
		m.add(&path, at)
	}
	switch {
	case style == Band:
		fill(c, muted, path)
	case m.hollow:
		stroke(c, draw.LineStyle{Color: colour(style), Width: 1}, path)
	default:
		fill(c, colour(style), path)
	}
}

// drawNumbers marks points for a style that has no shape. Each number stands on a
// disc of paper, so that its line does not strike it out.
func drawNumbers(c draw.Canvas, style int, points []vg.Point) {
	const size, discRadius = 8, 3.8
	face := bold(size)
	face.colour = colour(style)
	for _, at := range points {
		var disc vg.Path
		addCircle(&disc, at, discRadius)
		fill(c, paper, disc)
		face.writeLevel(c, at, 0.5, strconv.Itoa(1+style-len(markers)))
	}
}

// drawLines draws the lines as one path.
func drawLines(c draw.Canvas, style draw.LineStyle, lines ...[]vg.Point) {
	var path vg.Path
	for _, points := range lines {
		if len(points) > 1 {
			addLine(&path, points)
		}
	}
	stroke(c, style, path)
}

func stroke(c draw.Canvas, style draw.LineStyle, path vg.Path) {
	if len(path) > 0 {
		c.SetLineStyle(style)
		c.Stroke(path)
	}
}

func fill(c draw.Canvas, colour color.Color, path vg.Path) {
	if len(path) > 0 {
		c.SetColor(colour)
		c.Fill(path)
	}
}

func drawKey(c draw.Canvas, style int, left vg.Point) {
	drawLines(c, line(style), []vg.Point{left, left.Add(vg.Point{X: keyWidth})})
	drawMarkers(c, style, left.Add(vg.Point{X: keyWidth / 2}))
}
