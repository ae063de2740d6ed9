package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A name stands after a leader from its line. In the gutter its marker follows:
//
//	···· name ▲
//
// Within the axes it has none, since a marker there would pass for a measurement.
const (
	labelHeight  = vg.Length(11.5)
	leaderWidth  = vg.Length(13)
	markerWidth  = vg.Length(10)
	longestLabel = vg.Length(90)
	// clearance is the least room between a label and a line.
	clearance = 2
)

// A label names a trace, and those that lie on it.
type label struct {
	traces []*trace
	// end is where the line ends, and at the middle of the label's left side.
	end, at vg.Point
}

func shortName(name string) string { return regular(ink).shorten(name, longestLabel) }

func labelWidth(name string) vg.Length {
	face := regular(ink)
	return leaderWidth + markerWidth + min(face.Width(name), longestLabel)
}

// gutter returns the room that names need to the right of a chart.
func gutter(series []Series) (width vg.Length) {
	for _, s := range series {
		width = max(width, labelWidth(s.Name))
	}
	return width
}

func (l *label) height() vg.Length { return labelHeight * vg.Length(len(l.traces)) }

func (l *label) box() vg.Rectangle {
	var width vg.Length
	for _, t := range l.traces {
		width = max(width, labelWidth(t.Name))
	}
	return vg.Rectangle{
		Min: l.at.Add(vg.Point{X: leaderWidth, Y: -l.height() / 2}),
		Max: l.at.Add(vg.Point{X: width, Y: l.height() / 2}),
	}
}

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
			labels = append(labels, &label{traces: []*trace{t}, end: t.end()})
			continue
		}
		t.joined, t.dashed = true, t.Style != Band
		labels[i].traces = append(labels[i].traces, t)
	}
	return labels
}

// liesOn reports whether two traces end together, and most of the one's points
// are so near the other that a marker covers both.
func (t *trace) liesOn(o *trace) bool {
	mostShare := 0.6
	if t.spots == nil { // A staircase has its points where it is steep, and so near to all.
		mostShare = 0.95
	}
	near := 2.3 + float64(line(t.Style).Width)/2
	if t.path == nil || o.path == nil || distance(t.end(), o.end()) > 2*near {
		return false
	}
	touching := 0
	for _, p := range t.path {
		if distanceToPath(p, o.path) <= near {
			touching++
		}
	}
	return float64(touching) >= mostShare*float64(len(t.path))
}

func distance(a, b vg.Point) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

func distanceToPath(p vg.Point, path []vg.Point) float64 {
	least := distance(p, path[0])
	for i, to := range path[1:] {
		from := path[i]
		if step := to.Sub(from); step != (vg.Point{}) {
			along := min(max(p.Sub(from).Dot(step)/step.Dot(step), 0), 1)
			least = min(least, distance(p, from.Add(step.Scale(along))))
		}
	}
	return least
}

// placeLabels puts the labels of lines that stop short beside their ends, where
// nothing is in the way, and all others in the gutter, if there is one.
func placeLabels(c draw.Canvas, labels []*label, traces []*trace, hasGutter bool) {
	// Ends within columnWidth of each other have their labels in one column.
	const columnWidth = 25
	rest := slices.Clone(labels)
	slices.SortStableFunc(rest, func(a, b *label) int { return cmp.Compare(b.end.X, a.end.X) })
	var inGutter []*label
	var taken []vg.Rectangle
	for len(rest) > 0 {
		right := rest[0].end.X
		count := 1
		for count < len(rest) && right-rest[count].end.X <= columnWidth {
			count++
		}
		column := rest[:count]
		rest = rest[count:]
		stack(c, column, right+2)
		for _, l := range column {
			if box := l.box(); box.Max.X > c.Max.X+leaderWidth || blocked(box, traces, taken) || !l.canLead(traces, taken) {
				inGutter = append(inGutter, l)
			} else {
				taken = append(taken, box)
			}
		}
	}
	stack(c, inGutter, c.Max.X)
	for _, l := range labels {
		outside := slices.Contains(inGutter, l)
		// With a key to fall back on, a name that is pushed far from its line is left out.
		pushed := math.Abs(float64(l.at.Y+(l.height()-labelHeight)/2-l.end.Y)) > float64(labelHeight)
		if !hasGutter && (outside || pushed) {
			continue
		}
		for i, t := range l.traces {
			t.nameAt = l.at.Add(vg.Point{X: leaderWidth, Y: l.height()/2 - labelHeight*(vg.Length(i)+0.5)})
			t.marked = outside
		}
		l.drawLeader(c)
	}
}

// canLead reports whether the way from the line's end to the label is clear. If
// it is not, the label goes to the gutter, where its marker says whose it is.
func (l *label) canLead(traces []*trace, taken []vg.Rectangle) bool {
	way := vg.Rectangle{Min: l.end.Add(vg.Point{X: markerWidth, Y: -clearance}), Max: vg.Point{X: l.at.X, Y: l.end.Y + clearance}}
	return way.Size().X <= 0 || !blocked(way, traces, taken)
}

// stack puts labels in a column, each with its first name as level with its
// line's end as the others allow.
func stack(c draw.Canvas, labels []*label, left vg.Length) {
	const between = 1.5
	labels = slices.Clone(labels)
	slices.SortStableFunc(labels, func(a, b *label) int { return cmp.Compare(a.end.Y, b.end.Y) })
	var middles []*vg.Length
	var heights []vg.Length
	for _, l := range labels {
		l.at = vg.Point{X: left, Y: l.end.Y - (l.height()-labelHeight)/2}
		middles = append(middles, &l.at.Y)
		heights = append(heights, l.height()+between)
	}
	spread(middles, heights, c.Min.Y, c.Max.Y+labelHeight/2)
}

func blocked(box vg.Rectangle, traces []*trace, taken []vg.Rectangle) bool {
	overlaps := func(o vg.Rectangle) bool {
		return o.Min.X < box.Max.X && box.Min.X < o.Max.X && o.Min.Y < box.Max.Y && box.Min.Y < o.Max.Y
	}
	touches := func(p vg.Point) bool {
		reach := vg.Point{X: clearance, Y: clearance}
		return overlaps(vg.Rectangle{Min: p.Sub(reach), Max: p.Add(reach)})
	}
	for _, t := range traces {
		if slices.ContainsFunc(t.spots, func(s spot) bool { return touches(s.at) }) {
			return true
		}
		for i := 1; i < len(t.path); i++ {
			from, to := t.path[i-1], t.path[i]
			steps := math.Ceil(distance(from, to) / clearance)
			for step := range int(steps) {
				if touches(from.Add(to.Sub(from).Scale(vg.Length(float64(step) / steps)))) {
					return true
				}
			}
		}
	}
	return slices.ContainsFunc(taken, overlaps)
}

// spread moves things along a line so that they follow each other without
// overlap, between from and to. Things that collide become one block, which
// starts at the mean of where each would have it start.
func spread(middles []*vg.Length, sizes []vg.Length, from, to vg.Length) {
	type block struct {
		count        int
		wishes, size vg.Length // the sum of the starts wished for
	}
	start := func(b block) vg.Length { return max(from, min(b.wishes/vg.Length(b.count), to-b.size)) }
	var blocks []block
	for i, middle := range middles {
		b := block{1, *middle - sizes[i]/2, sizes[i]}
		for len(blocks) > 0 {
			before := blocks[len(blocks)-1]
			if start(before)+before.size <= start(b) {
				break
			}
			blocks = blocks[:len(blocks)-1]
			b = block{before.count + b.count, before.wishes + b.wishes - vg.Length(b.count)*before.size, before.size + b.size}
		}
		blocks = append(blocks, b)
	}
	next := 0
	for _, b := range blocks {
		at := start(b)
		for range b.count {
			*middles[next] = at + sizes[next]/2
			at += sizes[next]
			next++
		}
	}
}

func (l *label) drawLeader(c draw.Canvas) {
	const markerRadius = 5
	from, to := l.end.Add(vg.Point{X: markerRadius}), l.traces[0].nameAt.Sub(vg.Point{X: 2})
	bend := vg.Point{X: max(from.X, to.X-leaderWidth), Y: from.Y}
	// It is level again before it comes to a "≈" beneath the name.
	level := vg.Point{X: max(bend.X, to.X-leaderWidth/2), Y: to.Y}
	drawLines(c, draw.LineStyle{Color: rule, Width: 0.6, Dashes: []vg.Length{1, 1.5}}, slices.Compact([]vg.Point{from, bend, level, to}))
}

func (t *trace) named() bool { return t.nameAt != vg.Point{} }

// drawName returns the place for the marker after it, if it is to have one.
func (t *trace) drawName(c draw.Canvas) []vg.Point {
	if !t.named() {
		return nil
	}
	face, name := regular(colour(t.Style)), shortName(t.Name)
	if t.joined {
		face.writeLevel(c, t.nameAt.Sub(vg.Point{X: 2}), 1, "≈")
	}
	face.writeLevel(c, t.nameAt, 0, name)
	if !t.marked {
		return nil
	}
	return []vg.Point{t.nameAt.Add(vg.Point{X: face.Width(name) + markerWidth*2/3})}
}
