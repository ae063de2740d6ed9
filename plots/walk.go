package plots

import (
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/jugbench/jugbench/internal/notation/units"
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

func (Walk) leastHeight() vg.Length { return 0 }

// draw takes a second line of the title as a subtitle.
func (w Walk) draw(c draw.Canvas, f frame) {
	// Up to mostNumbered, every amount has a tick.
	const mostNumbered = 14
	title, subtitle, _ := strings.Cut(w.Title, "\n")
	p := newPlot(w.XLabel, w.YLabel)
	p.X.Width = 0
	for axis, most := range map[*plot.Axis]float64{&p.X: max(1, w.Corner.X), &p.Y: max(1, w.Corner.Y)} {
		var ticks plot.ConstantTicks
		step := 1.0
		if most > mostNumbered {
			step = most
		}
		for v := 0.0; v <= most; v += step {
			ticks = append(ticks, plot.Tick{Value: v, Label: units.Number(v)})
		}
		axis.Min, axis.Max, axis.Tick.Marker = -marginShare*most, most+marginShare*most, ticks
	}
	p.Add(plotter(w.drawStates))
	p.Draw(draw.Crop(f.drawHeading(c, title, subtitle), 0, -margin, 0, 0))
}

func (w Walk) drawStates(c draw.Canvas, at func(x, y float64) vg.Point) {
	const endRadius = 7
	points := func(states []XY) (out []vg.Point) {
		for _, s := range states {
			out = append(out, at(s.X, s.Y))
		}
		return out
	}
	var outline, dots, ends vg.Path
	if len(w.Outline) > 0 {
		addPolygon(&outline, points(w.Outline)...)
	}
	fill(c, faint, outline)
	radius := vg.Length(5.5 - min(4, float64(len(w.Visited))/40)) // smaller as they crowd
	for _, centre := range points(w.Visited) {
		addCircle(&dots, centre, radius)
	}
	fill(c, rule, dots)
	path := points(w.Path)
	if len(path) == 0 {
		return
	}
	drawLines(c, line(w.Style), append(arrowHeads(path), path)...)
	reach := vg.Point{X: endRadius - 1, Y: endRadius - 1}
	ends = vg.Rectangle{Min: path[0].Sub(reach), Max: path[0].Add(reach)}.Path()
	if !w.Unfinished {
		addCircle(&ends, path[len(path)-1], endRadius)
	}
	stroke(c, draw.LineStyle{Color: ink, Width: 1}, ends)
}

// arrowHeads marks the direction of each move of a short path.
func arrowHeads(path []vg.Point) (heads [][]vg.Point) {
	for i, to := range path[1:] {
		move := to.Sub(path[i])
		length := vg.Length(distance(to, path[i]))
		if len(path) > 60 || length < 8 {
			continue
		}
		tip, back := path[i].Add(move.Scale(0.6)), move.Scale(-5/length)
		side := vg.Point{X: -back.Y, Y: back.X}.Scale(0.5)
		heads = append(heads, []vg.Point{tip.Add(back).Add(side), tip, tip.Add(back).Sub(side)})
	}
	return heads
}
