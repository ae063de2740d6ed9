package plots_test

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"image/png"
	"math"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jugbench/jugbench/plots"
)

const column = 85 / 25.4 * 72

// crowded has a chart of many lines, each well above the last.
func crowded(lines int) plots.Figure {
	chart := plots.Chart{Title: "heading", Subtitle: "subtitle"}
	for i := range lines {
		chart.Series = append(chart.Series, rising(fmt.Sprint("a-long-name-", i), i, math.Pow(10, float64(i)), 1, 10))
	}
	return plots.Figure{Title: "title", Caption: "Caption.", Panels: []plots.Panel{chart}}
}

func TestALayoutHasItsSizeAndEveryNameWithin(t *testing.T) {
	f, err := crowded(11).Arrange(plots.Layout{Width: column, Height: 220, Bare: true})
	caption := f.WholeCaption()
	var d drawing
	if err != nil || xml.Unmarshal(f.SVG(), &d) != nil || d.Box != "0 0 240.9 220" || !strings.HasPrefix(caption, "Caption.") {
		t.Fatalf("got the box %q and the caption %q: %v", d.Box, caption, err)
	}
	if all := words(d.Texts); strings.Count(all, "a-long-name-") != 11 || regexp.MustCompile("title|heading|Caption").MatchString(all) {
		t.Errorf("the text is %s", all)
	}
	for _, text := range d.Texts {
		if right := text.X + 4.5*float64(len(text.Words)); text.X < 0 || right > column || text.Y > 220 {
			t.Errorf("%v is outside", text)
		}
	}
}

func TestTooLittleRoomIsRefusedWithWhatWouldDo(t *testing.T) {
	for _, l := range []plots.Layout{{Width: 50}, {Height: 50}, {Width: column, Height: 100}} {
		_, err := crowded(11).Arrange(l)
		var side string
		var least float64
		if _, scanned := fmt.Sscanf(fmt.Sprint(err), "the figure needs a %s of at least %fmm", &side, &least); scanned != nil {
			t.Fatalf("%v: got %v", l, err)
		}
		*map[string]*float64{"width": &l.Width, "height": &l.Height}[side] = least / 25.4 * 72
		if _, err := crowded(11).Arrange(l); err != nil {
			t.Errorf("%v: %v", l, err)
		}
	}
	if _, err := crowded(1).Arrange(plots.Layout{Width: math.NaN()}); err == nil {
		t.Error("a width of NaN is taken")
	}
}

func TestNamesAreJoinedOnlyIfTheirLinesCoincide(t *testing.T) {
	for slope, want := range map[float64]int{1.01: 2, 100: 1} { // The caption has one.
		chart := plots.Chart{Series: []plots.Series{rising("a", 0, 1, 1, 1e3), rising("b", 1, slope, 1, 1e3)}}
		if got := bytes.Count(plots.Figure{Panels: []plots.Panel{chart}}.SVG(), []byte("≈")); got != want {
			t.Errorf("with the slope %v there are %d signs, not %d", slope, got, want)
		}
	}
}

func TestAFigureAlwaysGivesTheSamePDF(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := map[string]bool{}
		for range 8 {
			var pdf strings.Builder
			if err := crowded(2).WritePDF(&pdf); err != nil {
				t.Fatal(err)
			}
			files[pdf.String()] = true
			time.Sleep(time.Hour)
		}
		if len(files) != 1 {
			t.Errorf("there are %d different files", len(files))
		}
	})
}

func TestMarksAtALimitKeepTheirX(t *testing.T) {
	var chart plots.Chart
	for i, name := range []string{"a", "b", "c"} {
		s := rising(name, i, 1, 1, 1e18)
		s.Points = append(s.Points, plots.Point{X: 1e12, AtLimit: true, Note: "limit"})
		chart.Series = append(chart.Series, s)
	}
	xs, ys := map[string]bool{}, map[string]bool{}
	for _, g := range drawn(t, chart).Groups {
		place := strings.Fields(g.Points)
		xs[place[0]], ys[place[1]] = true, true
	}
	if len(xs) != 1 || len(ys) != 3 {
		t.Errorf("the marks are across at %v, and up at %v", xs, ys)
	}
}

func TestALineThatEndsEarlyHasALeaderToItsName(t *testing.T) {
	chart := plots.Chart{Series: []plots.Series{rising("short", 0, 100, 1), rising("long", 1, 1, 1, 1000)}}
	leaders := regexp.MustCompile(`<path d="([^"]*)"[^>]*dasharray="1 1.5"`).FindStringSubmatch(panelSVG(chart))[1]
	if d := drawn(t, chart); strings.Count(leaders, "M") != 2 || d.Groups[0].Texts[0].X != d.Groups[1].Texts[0].X {
		t.Errorf("the leaders are %s, to %+v", leaders, d.Groups)
	}
}

func TestStylesDifferInGrey(t *testing.T) {
	seen := map[string]int{}
	for style := plots.Band; style < 16; style++ {
		_, marker, _ := strings.Cut(string(plots.KeySVG(style)), "/>")
		marker = regexp.MustCompile(`#\w+`).ReplaceAllString(marker, "")
		if other, ok := seen[marker]; ok {
			t.Errorf("the styles %d and %d have one marker", other, style)
		}
		seen[marker] = style
	}
}

func TestAPNGSaysHowWideItIsOnPaper(t *testing.T) {
	var file bytes.Buffer
	f, _ := crowded(2).Arrange(plots.Layout{Width: column})
	if err := f.WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	_, chunk, found := bytes.Cut(file.Bytes(), []byte("pHYs"))
	image, err := png.Decode(bytes.NewReader(file.Bytes())) // This checks each chunk's checksum.
	if err != nil || !found {
		t.Fatalf("found the resolution: %v; %v", found, err)
	}
	if mm := 1000 * float64(image.Bounds().Dx()) / float64(binary.BigEndian.Uint32(chunk)); math.Abs(mm-85) > 0.1 {
		t.Errorf("it is %.1f mm wide", mm)
	}
}
