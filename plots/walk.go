package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/jugbench/jugbench/internal/units"
)

// An XY is a state, as the amounts in two jugs.
type XY struct{ X, Y float64 }

// A Walk is a panel that shows what a solver did within the rectangle of two
// jugs' amounts. Its path starts in a square and ends in a ring.
type Walk struct {
	Title, XLabel, YLabel string
	Style                 int
	// Corner is the state with both jugs full.
	Corner XY
	// Outline is the polygon of the states that can occur.
	Outline       []XY
	Visited, Path []XY
	// Unfinished is set if the path is only the start of a plan, and has no ring.
	Unfinished bool
}

func (Walk) series() []Series { return nil }

func (w Walk) plot() *plot.Plot {
	p := newPlot(w.Title, w.XLabel, w.YLabel)
	for axis, most := range map[*plot.Axis]float64{&p.X: max(1, w.Corner.X), &p.Y: max(1, w.Corner.Y)} {
		var ticks plot.ConstantTicks
		step := math.Ceil(most / 16)
		if step > 1 {
			step = most
		}
		for v := 0.0; v <= most; v += step {
			ticks = append(ticks, plot.Tick{Value: v, Label: units.Number(v)})
		}
		axis.Min, axis.Max, axis.Tick.Marker = -most/25, most+most/25, ticks
	}
	p.Add(plotter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		points := func(states []XY) (out []vg.Point) {
			for _, s := range states {
				out = append(out, round(at(s.X, s.Y)))
			}
			return out
		}
		c.FillPolygon(color.Gray{Y: 0xF0}, points(w.Outline))
		var dots vg.Path
		radius := vg.Length(5.5 - min(4, float64(len(w.Visited))/40))
		for _, centre := range points(w.Visited) {
			dots.Move(centre.Add(vg.Point{X: radius}))
			dots.Arc(centre, radius, 0, 2*math.Pi)
			dots.Close()
		}
		if c.SetColor(color.Gray{Y: 0xAA}); len(dots) > 0 {
			c.Fill(dots)
		}
		path := points(w.Path)
		if len(path) == 0 {
			return
		}
		drawLines(c, line(w.Style), append(arrowHeads(path), path)...)
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: color.Black, Radius: 7, Shape: draw.SquareGlyph{}}, path[0])
		if !w.Unfinished {
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: color.Black, Radius: 7, Shape: draw.RingGlyph{}}, path[len(path)-1])
		}
	}))
	return p
}

// arrowHeads marks the direction of each move of a short path.
func arrowHeads(path []vg.Point) (heads [][]vg.Point) {
	for i, to := range path[1:] {
		move := to.Sub(path[i])
		length := vg.Length(math.Hypot(float64(move.X), float64(move.Y)))
		if len(path) > 60 || length < 8 {
			continue
		}
		tip, back := path[i].Add(move.Scale(0.6)), move.Scale(-5/length)
		side := vg.Point{X: -back.Y, Y: back.X}.Scale(0.5)
		heads = append(heads, []vg.Point{tip.Add(back).Add(side), tip, tip.Add(back).Sub(side)})
	}
	return heads
}
