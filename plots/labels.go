package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/jugbench/jugbench/internal/lists"
)

// Each name stands in a gutter to the right of the axes, between a leader from its
// line and its marker:
//
//	···· name ▲
const (
	labelHeight  = vg.Length(11.5)
	leaderWidth  = vg.Length(13)
	markerWidth  = vg.Length(10)
	longestLabel = vg.Length(90)
	// clearance is the room between a name and what points to it.
	clearance = 2
)

// A label names a trace, and beneath it those that lie on it.
type label struct {
	traces []*trace
	top    vg.Length
}

func shortName(name string) string { return regular(ink).shorten(name, longestLabel) }

// gutter returns the room that names need to the right of a chart.
func gutter(series []Series) (width vg.Length) {
	face := regular(ink)
	for _, s := range series {
		width = max(width, leaderWidth+markerWidth+min(face.Width(s.Name), longestLabel))
	}
	return width
}

func (l *label) height() vg.Length { return labelHeight * vg.Length(len(l.traces)) }

func (t *trace) end() vg.Point {
	if t.path == nil {
		return t.spots[0].at
	}
	return t.path[len(t.path)-1]
}

// newLabels gives each trace a label, or a place in that of a trace that it lies on.
func newLabels(traces []*trace) (labels []*label) {
	bandsLast := slices.Clone(traces)
	slices.SortStableFunc(bandsLast, func(a, b *trace) int { return cmp.Compare(uint(a.Style), uint(b.Style)) })
	for _, t := range bandsLast {
		i := slices.IndexFunc(labels, func(l *label) bool { return t.liesOn(l.traces[0]) })
		if i < 0 {
			labels = append(labels, &label{traces: []*trace{t}})
			continue
		}
		t.joined = true
		labels[i].traces = append(labels[i].traces, t)
	}
	return labels
}

// liesOn reports whether two traces end together, and most of the one's points
// are so near one of the other's that a marker covers both.
func (t *trace) liesOn(o *trace) bool {
	const mostShare = 0.6
	near := 2.3 + float64(line(t.Style).Width)/2
	if t.path == nil || o.path == nil || distance(t.end(), o.end()) > 2*near {
		return false
	}
	touching := lists.Where(t.path, func(p vg.Point) bool {
		return slices.ContainsFunc(o.path, func(q vg.Point) bool { return distance(p, q) <= near })
	})
	return float64(len(touching)) >= mostShare*float64(len(t.path))
}

func distance(a, b vg.Point) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

// drawLabels draws the leaders, and tells each trace where its name goes. A label
// is level with the end of its line, unless others are in the way.
func drawLabels(c draw.Canvas, labels []*label) {
	slices.SortStableFunc(labels, func(a, b *label) int { return cmp.Compare(a.traces[0].end().Y, b.traces[0].end().Y) })
	// Each label pushes the next one up, and then the top of the axes pushes them back down.
	floor, ceiling := c.Min.Y, c.Max.Y+labelHeight/2
	for _, l := range labels {
		l.top = max(l.traces[0].end().Y+labelHeight/2, floor+l.height())
		floor = l.top
	}
	for _, l := range slices.Backward(labels) {
		l.top = min(l.top, ceiling)
		ceiling = l.top - l.height()
		for i, t := range l.traces {
			t.nameAt = vg.Point{X: c.Max.X + leaderWidth, Y: l.top - labelHeight*(vg.Length(i)+0.5)}
		}
		l.traces[0].drawLeader(c)
	}
}

func (t *trace) drawLeader(c draw.Canvas) {
	const markerRadius = 5
	from, to := t.end().Add(vg.Point{X: markerRadius}), t.nameAt.Sub(vg.Point{X: clearance})
	bend := vg.Point{X: max(from.X, to.X-leaderWidth), Y: from.Y}
	// It is level again before it comes to a "≈" beneath the name.
	level := vg.Point{X: max(bend.X, to.X-leaderWidth/2), Y: to.Y}
	drawLines(c, draw.LineStyle{Color: rule, Width: 0.6, Dashes: []vg.Length{1, 1.5}}, []vg.Point{from, bend, level, to})
}

// drawName returns the place for the marker after the name.
func (t *trace) drawName(c draw.Canvas) vg.Point {
	face, name := regular(colour(t.Style)), shortName(t.Name)
	if t.joined {
		face.writeLevel(c, t.nameAt.Sub(vg.Point{X: clearance}), 1, "≈")
	}
	face.writeLevel(c, t.nameAt, 0, name)
	return t.nameAt.Add(vg.Point{X: face.Width(name) + markerWidth*2/3})
}
