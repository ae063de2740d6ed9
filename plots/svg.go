package plots

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/jugbench/jugbench/internal/lists"
)

// An svgSheet writes SVG in few bytes: to a tenth of a point, in relative
// steps, and with what most elements share said once at the root.
type svgSheet struct {
	bytes.Buffer
	// forPage is set if series are to be named groups.
	forPage bool
}

// fonts have Liberation's metrics, since it is not embedded. Any other that a
// browser takes is scaled to have digits as wide, so that labels stay apart.
const fonts = `font-family="Arial,Liberation Sans,Helvetica,sans-serif" style="font-size-adjust:ch-width .556"`

func (p picture) svg(forPage bool) []byte {
	s := &svgSheet{forPage: forPage}
	fmt.Fprintf(&s.Buffer, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]spt" height="%[2]spt" viewBox="0 0 %[1]s %[2]s" `+
		`%s font-size="%s" fill="%s" stroke-linejoin="round">`,
		decimal(p.size.X), decimal(p.size.Y), fonts, decimal(bodySize), hex(ink))
	p.draw(draw.New(newVectorCanvas(s, p.size)))
	s.WriteString("</svg>\n")
	return s.Bytes()
}

func hex(c color.Color) string {
	r, g, b := rgb(c)
	return fmt.Sprintf("#%02x%02x%02x", r, g, b)
}

func tenths(v vg.Length) int { return int(math.Round(10 * float64(v))) }

func fromTenths(n int) string { return strconv.FormatFloat(float64(n)/10, 'f', -1, 64) }

func decimal(v vg.Length) string { return fromTenths(tenths(v)) }

func escaped(words string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(words)) // A builder accepts every write.
	return b.String()
}

// inSingleQuotes escapes an attribute. It leaves double quotes, of which JSON has many.
var inSingleQuotes = strings.NewReplacer("&", "&amp;", "<", "&lt;", "'", "&#39;", "\t", " ").Replace

// command writes one command of a path, whose numbers are in tenths.
func (s *svgSheet) command(letter byte, numbers ...int) {
	s.WriteByte(letter)
	for i, n := range numbers {
		if i > 0 && n >= 0 {
			s.WriteByte(' ')
		}
		s.WriteString(fromTenths(n))
	}
}

// pathEnd returns what follows a path's commands.
func pathEnd(p pen, fill bool) string {
	end := `"`
	if opacity(p.colour) < 1 {
		end += fmt.Sprintf(` opacity="%.1f"`, opacity(p.colour))
	}
	if fill {
		return end + fmt.Sprintf(` fill="%s"/>`, hex(p.colour))
	}
	end += fmt.Sprintf(` fill="none" stroke="%s"`, hex(p.colour))
	if p.width != 1 {
		end += fmt.Sprintf(` stroke-width="%s"`, decimal(p.width))
	}
	if len(p.dashes) == 2 {
		end += fmt.Sprintf(` stroke-dasharray="%s %s"`, decimal(p.dashes[0]), decimal(p.dashes[1]))
	}
	return end + "/>"
}

// cloud writes filled circles of one size as strokes of no length with round ends,
// which take a quarter of the bytes.
func (s *svgSheet) cloud(p pen, circles []vg.PathComp) {
	s.WriteString(`<path stroke-linecap="round" d="`)
	for _, circle := range circles {
		s.command('M', tenths(circle.Pos.X), tenths(circle.Pos.Y))
		s.command('h', 0)
	}
	s.WriteString(pathEnd(pen{colour: p.colour, width: 2 * circles[0].Radius}, false))
}

func (s *svgSheet) path(p pen, path vg.Path, fill bool) {
	// No path that is filled has several circles and anything else.
	if circles := lists.Where(path, func(part vg.PathComp) bool { return part.Type == vg.ArcComp }); fill && len(circles) > 1 {
		s.cloud(p, circles)
		return
	}
	// A stroke goes on with the one before it, if that has the same pen.
	end := pathEnd(p, fill)
	if !fill && bytes.HasSuffix(s.Bytes(), []byte(end)) {
		s.Truncate(s.Len() - len(end))
	} else {
		s.WriteString(`<path d="`)
	}
	var lastX, lastY int // rounded, so that errors do not add up
	for _, part := range path {
		x, y := tenths(part.Pos.X), tenths(part.Pos.Y)
		switch {
		case part.Type == vg.MoveComp:
			s.command('M', x, y)
		case part.Type == vg.CloseComp:
			s.command('z')
		case part.Type == vg.ArcComp:
			// A circle starts at its rightmost point, and is two half turns.
			const sweep = 10 // a flag of 1
			r := tenths(part.Radius)
			s.command('a', r, r, 0, 0, sweep, -2*r, 0, r, r, 0, 0, sweep, 2*r, 0)
		case x == lastX:
			s.command('v', y-lastY)
		case y == lastY:
			s.command('h', x-lastX)
		default:
			s.command('l', x-lastX, y-lastY)
		}
		lastX, lastY = x, y
	}
	s.WriteString(end)
}

func (s *svgSheet) text(p pen, face font.Face, at vg.Point, words string) {
	if p.turn == 0 {
		fmt.Fprintf(&s.Buffer, `<text x="%s" y="%s"`, decimal(at.X), decimal(at.Y))
	} else {
		fmt.Fprintf(&s.Buffer, `<text transform="translate(%s %s)rotate(%.0f)"`, decimal(at.X), decimal(at.Y), -p.turn*180/math.Pi)
	}
	if face.Font.Size != bodySize {
		fmt.Fprintf(&s.Buffer, ` font-size="%s"`, decimal(face.Font.Size))
	}
	if face.Font.Weight == boldWeight {
		s.WriteString(` font-weight="bold"`)
	}
	if colour := hex(p.colour); colour != hex(ink) {
		fmt.Fprintf(&s.Buffer, ` fill="%s"`, colour)
	}
	fmt.Fprintf(&s.Buffer, ">%s</text>", escaped(words))
}

// group draws a series. On a page that makes a group with the series' name, and
// with the places of those spots that have notes.
func group(c draw.Canvas, name string, spots []spot, drawIt func()) {
	canvas, s := pageSheet(c)
	if s == nil {
		drawIt()
		return
	}
	fmt.Fprintf(&s.Buffer, `<g data-series="%s" data-points='`, escaped(name))
	for _, spot := range spots {
		if at := canvas.flip(spot.at); spot.Note != "" {
			fmt.Fprintf(&s.Buffer, "%.0f %.0f %s\t", at.X, at.Y, inSingleQuotes(spot.Note))
		}
	}
	s.WriteString("'>")
	drawIt()
	s.WriteString("</g>")
}

// pageSheet finds the sheet beneath a cropped canvas, if it is one for a page.
func pageSheet(c vg.Canvas) (*vectorCanvas, *svgSheet) {
	switch c := c.(type) {
	case draw.Canvas:
		return pageSheet(c.Canvas)
	case *vectorCanvas:
		if s, ok := c.sheet.(*svgSheet); ok && s.forPage {
			return c, s
		}
	}
	return nil, nil
}
