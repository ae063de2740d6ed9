package plots

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/jugbench/jugbench/internal/notation/units"
)

// A Levels is a panel that shows what each jug holds after each move: a lane for
// a jug, whose height is its capacity, and a column for a move.
type Levels struct {
	Title, Subtitle string
	Style           int
	Capacities      []int64
	// Steps starts with the state before any move. With none, the lanes are empty.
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

func (l Levels) drawLane(c draw.Canvas, jug int, column vg.Length) {
	var gap vg.Length
	if column >= namedWidth {
		gap = column / 8
	}
	var glass, water vg.Path
	addBox := func(path *vg.Path, left, width, height vg.Length) {
		corner := vg.Point{X: left, Y: c.Min.Y}
		*path = append(*path, vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: width, Y: height})}.Path()...)
	}
	if gap == 0 || l.Steps == nil {
		addBox(&glass, c.Min.X, c.Size().X, c.Size().Y)
	}
	var numbers []func()
	for i, step := range l.Steps {
		if jug >= len(step.Amounts) {
			continue
		}
		left, width := c.Min.X+column*vg.Length(i)+gap/2, column-gap
		depth := c.Size().Y * vg.Length(float64(step.Amounts[jug])/float64(max(1, l.Capacities[jug])))
		if gap > 0 {
			addBox(&glass, left, width, c.Size().Y)
		}
		if depth > 0 {
			addBox(&water, left, width, depth)
		}
		// An amount stands in its water, or above it where that is too shallow.
		face, at := regular(paper), vg.Point{X: left + width/2, Y: c.Min.Y + depth - labelHeight/2}
		if depth < labelHeight {
			face.colour = ink
			at.Y += labelHeight
		}
		if amount := strconv.FormatInt(step.Amounts[jug], 10); gap > 0 && face.Width(amount) <= width {
			numbers = append(numbers, func() { face.writeLevel(c, at, 0.5, amount) })
		}
	}
	fill(c, faint, glass)
	fill(c, colour(l.Style), water)
	for _, write := range numbers {
		write()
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
