package report

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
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

func TestPageInABrowser(t *testing.T) {
	ctx, dir := browser(t), t.TempDir()
	if err := Write(dir, madeUp()); err != nil {
		t.Fatal(err)
	}
	const (
		cells   = `[...document.querySelectorAll("section")].find(s => s.querySelector("h2").textContent == "All cells")`
		visible = `[...` + cells + `.querySelectorAll("tbody tr")].filter(r => r.offsetHeight)`
		sort    = cells + `.querySelectorAll("th button")[1].click();`
	)
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(360, 740), chromedp.Navigate("file://"+filepath.Join(dir, "report.html"))); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ what, script, want string }{
		{"names stay text", `document.title + document.images.length`, "Water-jug solvers compared0"},
		{"nothing is fetched", `"" + performance.getEntriesByType("resource").length`, "0"},
		{"it fits a phone", `"" + document.documentElement.scrollWidth`, "360"},
		{"plots are drawn", `"" + (document.querySelector("#moves-vs-runtime .panels svg").getBoundingClientRect().width > 300)`, "true"},
		{"times sort as numbers", sort + visible + `[0].cells[1].textContent`, "10 ns"},
		{"and in reverse", sort + visible + `[0].cells[1].textContent`, "10 µs"},
		{"rows are filtered", `{ const f = ` + cells + `.querySelector("input"); f.value = "BFS mat"; f.dispatchEvent(new Event("input")) }` +
			visible + `.map(r => r.cells[0].textContent).join()`, "bfs,bfs,bfs"},
	} {
		if got, err := chromedp.Run(ctx, chromedp.Evaluate[string](c.script)); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.what, got, err, c.want)
		}
	}
}
