package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Point has an interval around Y if Hi is above Lo and both are finite. One
// that is AtLimit has no Y, and is drawn in a row of its own at the top.
type Point struct {
	X, Y, Lo, Hi float64
	AtLimit      bool
}

// A Series is a line through points. Style, from 0, picks its colour and marker.
type Series struct {
	Name   string
	Style  int
	Points []Point
}

// A Chart is a panel of series. With Steps each series is a staircase.
type Chart struct {
	Title  string
	X, Y   Axis
	Series []Series
	Steps  bool
}

func (ch Chart) series() []Series { return ch.Series }

func (p Point) drawable() bool { return drawable(p.X) && (p.AtLimit || drawable(p.Y)) }

func (p Point) hasInterval() bool { return p.Lo < p.Hi && drawable(p.Lo) && drawable(p.Hi) }

// limitSpacing is half the distance between the marks at one limit.
const limitSpacing = 2.8

var gridLine = draw.LineStyle{Color: color.Gray{Y: 0xE4}, Width: 0.5}

func (ch Chart) plot() *plot.Plot {
	var xs, ys []float64
	var limited []int // the styles of the series that reach a limit
	for _, s := range ch.Series {
		for _, p := range s.Points {
			switch {
			case !p.drawable():
			case p.AtLimit:
				xs, limited = append(xs, p.X), append(limited, s.Style)
			case p.hasInterval():
				xs, ys = append(xs, p.X), append(ys, p.Y, p.Lo, p.Hi)
			default:
				xs, ys = append(xs, p.X), append(ys, p.Y)
			}
		}
	}
	limited = slices.Compact(limited)
	p := newPlot(ch.Title, ch.X.Label, ch.Y.Label)
	x, y := newScale(ch.X.Unit, xs, false), newScale(ch.Y.Unit, ys, len(limited) > 0)
	xTicks, yTicks := x.apply(&p.X), y.apply(&p.Y)
	p.Add(plotter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		var grid [][]vg.Point
		for _, t := range xTicks {
			grid = append(grid, []vg.Point{at(t.Value, p.Y.Min), at(t.Value, p.Y.Max)})
		}
		for _, t := range yTicks {
			grid = append(grid, []vg.Point{at(p.X.Min, t.Value), at(p.X.Max, t.Value)})
		}
		if drawLines(c, gridLine, grid...); len(xs) == 0 {
			centred := textStyle(10)
			centred.XAlign = draw.XCenter
			c.FillText(centred, c.Center(), "no data")
		}
		for _, s := range ch.Series {
			// Marks at one limit stand side by side.
			shift := limitSpacing * vg.Length(2*slices.Index(limited, s.Style)+1-len(limited))
			ch.drawSeries(c, s, func(p Point, v float64) vg.Point {
				if p.AtLimit {
					mark := at(x.place(p.X), y.limit())
					mark.X = min(max(mark.X, c.Min.X+limitSpacing*vg.Length(len(limited))), c.Max.X-limitSpacing*vg.Length(len(limited))) + shift
					return mark
				}
				return at(x.place(p.X), y.place(v))
			})
		}
	}))
	return p
}

func (ch Chart) drawSeries(c draw.Canvas, s Series, at func(p Point, y float64) vg.Point) {
	var path, marks []vg.Point
	var bars, toLimit [][]vg.Point
	for _, p := range s.Points {
		if !p.drawable() {
			continue
		}
		here, last := at(p, p.Y), len(path)-1
		switch marks = append(marks, here); {
		case p.AtLimit && last >= 0:
			toLimit = append(toLimit, []vg.Point{path[last], here})
		case p.AtLimit:
		case ch.Steps && last >= 0:
			path = append(path, vg.Point{X: here.X, Y: path[last].Y}, here)
		default:
			path = append(path, here)
		}
		if !p.AtLimit && p.hasInterval() {
			bars = append(bars, []vg.Point{at(p, p.Lo), at(p, p.Hi)})
		}
	}
	if ch.Steps && len(path) > 0 {
		end := path[len(path)-1]
		path, marks = append(path, vg.Point{X: c.Max.X, Y: end.Y}), []vg.Point{marks[len(marks)/2], end}
	}
	dotted := line(s.Style)
	dotted.Width, dotted.Dashes = 0.7, []vg.Length{1, 2}
	drawLines(c, line(s.Style), append(bars, path)...)
	drawLines(c, dotted, toLimit...)
	drawMarkers(c, s.Style, marks...)
}
