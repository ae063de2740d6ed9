package plots

import (
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/jugbench/jugbench/internal/lists"
)

// A Point has an interval around Y if Hi is above Lo and both are finite. One
// that is AtLimit has no Y, and is drawn at its X in a strip above the axes.
type Point struct {
	X, Y, Lo, Hi float64
	AtLimit      bool
	// Ringed points have a ring around their markers.
	Ringed bool
	// Note is one line of text by which a page finds out more: see [Figure.ForPage].
	Note string
}

// A Series is a line through points, over clouds of small dots. Style, from 0,
// picks its colour and marker; it may also be [Band].
type Series struct {
	Name   string
	Style  int
	Points []Point
	Clouds []Cloud
}

// A Cloud is dots that belong together.
type Cloud struct {
	Dots []Point
	// Trend is a thin line through the dots, or nil.
	Trend []Point
	// Weight, from 0 to 1, says how large the dots are.
	Weight float64
}

// drawablePoints returns those of the series' line and of its clouds.
func (s Series) drawablePoints() []Point {
	all := slices.Clone(s.Points)
	for _, cloud := range s.Clouds {
		all = append(all, cloud.Dots...)
		all = append(all, cloud.Trend...)
	}
	return lists.Where(all, Point.drawable)
}

// A Chart is a panel of series, each named at its end. The names of series that
// lie on each other are joined by "≈".
type Chart struct {
	Title, Subtitle string
	X, Y            Axis
	Series          []Series
}

func (p Point) drawable() bool { return drawable(p.X) && (p.AtLimit || drawable(p.Y)) }

func (p Point) hasInterval() bool {
	return !p.AtLimit && p.Lo < p.Hi && drawable(p.Lo) && drawable(p.Hi)
}

func (ch Chart) series() []Series { return ch.Series }

func (ch Chart) leastHeight() vg.Length {
	const headingAndAxis = 85
	_, _, pile := ch.values()
	return headingAndAxis + stripHeight(pile) + labelHeight*vg.Length(len(ch.Series))
}

// roomForBar is the most factor that an axis makes room for on each side of a point. A
// longer bar may run to the edge of the panel, so that it does not flatten every line.
const roomForBar = 10

// values returns what the axes must hold, and the most points at a limit that have one X.
func (ch Chart) values() (xs, ys []float64, pile int) {
	piles := map[float64]int{}
	for _, s := range ch.Series {
		for _, p := range s.drawablePoints() {
			switch {
			case p.AtLimit:
				piles[p.X]++
				pile = max(pile, piles[p.X])
			case p.hasInterval():
				ys = append(ys, p.Y, max(p.Lo, p.Y/roomForBar), min(p.Hi, p.Y*roomForBar))
			default:
				ys = append(ys, p.Y)
			}
			xs = append(xs, p.X)
		}
	}
	return xs, ys, pile
}

func (ch Chart) draw(c draw.Canvas, f frame) {
	xs, ys, pile := ch.values()
	x, y := newScale(ch.X, xs), newScale(ch.Y, ys)
	c = f.drawHeading(c, ch.Title, ch.Subtitle)
	// In a low panel the marks overlap, so that the strip leaves room for the axes.
	const mostShare = 0.27
	strip := min(stripHeight(pile), mostShare*c.Size().Y)
	c.Max.Y -= strip
	if !f.keyed {
		c.Max.X -= gutter(ch.Series)
	}
	p := newPlot(ch.X.Label, ch.Y.Label)
	const axisHeight = 30
	y.apply(&p.Y, c.Size().Y-axisHeight, false)
	x.apply(&p.X, c.Size().X-axisWidth, true)
	gridLine := draw.LineStyle{Color: faint, Width: 0.7}
	p.Add(&plotter.Grid{Vertical: gridLine, Horizontal: gridLine}, painter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		if len(xs) == 0 {
			regular(muted).writeLevel(c, c.Center(), 0.5, "no data")
		}
		if pile > 0 {
			drawStrip(c, strip)
		}
		traces := ch.traces(c, x, y, (strip-stripGap)/vg.Length(pile+1), at)
		// All dots go first, so that no cloud hides a line.
		for _, t := range traces {
			t.drawClouds(c)
		}
		labels := newLabels(traces)
		if !f.keyed {
			drawLabels(c, labels)
		}
		for _, t := range traces {
			group(c, t.Name, t.spots, func() { t.draw(c, !f.keyed) })
		}
	}))
	p.Draw(c)
}

// Marks at a limit are piled up in a strip above the axes, where height means
// nothing, so that each can keep its true X.
const markHeight, stripGap = vg.Length(7.5), vg.Length(5)

// stripHeight is the room that the strip takes, with the gap beneath it.
func stripHeight(pile int) vg.Length {
	if pile == 0 {
		return 0
	}
	return stripGap + markHeight*vg.Length(pile+1)
}

func drawStrip(axes draw.Canvas, height vg.Length) {
	strip := axes
	strip.Min.Y, strip.Max.Y = axes.Max.Y+stripGap, axes.Max.Y+height
	fill(strip, faint, strip.Path())
	regular(ink).writeLevel(strip, vg.Point{X: strip.Min.X - stripGap, Y: strip.Center().Y}, 1, "limit")
}
