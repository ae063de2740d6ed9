package report

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/workload"
)

// openPage writes the report of an analysis, and opens its page.
func openPage(t *testing.T, a *analysis.Analysis) tab {
	b, dir := tab{t, browser(t)}, t.TempDir()
	if err := Write(dir, a, Options{Figures: []Format{SVG}}); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate("file://"+filepath.Join(dir, "report.html")))
	return b
}

// withPrograms has every column that the opening table can have, and long names.
func withPrograms() *analysis.Analysis {
	var cells []record.CellResult
	for _, size := range []int64{10, 100, 1000, 10_000, 100_000} {
		cells = append(cells, made.Cell("euclid", size, 100, 0), made.Cell("bidirectional", size, 4e6, 0))
		for i, name := range []string{"my_first_python_solution", "my_second_python_solution", catalog.OwnProgram} {
			c := made.Cell(name, size, 123e6*float64(1+i), 0, func(s *record.Sample) { s.StartupNs = 12.3e6 })
			c.Process = true
			cells = append(cells, c)
		}
	}
	run := made.Run(cells...)
	run.Settings.Baseline = "bidirectional"
	return analysis.New(run)
}

func TestNothingIsCutOffOrHiddenInABrowser(t *testing.T) {
	b := openPage(t, withPrograms())
	b.text("unfoldAll()")
	if _, err := chromedp.Call(b.ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}); err != nil {
		t.Fatal(err)
	}
	for _, width := range []int64{390, 820, 1201, 1280} {
		b.do(chromedp.EmulateViewport(width, 800))
		b.expect(fmt.Sprint("the opening table fits ", width), `(box => box.scrollWidth - box.clientWidth)(one("#answer .scroll"))`, "0")
		headings := evaluate[int](b, `const buttons = all("#cells thead button").filter(button => button.offsetWidth); buttons.at(-1).focus(); buttons.length`)
		for range headings - 2 { // all between the last and the first
			b.do(chromedp.KeyEvent("\t", chromedp.KeyModifiers(chromedp.ModifierShift)))
			b.expect(fmt.Sprintf("at %d, the first column hides %s", width, b.text("document.activeElement.textContent")),
				`one("#cells thead :focus").getBoundingClientRect().left < one("#cells th").getBoundingClientRect().right`, "false")
		}
	}
}

func TestTheWidestPlainOpeningTableFitsATabletInABrowser(t *testing.T) {
	cells := []record.CellResult{made.Cell("bidirectional", 100_000, 123e3, 0), made.Cell("depth_limited", 100_000, 456e6, 0)}
	for i := range cells {
		cells[i].Set = workload.Set{Kind: workload.Cases, Group: "our_own_group", Shape: workload.Given, Size: 100_000}
	}
	b := openPage(t, analysis.New(made.Run(cells...)))
	for _, width := range []int64{790, 820, 1000} {
		b.do(chromedp.EmulateViewport(width, 800))
		b.expect(fmt.Sprint("at ", width), `(box => [box.scrollWidth - box.clientWidth, one("#answer thead").checkVisibility()])(one("#answer .scroll"))`, "0,true")
	}
}

func TestNoPrintedSheetEndsWithAHeading(t *testing.T) {
	read := exec.Command("pdftotext", "-layout", "-", "-")
	if read.Err != nil {
		t.Skip("there is no pdftotext")
	}
	b := openPage(t, referenceRun(t))
	b.text(`one("#cells").remove()`) // Its thousands of rows take long to print.
	headings := evaluate[[]string](b, `all("h2, h3").map(h => h.textContent)`)
	printed, err := chromedp.Call(b.ctx, page.PrintToPDF, page.PrintToPDFParams{})
	if err != nil {
		t.Fatal(err)
	}
	read.Stdin = bytes.NewReader(printed.Data)
	text, err := read.Output()
	sheets := strings.Split(string(text), "\f")
	if err != nil || len(sheets) < 10 {
		t.Fatalf("got %d sheets, %v", len(sheets), err)
	}
	for i, sheet := range sheets {
		lines := strings.Split(strings.TrimSpace(sheet), "\n")
		if last := strings.Join(strings.Fields(lines[len(lines)-1]), " "); slices.Contains(headings, last) {
			t.Errorf("sheet %d ends with the heading %q", i+1, last)
		}
	}
}
