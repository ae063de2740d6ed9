package plots

import (
	"image/color"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	titleSize, headingSize, bodySize = vg.Length(15), vg.Length(11.5), vg.Length(10)
	boldWeight                       = xfont.WeightBold
	// capitalShare is the height of a capital letter over the size of its font.
	capitalShare = 0.7
)

// A typeface is text of one size, weight and colour.
type typeface struct {
	font.Face
	colour color.Color
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func regular(colour color.Color) typeface {
	return typeface{font.DefaultCache.Lookup(sans(bodySize), bodySize), colour}
}

func bold(size vg.Length) typeface {
	f := sans(size)
	f.Weight = boldWeight
	return typeface{font.DefaultCache.Lookup(f, size), ink}
}

// inFont puts a question mark for each character that would otherwise vanish.
func inFont(face font.Face, words string) string {
	return strings.Map(func(r rune) rune {
		if glyph, err := face.Face.GlyphIndex(nil, r); err != nil || glyph == 0 {
			return '?'
		}
		return r
	}, words)
}

// CanDraw reports whether a PNG or a PDF can show all of a text. An SVG can, since
// it leaves the choice of font to its reader.
func CanDraw(words string) bool { return inFont(regular(ink).Face, words) == words }

// write starts the words' baseline at a point.
func (t typeface) write(c vg.Canvas, at vg.Point, words string) {
	if words != "" {
		c.SetColor(t.colour)
		c.FillString(t.Face, at, words)
	}
}

// writeLevel puts the middle of the words' height at a point. Align is the share
// of their width that lies to its left.
func (t typeface) writeLevel(c vg.Canvas, at vg.Point, align vg.Length, words string) {
	t.write(c, at.Sub(vg.Point{X: align * t.Width(words), Y: capitalShare * t.Font.Size / 2}), words)
}

// shorten takes out the middle of words that are too wide, since names often
// differ only at their ends.
func (t typeface) shorten(words string, width vg.Length) string {
	runes := []rune(words)
	for keep := min(len(runes)-1, int(width)); keep > 0 && t.Width(words) > width; keep-- {
		words = string(runes[:(keep+1)/2]) + "…" + string(runes[len(runes)-keep/2:])
	}
	return words
}

func (t typeface) wrap(paragraph string, width vg.Length) (lines []string) {
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && t.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, t.shorten(word, width))
		}
	}
	return lines
}

// drawHeading writes a panel's title and subtitle, and returns the canvas below.
func (f frame) drawHeading(c draw.Canvas, title, subtitle string) draw.Canvas {
	const leading, smallest = 1.25, 0.8 // in sizes of the font
	if f.untitled {
		return c
	}
	at := vg.Point{X: c.Min.X, Y: c.Max.Y}
	write := func(face typeface, words string) {
		if words == "" {
			return
		}
		at.Y -= leading * face.Font.Size
		// Words that are too wide are set smaller, before any is cut.
		face.Font.Size *= min(1, max(smallest, (c.Size().X-1)/face.Width(words)))
		face.write(c, at, face.shorten(words, c.Size().X))
	}
	write(bold(headingSize), title)
	if !f.bare {
		write(regular(muted), subtitle)
	}
	return draw.Crop(c, 0, 0, 0, at.Y-c.Max.Y-margin)
}

// powers is the text of ticks, in which "10^6" has its 6 raised. The font lacks
// some of Unicode's raised digits.
type powers struct{ text.Handler }

// exponentShare is the size of an exponent over that of its base.
const exponentShare = 0.75

func (h powers) Box(words string, f font.Font) (width, height, depth vg.Length) {
	base, exponent, _ := strings.Cut(words, "^")
	width, height, depth = h.Handler.Box(base, f)
	raised, _, _ := h.Handler.Box(exponent, f)
	return width + exponentShare*raised, height, depth
}

func (h powers) Draw(c vg.Canvas, words string, style text.Style, at vg.Point) {
	base, exponent, _ := strings.Cut(words, "^")
	at.X += vg.Length(style.XAlign) * style.Width(words)
	style.XAlign = text.XLeft
	h.Handler.Draw(c, base, style, at)

	at = at.Add(vg.Point{X: style.Width(base), Y: style.Font.Size * (0.4 + vg.Length(style.YAlign)/4)})
	style.Font.Size *= exponentShare
	h.Handler.Draw(c, exponent, style, at)
}

func tickStyle() text.Style {
	return text.Style{Color: ink, Font: sans(bodySize), Handler: powers{plot.DefaultTextHandler}}
}
