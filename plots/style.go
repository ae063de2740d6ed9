package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// palette is Okabe and Ito's, for colour-blind readers, without its pale
// yellow and with four from Paul Tol's muted scheme.
var palette = []uint32{
	0xE69F00, 0xD55E00, 0x0072B2, 0x56B4E9, 0x332288, 0xCC79A7, 0x009E73, 0x882255, 0x000000, 0x999933, 0x44AA99,
}

// A marker is a regular polygon or star.
type marker struct {
	corners int
	turn    float64 // in half steps between corners
	star    bool
	hollow  bool
}

// markers has a length coprime to the palette's, so that styles differ for long.
var markers = []marker{
	{corners: 3}, {corners: 3, turn: 1}, {corners: 4, turn: 1}, {corners: 4, turn: 1, hollow: true}, {corners: 4},
	{corners: 4, hollow: true}, {corners: 10}, {corners: 10, star: true}, {corners: 10, hollow: true},
	{corners: 3, hollow: true}, {corners: 5}, {corners: 8, star: true},
}

const keyWidth = vg.Length(20)

func colour(style int) color.Color {
	rgb := palette[uint(style)%uint(len(palette))]
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xFF}
}

func line(style int) draw.LineStyle { return draw.LineStyle{Color: colour(style), Width: 1.1} }

// drawMarkers draws them all as one path, which keeps an SVG small.
func drawMarkers(c draw.Canvas, style int, points ...vg.Point) {
	m := markers[uint(style)%uint(len(markers))]
	var path vg.Path
	for _, at := range points {
		for i := range m.corners {
			radius, angle := 2.6+3.5/float64(m.corners), math.Pi*(2*float64(i)+m.turn)/float64(m.corners)
			if m.star {
				radius = 4.4 - 2.5*float64(i%2)
			}
			corner := at.Add(vg.Point{X: vg.Length(radius * math.Sin(angle)), Y: vg.Length(radius * math.Cos(angle))})
			if corner = round(corner); i == 0 {
				path.Move(corner)
			} else {
				path.Line(corner)
			}
		}
		path.Close()
	}
	if c.SetLineStyle(line(style)); len(path) > 0 && m.hollow {
		c.Stroke(path)
	} else if len(path) > 0 {
		c.Fill(path)
	}
}

// drawLines draws them all as one path.
func drawLines(c draw.Canvas, style draw.LineStyle, lines ...[]vg.Point) {
	var path vg.Path
	for _, points := range lines {
		for i, at := range points {
			if i == 0 {
				path.Move(round(at))
			} else {
				path.Line(round(at))
			}
		}
	}
	if len(path) > 1 {
		c.SetLineStyle(style)
		c.Stroke(path)
	}
}

func round(p vg.Point) vg.Point {
	return vg.Point{X: vg.Length(math.Round(10*float64(p.X)) / 10), Y: vg.Length(math.Round(10*float64(p.Y)) / 10)}
}

func drawKey(c draw.Canvas, style int, left vg.Point) {
	drawLines(c, line(style), []vg.Point{left, left.Add(vg.Point{X: keyWidth})})
	drawMarkers(c, style, left.Add(vg.Point{X: keyWidth / 2}))
}
