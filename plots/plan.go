package plots

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
)

// An XY is a state, as the amounts in two jugs.
type XY struct{ X, Y float64 }

// A Walk is a panel that shows what a solver did within the rectangle of two
// jugs' amounts. Its path starts in a square and ends in a ring.
type Walk struct {
	Title, Subtitle, XLabel, YLabel string
	Style                           int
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

func (w Walk) draw(c draw.Canvas, f frame) {
	// Up to mostNumbered, every amount has a tick.
	const mostNumbered = 14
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
	p.Add(painter(w.drawStates))
	p.Draw(draw.Crop(f.drawHeading(c, w.Title, w.Subtitle), 0, -margin, 0, 0))
}

func (w Walk) drawStates(c draw.Canvas, at func(x, y float64) vg.Point) {
	const endRadius = 7
	point := func(s XY) vg.Point { return at(s.X, s.Y) }
	var outline, dots, ends vg.Path
	if len(w.Outline) > 0 {
		addPolygon(&outline, lists.Map(w.Outline, point)...)
	}
	fill(c, faint, outline)
	radius := vg.Length(5.5 - min(4, float64(len(w.Visited))/40)) // smaller as they crowd
	for _, centre := range lists.Map(w.Visited, point) {
		addCircle(&dots, centre, radius)
	}
	fill(c, rule, dots)
	path := lists.Map(w.Path, point)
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

// A Levels is a panel that shows what each jug holds after each move: a lane for
// a jug, whose height is its capacity, and a column for a move.
type Levels struct {
	Title, Subtitle string
	Style           int
	Capacities      []int64
	// Steps starts with the state before any move, and each has an amount for every
	// jug. With none, the lanes are empty.
	Steps []Step
}

// A Step is a move's name, and the amount in each jug after it.
type Step struct {
	Move    string
	Amounts []int64
}

const (
	// Moves are named, and stand apart, if each has a column of namedWidth.
	namedWidth = vg.Length(12)
	// movesHeight is the room beneath the lanes, and laneGap that between them.
	movesHeight, laneGap = vg.Length(42), vg.Length(6)
)

func (Levels) series() []Series { return nil }

func (l Levels) leastHeight() vg.Length {
	const heading, lane = 45, 36
	return heading + movesHeight + lane*vg.Length(len(l.Capacities))
}

func (l Levels) draw(c draw.Canvas, f frame) {
	name, size := regular(ink), regular(muted)
	left := name.Width("jug 8")
	for _, capacity := range l.Capacities {
		left = max(left, size.Width("of "+units.Size(capacity)))
	}
	c = draw.Crop(f.drawHeading(c, l.Title, l.Subtitle), left+laneGap, -margin, movesHeight, 0)
	column := c.Size().X / vg.Length(max(1, len(l.Steps)))
	height := c.Size().Y / vg.Length(max(1, len(l.Capacities)))
	for jug, capacity := range l.Capacities {
		lane := c
		lane.Max.Y -= height * vg.Length(jug)
		lane.Min.Y = lane.Max.Y - height + laneGap
		middle := vg.Point{X: c.Min.X - laneGap, Y: lane.Center().Y}
		name.writeLevel(c, middle.Add(vg.Point{Y: labelHeight / 2}), 1, fmt.Sprint("jug ", jug+1))
		size.writeLevel(c, middle.Sub(vg.Point{Y: labelHeight / 2}), 1, "of "+units.Size(capacity))
		l.drawLane(lane, jug, column)
	}
	l.drawMoves(c, column)
}

// drawLane draws a jug's water after each move, and writes the amounts that have room.
func (l Levels) drawLane(c draw.Canvas, jug int, column vg.Length) {
	width := column
	if column >= namedWidth {
		width -= column / 8
	}
	fill(c, faint, c.Path())
	var water vg.Path
	for i, step := range l.Steps {
		corner := c.Min.Add(vg.Point{X: column*vg.Length(i) + (column-width)/2})
		depth := c.Size().Y * vg.Length(float64(step.Amounts[jug])/float64(max(1, l.Capacities[jug])))
		water = append(water, vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: width, Y: depth})}.Path()...)
	}
	fill(c, translucent(colour(l.Style)), water)
	face := regular(ink)
	for i, step := range l.Steps {
		if amount := strconv.FormatInt(step.Amounts[jug], 10); face.Width(amount) <= width {
			face.writeLevel(c, c.Min.Add(vg.Point{X: column * (vg.Length(i) + 0.5), Y: labelHeight / 2}), 0.5, amount)
		}
	}
}

// drawMoves names every move beneath the lanes, or else numbers some.
func (l Levels) drawMoves(c draw.Canvas, column vg.Length) {
	face := regular(ink)
	beneath := func(move int) vg.Point { return vg.Point{X: c.Min.X + column*(vg.Length(move)+0.5), Y: c.Min.Y} }
	if column >= movesHeight {
		for i, step := range l.Steps {
			face.writeLevel(c, beneath(i).Sub(vg.Point{Y: laneGap / 2}), 0.5, step.Move)
		}
		return
	}
	if column >= namedWidth {
		c.Push()
		defer c.Pop()
		c.Rotate(math.Pi / 2)
		for i, step := range l.Steps {
			at := beneath(i)
			face.writeLevel(c, vg.Point{X: at.Y, Y: -at.X}, 1, step.Move)
		}
		return
	}
	const numbered = 6
	every := max(1, int(roundStep(float64(len(l.Steps))/numbered)))
	for move := 0; move < len(l.Steps); move += every {
		face.writeLevel(c, beneath(move).Sub(vg.Point{Y: laneGap / 2}), 0.5, strconv.Itoa(move))
	}
	regular(muted).writeLevel(c, vg.Point{X: c.Center().X, Y: c.Min.Y - laneGap - lineHeight}, 0.5, "move")
}
