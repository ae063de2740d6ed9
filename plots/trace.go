package plots

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/jugbench/jugbench/internal/lists"
)

// A trace is a series where it lies on the canvas.
type trace struct {
	Series
	path   []vg.Point
	bars   [][]vg.Point
	spots  []spot
	clouds []placedCloud
	// joined is set if it lies on another trace. It is then dashed, so that the
	// other shows through, and its name follows that one's after "≈".
	joined bool
	nameAt vg.Point
}

// A placedCloud is a cloud where it lies on the canvas.
type placedCloud struct {
	dots, trend []spot
	radius      vg.Length
}

// The radius of a dot runs between these with the weight of its cloud.
const leastDot, largestDot = 0.5, 1.7

// A spot is a point with its place on the canvas.
type spot struct {
	Point
	at vg.Point
}

// hiddenBar is the length up to which a marker would hide the bar of its interval.
const hiddenBar = 3

// traces returns the series that have something to draw, bands first. The marks
// of a pile are pitch apart.
func (ch Chart) traces(c draw.Canvas, x, y scale, pitch vg.Length, at func(x, y float64) vg.Point) (traces []*trace) {
	placed := func(p Point) spot { return spot{p, at(x.place(p.X), y.place(p.Y))} }
	allPlaced := func(points []Point) (spots []spot) {
		for _, p := range points {
			if p.drawable() {
				spots = append(spots, placed(p))
			}
		}
		return spots
	}
	piles := map[float64]vg.Length{}
	for _, s := range ch.Series {
		t := &trace{Series: s}
		for _, cloud := range s.Clouds {
			radius := vg.Length(leastDot + (largestDot-leastDot)*cloud.Weight)
			t.clouds = append(t.clouds, placedCloud{allPlaced(cloud.Dots), allPlaced(cloud.Trend), radius})
		}
		for _, p := range lists.Where(s.Points, Point.drawable) {
			here := placed(p)
			if p.AtLimit {
				piles[p.X] += pitch
				here.at.Y = c.Max.Y + stripGap + piles[p.X]
			} else {
				t.path = append(t.path, here.at)
			}
			low, high := at(x.place(p.X), y.place(p.Lo)), at(x.place(p.X), y.place(p.Hi))
			low.Y, high.Y = max(low.Y, c.Min.Y), min(high.Y, c.Max.Y)
			if p.hasInterval() && high.Y-low.Y > hiddenBar {
				t.bars = append(t.bars, []vg.Point{low, high})
			}
			t.spots = append(t.spots, here)
		}
		switch {
		case t.spots == nil:
		case s.Style == Band:
			traces = slices.Insert(traces, 0, t)
		default:
			traces = append(traces, t)
		}
	}
	return traces
}

// drawClouds draws the dots and the trends as one group.
func (t *trace) drawClouds(c draw.Canvas) {
	var dots []spot
	for _, cloud := range t.clouds {
		dots = append(dots, cloud.dots...)
	}
	if dots == nil {
		return
	}
	group(c, t.Name, dots, func() {
		var trends [][]vg.Point
		for _, cloud := range t.clouds {
			var circles vg.Path
			for _, dot := range cloud.dots {
				addCircle(&circles, dot.at, cloud.radius)
			}
			fill(c, translucent(colour(t.Style)), circles)
			trends = append(trends, lists.Map(cloud.trend, func(s spot) vg.Point { return s.at }))
		}
		drawLines(c, draw.LineStyle{Color: colour(t.Style), Width: 0.5}, trends...)
	})
}

func (t *trace) draw(c draw.Canvas, named bool) {
	const ringRadius = 5.5
	style := line(t.Style)
	if t.joined && t.Style != Band {
		style.Dashes = []vg.Length{4, 4}
	}
	drawLines(c, style, t.path)
	var marks []vg.Point
	if named {
		marks = append(marks, t.drawName(c))
	}
	// The marks of the line that a band follows serve for both.
	follows := t.Style == Band && t.joined
	var rings vg.Path
	for _, s := range t.spots {
		if !follows || s.AtLimit {
			marks = append(marks, s.at)
		}
		if s.Ringed && !follows {
			addCircle(&rings, s.at, ringRadius)
		}
	}
	if !follows {
		drawLines(c, draw.LineStyle{Color: colour(t.Style), Width: 1}, t.bars...)
	}
	stroke(c, draw.LineStyle{Color: colour(t.Style), Width: 0.6}, rings)
	drawMarkers(c, t.Style, marks...)
}
