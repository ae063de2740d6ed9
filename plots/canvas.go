package plots

import (
	"cmp"
	"image/color"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/jugbench/jugbench/internal/lists"
)

// A pen is what the next stroke, fill or text is drawn with.
type pen struct {
	colour color.Color
	width  vg.Length
	dashes []vg.Length
	// turn is the angle of the baseline of text, anticlockwise in radians.
	turn float64
}

// A sheet is a file format. Its points are measured from the top left corner.
// Its paths have lines and whole circles, and nothing else.
type sheet interface {
	path(p pen, path vg.Path, fill bool)
	text(p pen, face font.Face, at vg.Point, words string)
}

// A vectorCanvas lets gonum draw on a sheet. Gonum's own SVG canvas cannot name
// a group, which a page needs for pointing, and takes several times the bytes.
// Its PDF canvas garbles all text that is not ASCII.
//
// It does only what this package draws: nothing is moved, scaled or an image,
// and only text is turned.
type vectorCanvas struct {
	vg.Canvas // nil, and stands for the methods that are never called
	sheet     sheet
	size      vg.Point
	pen       pen
	pushed    []pen
}

func newVectorCanvas(s sheet, size vg.Point) *vectorCanvas {
	c := &vectorCanvas{sheet: s, size: size}
	vg.Initialize(c)
	return c
}

func (c *vectorCanvas) Size() (width, height vg.Length) { return c.size.X, c.size.Y }
func (c *vectorCanvas) SetLineWidth(width vg.Length)    { c.pen.width = width }
func (c *vectorCanvas) Rotate(angle float64)            { c.pen.turn += angle }
func (c *vectorCanvas) Push()                           { c.pushed = append(c.pushed, c.pen) }

func (c *vectorCanvas) SetLineDash(dashes []vg.Length, _ vg.Length) { c.pen.dashes = dashes }

func (c *vectorCanvas) SetColor(colour color.Color) {
	c.pen.colour = cmp.Or[color.Color](colour, color.Black)
}

func (c *vectorCanvas) Pop() {
	last := len(c.pushed) - 1
	c.pen, c.pushed = c.pushed[last], c.pushed[:last]
}

func (c *vectorCanvas) Stroke(path vg.Path) {
	if c.pen.width > 0 {
		c.sheet.path(c.pen, c.flipped(path), false)
	}
}

func (c *vectorCanvas) Fill(path vg.Path) { c.sheet.path(c.pen, c.flipped(path), true) }

func (c *vectorCanvas) FillString(face font.Face, at vg.Point, words string) {
	sin, cos := math.Sincos(c.pen.turn)
	x, y := float64(at.X), float64(at.Y)
	c.sheet.text(c.pen, face, c.flip(vg.Point{X: vg.Length(x*cos - y*sin), Y: vg.Length(x*sin + y*cos)}), words)
}

func (c *vectorCanvas) flip(at vg.Point) vg.Point { return vg.Point{X: at.X, Y: c.size.Y - at.Y} }

func (c *vectorCanvas) flipped(path vg.Path) vg.Path {
	return lists.Map(path, func(part vg.PathComp) vg.PathComp {
		part.Pos = c.flip(part.Pos)
		return part
	})
}

func rgb(c color.Color) (r, g, b int) {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	return int(n.R), int(n.G), int(n.B)
}

// opacity is from 0 to 1.
func opacity(c color.Color) float64 {
	_, _, _, alpha := c.RGBA()
	return float64(alpha) / math.MaxUint16
}
