package plots

import (
	"bytes"
	"io"
	"math"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/jugbench/jugbench/internal/lists"
)

// WritePDF writes the figure as a PDF of one page, with its text as text and
// its font embedded. A character that the font lacks becomes a question mark.
// One figure always gives the same bytes.
func (f Figure) WritePDF(w io.Writer) error {
	p := f.picture()
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: p.size.X.Points(), Ht: p.size.Y.Points()}})
	doc.SetTitle(strings.Map(basicPlane, f.Title), true)
	// Left alone, fpdf stamps the present time, and lists fonts in the order of a map.
	epoch := time.Unix(0, 0).UTC()
	doc.SetCreationDate(epoch)
	doc.SetModificationDate(epoch)
	doc.SetCatalogSort(true)
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	p.draw(draw.New(newVectorCanvas(pdfSheet{doc, map[string]bool{}}, p.size)))
	return doc.Output(w)
}

// basicPlane keeps to the characters of 16 bits, which are all that fpdf takes.
func basicPlane(r rune) rune {
	if r > math.MaxUint16 {
		return '?'
	}
	return r
}

type pdfSheet struct {
	doc      *fpdf.Fpdf
	embedded map[string]bool // the names of fonts
}

func (s pdfSheet) path(p pen, path vg.Path, fill bool) {
	if opacity(p.colour) < 1 {
		s.doc.SetAlpha(opacity(p.colour), "Normal")
		defer s.doc.SetAlpha(1, "Normal")
	}
	operator := "f"
	if fill {
		s.doc.SetFillColor(rgb(p.colour))
	} else {
		operator = "D"
		s.doc.SetDrawColor(rgb(p.colour))
		s.doc.SetLineWidth(p.width.Points())
		s.doc.SetDashPattern(lists.Map(p.dashes, vg.Length.Points), 0)
	}
	for _, part := range path {
		x, y := part.Pos.X.Points(), part.Pos.Y.Points()
		switch part.Type {
		case vg.MoveComp:
			s.doc.MoveTo(x, y)
		case vg.LineComp:
			s.doc.LineTo(x, y)
		case vg.ArcComp:
			s.doc.ArcTo(x, y, part.Radius.Points(), part.Radius.Points(), 0, 0, 360)
		case vg.CloseComp:
			s.doc.ClosePath()
		}
	}
	s.doc.DrawPath(operator)
}

func (s pdfSheet) text(p pen, face font.Face, at vg.Point, words string) {
	name := face.Name()
	if !s.embedded[name] {
		var source bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &source)
		s.doc.SetError(err)
		s.doc.AddUTF8FontFromBytes(name, "", source.Bytes())
		s.embedded[name] = true
	}
	x, y := at.X.Points(), at.Y.Points()
	s.doc.SetFont(name, "", face.Font.Size.Points())
	s.doc.SetFillColor(rgb(p.colour))
	s.doc.SetTextColor(rgb(p.colour))
	if p.turn != 0 {
		s.doc.TransformBegin()
		s.doc.TransformRotate(p.turn*180/math.Pi, x, y)
		defer s.doc.TransformEnd()
	}
	s.doc.Text(x, y, strings.Map(basicPlane, inFont(face, words)))
}
