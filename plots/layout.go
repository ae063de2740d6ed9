package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Layout fits a figure to its place in a document. Text keeps its size.
type Layout struct {
	// Width and Height are in points, of which an inch has 72. With 0 the
	// figure takes what it needs.
	Width, Height float64
	// Bare leaves out the title, the subtitles and the caption, and the heading
	// of a panel that is alone.
	Bare bool
}

// Arrange returns the figure in a layout. It fails if the panels get too little room.
func (f Figure) Arrange(l Layout) (Figure, error) {
	if !drawable(l.Width) || !drawable(l.Height) {
		return f, errors.New("a figure's width and height must be finite, and not negative")
	}
	f.layout = l
	a := f.arrangement()
	if a.panel.X < leastPanel.X {
		return f, fmt.Errorf("the figure needs a width of at least %s", millimetres(leastPanel.X+2*a.margin))
	}
	if lacking := a.leastRowHeight() - a.panel.Y; l.Height > 0 && lacking > 0 {
		return f, fmt.Errorf("the figure needs a height of at least %s", millimetres(vg.Length(l.Height)+lacking*vg.Length(len(a.rows))))
	}
	return f, nil
}

func millimetres(l vg.Length) string {
	return fmt.Sprintf("%.0fmm", math.Ceil(float64(l/vg.Millimeter)))
}

// leastPanel is the least room in which a panel can be read.
var leastPanel = vg.Point{X: 140, Y: 90}

const (
	titleHeight = 1.3 * titleSize
	// leastAxes is the least width that names in a gutter may leave to the axes.
	leastAxes  = vg.Length(135)
	joinedNote = "A dashed line, or “≈” before a name, means that the line lies on another."
)

// An arrangement is a figure with the size of each part. From the top they are
// the title, the rows of panels, the key and the caption.
type arrangement struct {
	Figure
	margin, width vg.Length // around the parts, and of each
	rows          [][]Panel
	panel         vg.Point
	// key names the series in keyColumns, if the panels have no room to.
	key        []Series
	keyColumns int
}

func (f Figure) arrangement() arrangement {
	a := arrangement{Figure: f, margin: margin, panel: f.panelSize(), keyColumns: 1}
	if f.layout.Bare {
		a.margin = 2 // The document has margins of its own.
	}
	columns := f.columns()
	a.width = a.panel.X * vg.Length(columns)
	if f.layout.Width > 0 {
		a.width = vg.Length(f.layout.Width) - 2*a.margin
		columns = max(1, min(columns, int(a.width/leastPanel.X)))
		a.panel.X = a.width / vg.Length(columns)
		a.panel.Y = min(a.panel.Y, 100+a.panel.X/2.5)
		if legend := f.Legend(); len(legend) > 0 && a.panel.X-axisWidth-gutter(legend) < leastAxes {
			a.key, a.keyColumns = legend, max(1, int(a.width/gutter(legend)))
		}
	}
	a.rows = slices.Collect(slices.Chunk(f.Panels, columns))
	if f.layout.Height > 0 {
		a.panel.Y = (vg.Length(f.layout.Height) - a.textHeight()) / vg.Length(max(1, len(a.rows)))
	}
	return a
}

// panelSize keeps up to three columns within a width at which a README or a
// printed page can still be read.
func (f Figure) panelSize() vg.Point {
	size := vg.Point{X: 315, Y: 300}
	if f.columns() < 3 {
		size.X = 380
	}
	if len(f.Panels) == f.columns() && len(f.Legend()) > 0 {
		size.Y = 360
	}
	return size
}

// WholeCaption returns the caption, what a dashed line means, and in full each name that a label cuts short.
func (f Figure) WholeCaption() string {
	notes := f.Caption
	if len(f.Legend()) > 1 {
		notes += " " + joinedNote
	}
	for _, s := range f.Legend() {
		if short := shortName(s.Name); short != s.Name {
			notes += " “" + short + "” is “" + s.Name + "”."
		}
	}
	return strings.TrimSpace(notes)
}

func (a arrangement) lines() (title, caption []string) {
	if a.layout.Bare {
		return nil, nil
	}
	return bold(titleSize).wrap(a.Title, a.width), regular(muted).wrap(a.WholeCaption(), a.width)
}

// textHeight is the height of all but the panels.
func (a arrangement) textHeight() vg.Length {
	title, caption := a.lines()
	keyRows := (len(a.key) + a.keyColumns - 1) / a.keyColumns
	return 2*a.margin + titleHeight*vg.Length(len(title)) + labelHeight*vg.Length(keyRows) + lineHeight*vg.Length(len(caption))
}

// leastRowHeight is what the tallest row needs, with any names beside it.
func (a arrangement) leastRowHeight() vg.Length {
	if a.key != nil {
		return leastPanel.Y
	}
	return rowHeight(a.Panels, leastPanel.Y)
}

func (a arrangement) rowHeight(row []Panel) vg.Length {
	if a.layout.Height > 0 || a.key != nil {
		return a.panel.Y
	}
	return rowHeight(row, a.panel.Y)
}

func (f Figure) picture() picture {
	a := f.arrangement()
	height := a.textHeight()
	for _, row := range a.rows {
		height += a.rowHeight(row)
	}
	size := vg.Point{X: a.width + 2*a.margin, Y: cmp.Or(vg.Length(f.layout.Height), height)}
	return picture{size, func(c draw.Canvas) {
		fill(c, paper, c.Path())
		title, caption := a.lines()
		at := vg.Point{X: a.margin, Y: size.Y - a.margin/2}
		for _, line := range title {
			at.Y -= titleHeight
			bold(titleSize).write(c, at, line)
		}
		a.drawPanels(c, &at)
		for row := range slices.Chunk(a.key, a.keyColumns) {
			at.Y -= labelHeight
			for i, s := range row {
				left := at.Add(vg.Point{X: vg.Length(i) * a.width / vg.Length(a.keyColumns), Y: lineHeight / 4})
				drawKey(c, s.Style, left)
				regular(ink).writeLevel(c, left.Add(vg.Point{X: keyWidth + clearance}), 0, shortName(s.Name))
			}
		}
		at.Y -= a.margin / 2
		for _, line := range caption {
			at.Y -= lineHeight
			regular(muted).write(c, at, line)
		}
	}}
}

// drawPanels draws the rows beneath a point, and moves it past them.
func (a arrangement) drawPanels(c draw.Canvas, at *vg.Point) {
	f := frame{bare: a.layout.Bare, untitled: a.layout.Bare && len(a.Panels) == 1, keyed: a.key != nil}
	for _, row := range a.rows {
		height := a.rowHeight(row)
		at.Y -= height
		for i, p := range row {
			c.Min = at.Add(vg.Point{X: a.panel.X * vg.Length(i)})
			c.Max = c.Min.Add(vg.Point{X: a.panel.X - margin, Y: height - a.margin})
			p.draw(c, f)
		}
	}
}
