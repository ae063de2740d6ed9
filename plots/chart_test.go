package plots_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/plots"
)

type text struct {
	X     float64 `xml:"x,attr"`
	Y     float64 `xml:"y,attr"`
	Words string  `xml:",chardata"`
}

// A drawing is a panel as a page gets it.
type drawing struct {
	Box    string `xml:"viewBox,attr"`
	Texts  []text `xml:"text"`
	Groups []struct {
		Name   string `xml:"data-series,attr"`
		Points string `xml:"data-points,attr"`
		Texts  []text `xml:"text"`
	} `xml:"g"`
}

func panelSVG(p plots.Panel) string {
	panels := plots.Figure{Panels: []plots.Panel{p}}.ForPage()
	return panels[0]
}

func drawn(t *testing.T, p plots.Panel) (d drawing) {
	t.Helper()
	if err := xml.Unmarshal([]byte(panelSVG(p)), &d); err != nil {
		t.Fatal(err)
	}
	return d
}

func words(texts []text) string {
	var all []string
	for _, t := range texts {
		all = append(all, t.Words)
	}
	return strings.Join(all, " ")
}

// rising returns a series whose Y is a multiple of its X.
func rising(name string, style int, slope float64, xs ...float64) plots.Series {
	s := plots.Series{Name: name, Style: style}
	for _, x := range xs {
		s.Points = append(s.Points, plots.Point{X: x, Y: slope * x})
	}
	return s
}

func TestAxesFitTheData(t *testing.T) {
	for want, xs := range map[string][]float64{
		"64 128 256 512 1024": {64, 128, 256, 512, 1024},
		"1 10 10 2 10 3 10 4": {1.1, 9999.5},
		"20 30 40 50 60":      {20.5, 60.5},
	} {
		d := drawn(t, plots.Chart{Series: []plots.Series{rising("a", 0, 1, xs...)}, Y: plots.Axis{Unit: plots.Nanoseconds}})
		across := slices.DeleteFunc(d.Texts, func(t text) bool { return strings.HasSuffix(t.Words, "s") })
		if got := words(across); got != want {
			t.Errorf("%v: the ticks are %s, not %s", xs, got, want)
		}
	}
}

func TestLinesThatCoincideSaySoAndABandIsBeneath(t *testing.T) {
	xs := []float64{1, 100, 10_000}
	d := drawn(t, plots.Chart{Series: []plots.Series{
		rising("a", 0, 1, xs...), rising("twin", 1, 1.02, xs...), rising("far", 2, 30, xs...), rising("follower", plots.Band, 30, xs...),
	}})
	var got []string
	for _, g := range d.Groups {
		got = append(got, words(g.Texts))
	}
	if want := []string{"≈ follower", "a", "≈ twin", "far"}; !slices.Equal(got, want) {
		t.Errorf("the lines are drawn as %q, not %q", got, want)
	}
}

func TestEveryNameIsInsideAndClearOfTheOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 100 {
		var chart plots.Chart
		for i := range 1 + random.IntN(40) {
			xs := []float64{1, 10, 1e3, 1e9}[:1+random.IntN(4)]
			chart.Series = append(chart.Series, rising(fmt.Sprintf("name%02d", i), i, math.Exp(3*random.Float64()), xs...))
		}
		d := drawn(t, chart)
		var width, height float64
		if _, err := fmt.Sscanf(d.Box, "0 0 %g %g", &width, &height); err != nil || len(d.Groups) != len(chart.Series) {
			t.Fatalf("trial %d: %d groups, %v", trial, len(d.Groups), err)
		}
		const nameWidth, nameHeight = 36, 10
		var names []text
		for _, g := range d.Groups {
			name := g.Texts[slices.IndexFunc(g.Texts, func(t text) bool { return strings.HasPrefix(t.Words, "name") })]
			overlaps := func(o text) bool { return math.Abs(o.X-name.X) < nameWidth && math.Abs(o.Y-name.Y) < nameHeight }
			if name.Words != g.Name || name.X+nameWidth > width || name.Y < nameHeight/2 || name.Y > height || slices.ContainsFunc(names, overlaps) {
				t.Fatalf("trial %d: %v is misplaced among %v", trial, name, names)
			}
			names = append(names, name)
		}
	}
}

func TestAPageGetsThePointsAndDotsThatHaveNotes(t *testing.T) {
	s := rising(`"a"`, 0, 1, 1, math.NaN(), 10, 100)
	s.Points[0].Note, s.Points[1].Note, s.Points[2].Note = "first", "undrawn", "third"
	s.Clouds = []plots.Cloud{{Dots: []plots.Point{{X: 1e6, Y: 3, Note: `{"it's":<&>}`}, {X: math.NaN(), Y: 3, Note: "undrawn"}}}}
	d := drawn(t, plots.Chart{Series: []plots.Series{s}})
	for i, want := range []string{`^\d+ \d+ \{"it's":<&>\}\t$`, `^\d+ \d+ first\t\d+ \d+ third\t$`} {
		if g := d.Groups[i]; g.Name != `"a"` || !regexp.MustCompile(want).MatchString(g.Points) {
			t.Errorf("got %+v", g)
		}
	}
	if ticks := words(d.Texts); !strings.Contains(ticks, "10 6") {
		t.Errorf("the axes do not reach the dot: %s", ticks)
	}
}

func TestEveryColourHasADarkOne(t *testing.T) {
	f := plots.Figure{Panels: []plots.Panel{
		plots.Walk{Outline: []plots.XY{{}}, Visited: []plots.XY{{}}, Path: []plots.XY{{}}},
		plots.Levels{Capacities: []int64{3}, Steps: []plots.Step{{Move: "start", Amounts: []int64{3}}}},
	}}
	for style := plots.Band; style < 20; style++ {
		f.Panels = append(f.Panels, plots.Chart{Title: "t", X: plots.Axis{Label: "x"}, Series: []plots.Series{rising("a", style, 1, 1, 1e6)}})
	}
	dark := plots.DarkCSS()
	for _, paint := range regexp.MustCompile(`(fill|stroke)="#\w+"`).FindAll(f.SVG(), -1) {
		if strings.Count(dark, string(paint)) != 1 {
			t.Fatalf("%s has no one rule", paint)
		}
	}
}

func TestAPDFKeepsItsText(t *testing.T) {
	var pdf bytes.Buffer
	err := plots.Figure{Title: "2× at 5 µs (Ω, ж) 🚰", Panels: []plots.Panel{plots.Chart{Series: []plots.Series{rising("a", 7, 1, 1, 2)}}}}.WritePDF(&pdf)
	if err != nil || !bytes.HasPrefix(pdf.Bytes(), []byte("%PDF")) {
		t.Fatalf("there is no PDF: %v", err)
	}
	read := exec.Command("pdftotext", "-", "-")
	if read.Err != nil {
		t.Skip("there is no pdftotext")
	}
	read.Stdin = &pdf
	if got, err := read.Output(); err != nil || !strings.Contains(string(got), "2× at 5 µs (Ω, ж) ?") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestEveryStyleHasAMarkerOfItsOwn(t *testing.T) {
	colours := regexp.MustCompile(`#\w+`)
	owners := map[string]int{}
	for style := plots.Band; style < 100; style++ {
		inGrey := colours.ReplaceAllString(string(plots.KeySVG(style)), "")
		if other, taken := owners[inGrey]; taken {
			t.Errorf("the styles %d and %d differ only in colour", other, style)
		}
		owners[inGrey] = style
	}
}

func TestAVeryLongBarDoesNotFlattenTheLines(t *testing.T) {
	withBar := func(factor float64) plots.Chart {
		s := rising("a", 0, 1, 10, 100, 1000)
		s.Points[1].Lo, s.Points[1].Hi = 100/factor, 100*factor
		return plots.Chart{Series: []plots.Series{s}}
	}
	if got, want := words(drawn(t, withBar(1e5)).Texts), words(drawn(t, withBar(10)).Texts); got != want {
		t.Errorf("the axes have %q, want %q", got, want)
	}
	if panelSVG(withBar(1e5)) != panelSVG(withBar(1e3)) {
		t.Error("the bar does not end at the edge of the panel")
	}
}
