package report

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
)

// browser skips the test where there is none, unless $JUGBENCH_BROWSER names one.
func browser(t *testing.T) context.Context {
	path := os.Getenv("JUGBENCH_BROWSER")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); path == "" && err == nil {
			path = found
		}
	}
	if path == "" {
		t.Skip("there is no browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	t.Cleanup(func() { cancel(); closeTab(); stopBrowser() })
	return ctx
}

// A tab has the page of the made-up run open.
type tab struct {
	*testing.T
	ctx context.Context
}

// helpers are in scope for each script.
const helpers = `const one = s => document.querySelector(s), all = s => [...document.querySelectorAll(s)];
const shown = () => all("#cells tbody tr").filter(r => r.offsetHeight), unfoldAll = () => all("details").forEach(d => d.open = true);
const names = () => shown().map(r => r.cells[0].textContent + " " + r.cells[3].textContent).join();`

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b tab, script string) T {
	b.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[T]("{"+helpers+script+"}"))
	if err != nil {
		b.Fatalf("%s: %v", script, err)
	}
	return got
}

func (b tab) text(expression string) string {
	b.Helper()
	return evaluate[string](b, "String("+expression+")")
}

func (b tab) expect(what, expression, want string) {
	b.Helper()
	if got := b.text(expression); got != want {
		b.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func (b tab) emulate(media, scheme string) {
	b.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media, Features: features}); err != nil {
		b.Fatal(err)
	}
}

// lastPoint scrolls to the end of a solver's line in a figure, and returns its place.
func (b tab) lastPoint(figure, solver string) (x, y float64) {
	b.Helper()
	at := evaluate[[2]float64](b, fmt.Sprintf(`const g = one("#%s [data-series=%s]"), svg = g.ownerSVGElement;
		svg.scrollIntoView({block: "center"});
		const [x, y] = g.dataset.points.trim().split("\t").pop().split(" "), p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
		[p.x, p.y]`, figure, solver))
	return at[0], at[1]
}

func (b tab) filter(query string) {
	b.Helper()
	b.text(fmt.Sprintf(`(one("#cells input").value = %q, one("#cells input").dispatchEvent(new Event("input")))`, query))
}

func TestPageInABrowser(t *testing.T) {
	ctx, dir := browser(t), t.TempDir()
	if err := Write(dir, madeUp(), Options{Figures: []Format{SVG}}); err != nil {
		t.Fatal(err)
	}
	for _, step := range []func(tab){folding, pointing, legend, sorting, filtering, themes, phone, printing, noScripts} {
		b := tab{t, ctx}
		b.emulate("", "light")
		b.do(chromedp.EmulateViewport(1200, 800), chromedp.Navigate("about:blank"), chromedp.Navigate("file://"+filepath.Join(dir, "report.html")))
		b.expect("names stay text", `document.title + document.images.length`, "Water-jug solvers compared0")
		b.expect("nothing is fetched", `performance.getEntriesByType("resource").length`, "0")
		b.text("unfoldAll()")
		step(b)
	}
}

func TestALongTableComesInBatches(t *testing.T) {
	b, dir := tab{t, browser(t)}, t.TempDir()
	var cells []record.CellResult
	for size := range int64(200) {
		cells = append(cells, made.Cell("bfs", 1+size, float64(1+size), 0))
	}
	if err := Write(dir, analysis.New(made.Run(cells...)), Options{Figures: []Format{SVG}}); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.Navigate("file://" + filepath.Join(dir, "report.html") + "#cells"))
	b.expect("all are sorted", `(h => (h.click(), h.click(), [shown().length, shown()[0].cells[3].textContent]))(all("#cells thead th")[3])`, "50,200")
	b.text(`one("#cells .scroll").scrollTop = 1e6`)
	b.do(chromedp.WaitReady(chromedp.CSS("#cells tbody tr:nth-child(100)")))
	b.expect("all are printed", `(dispatchEvent(new Event("beforeprint")), shown().length)`, "200")
}

func TestTheReferencePageInABrowser(t *testing.T) {
	b := openPage(t, referenceRun(t))
	b.text(`all("section > details").forEach(d => d.open = true)`)
	b.expect("the menu hides no heading that has the focus", `all("thead th:first-child button").filter(button => {
		scrollBy(0, button.getBoundingClientRect().top - 5);
		button.focus();
		return button.getBoundingClientRect().top < one("nav").getBoundingClientRect().bottom;
	}).length`, "0")
	for query, want := range map[string]string{"three tap": "three-tap", "five closed jugs": "five", "bfs vs bidirectional on hdu1495": "hdu1495"} {
		b.filter(query)
		b.expect("the filter "+query, `[...new Set(shown().map(r => r.cells[1].textContent))]`, want)
	}
	b.expect("each filter finds its own example", `all(".filter input").map(input => {
		input.value = input.placeholder.split(": ")[1];
		input.dispatchEvent(new Event("input"));
		return parseInt(input.nextElementSibling.textContent) > 0;
	})`, "true,true")
	b.do(chromedp.EmulateViewport(820, 800))
	b.expect("the opening table's rows are low", `all("#answer tbody tr").every(r => r.offsetHeight < 80)`, "true")
	b.expect("and it fits", `(box => box.scrollWidth - box.clientWidth)(one("#answer .scroll"))`, "0")
	b.do(chromedp.EmulateViewport(390, 800))
	b.expect("panels that scroll take the focus", `(p => [p.scrollWidth > p.clientWidth, p.tabIndex])(one("#answer .panels"))`, "true,0")
}

func TestPointingAtADotShowsItsPuzzle(t *testing.T) {
	b := openPage(t, withRows())
	x, y := b.lastPoint(headlineName, "bfs") // A series' first group has its dots.
	b.do(chromedp.MouseEvent("mouseMoved", x, y))
	says(t, b.text(tip), "bfs, size 100", `40 moves in 1.9 µs: {"jugs":[1,184],"amount":21}`)
}

const tip = `one("#tip").offsetHeight ? one("#tip").innerText : "hidden"`

func folding(b tab) {
	b.text(`all("details").forEach(d => d.open = false)`)
	b.expect("it opens with one figure", `all("figure").filter(f => f.checkVisibility()).map(f => f.id)`, headlineName)
	b.do(chromedp.Click(chromedp.CSS(`nav [href="#method"]`)))
	b.expect("the menu unfolds a section", `all("details[open]").map(d => d.parentElement.id)`, "method")
	b.expect("and stays in reach", `scrollY > 0 && one("nav").getBoundingClientRect().top`, "0")
	b.text(`location.hash = "#` + memoryName + `"`)
	b.do(chromedp.WaitVisible(chromedp.CSS("#" + memoryName)))
	b.expect("a link opens the folds around a figure", `(top => top > 0 && top < 200)(one(location.hash).getBoundingClientRect().top)`, "true")
}

func pointing(b tab) {
	x, y := b.lastPoint(headlineName, "bfs")
	b.do(chromedp.MouseEvent("mouseMoved", x+3, y))
	says(b.T, b.text(tip), "bfs, size 10000", "10000 moves, 90 µs (87.8 µs to 92.3 µs)", "!euclid, size")
	x, y = b.lastPoint(headlineName, "euclid")
	b.do(chromedp.MouseEvent("mouseMoved", x, y))
	says(b.T, b.text(tip), "euclid, size 10000", "billiard, size 10000")
	x, y = b.lastPoint(memoryName, "bfs")
	b.do(chromedp.MouseEvent("mouseMoved", x, y))
	says(b.T, b.text(tip), "bfs, size 10^12", "out of memory: it needs 257 GiB")
	x, y = b.lastPoint(planLengthName, "cycle")
	b.do(chromedp.MouseEvent("mouseMoved", x, y))
	says(b.T, b.text(tip), "1.50× the fewest moves", "33.3× the time of euclid")
	b.do(chromedp.MouseEvent("mouseMoved", 1, 1))
	b.expect("away from the points", tip, "hidden")
}

func legend(b tab) {
	const bright = `all("#moves-vs-runtime [data-series]:not(.dim)").map(g => g.dataset.series)`
	button := chromedp.Click(chromedp.CSS("#moves-vs-runtime .legend [value=billiard]"))
	b.do(button)
	x, y := b.lastPoint(headlineName, "billiard")
	b.do(chromedp.MouseEvent("mouseMoved", x, y))
	b.expect("a line is picked out", bright, "billiard")
	says(b.T, b.text(tip), "billiard", "!euclid, size")
	b.do(button, chromedp.MouseEvent("mouseMoved", 1, 1))
	b.expect("and let go", bright+".length", "6")
}

func sorting(b tab) {
	const byTime = `(all("#cells thead th").find(h => h.textContent == "time").click(), shown().slice(0, 2).map(r => r.cells[5].firstChild.data.trim()))`
	b.expect("times sort as numbers", byTime, "1 ns‡,10 ns")
	b.expect("and in reverse", byTime, "90 µs,10 µs")
	x, y := b.lastPoint(headlineName, "bfs")
	b.do(chromedp.MouseEvent("mouseMoved", x, y))
	says(b.T, b.text(tip), "bfs, size 10000")
}

func filtering(b tab) {
	const trillion = "cycle 10^12,bfs 10^12,euclid 10^12"
	for query, want := range map[string]string{
		"1e12": trillion, "10^12": trillion, "1000000000000": trillion, "1,000,000,000,000": trillion,
		"10,000 BFS": "bfs 10000", "bfs 10 000": "bfs 10000", "bfs 10,100": "bfs 10,bfs 100", "bfs 7": "",
		"bfs, euclid 1000": "bfs 1000,euclid 1000", "out of memory": "bfs 10^12", "not confirmed": "euclid 10^18",
		"bfs counts at size 10\u202f000": "bfs 10000", "the solver bfs, sizes 10 and 100": "bfs 10,bfs 100", "bfs plans": "",
		"bfs vs euclid 1000": "bfs 1000,euclid 1000", "two jugs and a tap, 1e18": "euclid 10^18",
		"out of time": "cycle 10^12", "limit": "cycle 10^12,bfs 10^12", "timeout": "cycle 10^12",
		"time limit": "cycle 10^12", "memory limit": "bfs 10^12", "barred": hostile + " 100", "within 5% 100": "billiard 100",
		// A word that names a column is not taken for a status.
		"time bfs 10000": "bfs 10000", "time 1e12": trillion, "memory 1e12": trillion, "memory bfs boj14867 10": "bfs 10",
		"p95 bfs 10": "bfs 10", "median bytes of bfs 100": "bfs 100", "baseline 1e12": trillion, "ratios and times, bfs 10": "bfs 10",
	} {
		b.filter(query)
		b.expect("the filter "+query, "names()", want)
	}
	b.filter("bfs eulcid")
	b.expect("a hint", `one("#cells output").textContent`, "0 of 26 rows: none has “eulcid”")
	b.filter("bfs 7")
	b.expect("a size", `one("#cells output").textContent`, "0 of 26 rows: none has “7”")
	b.filter("bfs 1e18")
	says(b.T, b.text(`one("#cells output").textContent`), "no row has them all")
	b.filter("1e18")
	b.do(chromedp.Click(chromedp.CSS(`nav [href="#method"]`)), chromedp.Sleep(200*time.Millisecond))
	b.do(chromedp.Navigate("about:blank"), chromedp.NavigateBack(), chromedp.WaitVisible(chromedp.CSS("#cells input")))
	b.expect("on coming back", `one("#cells input").value + ": " + names()`, "1e18: euclid 10^18")
	b.filter("wrong")
	says(b.T, b.text("shown()[0].innerText"), `gave a wrong answer: it says 7, not 6. The puzzle is {"jugs":[3,5],"amount":4}`)
}

func themes(b tab) {
	// The least contrast of a label in a plot with the page, as WCAG defines it.
	const contrast = `const light = colour => colour.match(/\d+/g).slice(0, 3).reduce((sum, v, i) => sum + [.2126, .7152, .0722][i] * ((v / 255 + .055) / 1.055) ** 2.4, .05);
		const page = light(getComputedStyle(document.body).backgroundColor);
		[page, Math.min(...all(".panels text").map(t => light(getComputedStyle(t).fill) / page).map(r => Math.max(r, 1 / r)))]`
	for _, scheme := range []string{"dark", "light"} {
		b.emulate("", scheme)
		if got := evaluate[[2]float64](b, contrast); got[0] < 0.5 != (scheme == "dark") || got[1] < 3 {
			b.Errorf("the %s theme has a lightness of %.2f, and a label with a contrast of %.1f", scheme, got[0], got[1])
		}
	}
}

func phone(b tab) {
	b.do(chromedp.EmulateViewport(390, 800, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.expect("it fits", `document.documentElement.scrollWidth`, "390")
	b.expect("plots fill it", `all(".panels svg").every(s => s.getBoundingClientRect().width > 340)`, "true")
	b.expect("words wrap", `all("#answer .scroll, #solvers .scroll").map(box => box.scrollWidth - box.clientWidth)`, "0,0")
	b.do(chromedp.WaitVisible(chromedp.CSS("#cells .sideways")))
	b.expect("rows keep their names", `(box => (box.scrollLeft = 9999, box.scrollLeft > 0 &&
		box.querySelector("tbody th").getBoundingClientRect().left - box.getBoundingClientRect().left))(one("#cells .scroll"))`, "0")
	says(b.T, b.text(`getComputedStyle(one("#cells tbody th"), "::after").content`), "boj14867 typical 10 count")
	b.do(chromedp.TapXY(b.lastPoint(headlineName, "bfs")))
	says(b.T, b.text(tip), "bfs, size 10000")
	b.expect("the tip fits", `one("#tip").getBoundingClientRect().left >= 0 && document.documentElement.scrollWidth`, "390")
}

func printing(b tab) {
	b.do(chromedp.EmulateViewport(700, 400))
	b.emulate("print", "dark")
	b.expect("tables are whole", `all(".scroll").every(box => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth)`, "true")
	b.expect("on white", `getComputedStyle(document.body).backgroundColor`, "rgb(255, 255, 255)")
}

func noScripts(b tab) {
	const everything = `[all(".panels text").length, shown().length, one("#answer").innerText]`
	with := b.text(everything)
	if _, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.Reload())
	b.text("unfoldAll()")
	b.expect("the same is shown", everything, with)
	b.expect("but for the filter", `one("#cells input").offsetHeight`, "0")
}
