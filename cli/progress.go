package cli

import (
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A progress is a bar on a terminal, and elsewhere a line for each round. What
// cannot be drawn is of no consequence, so its errors are dropped.
type progress struct {
	bar  *progressbar.ProgressBar
	step string
}

func (p *progress) show(done, total int, step string) {
	if p.step == "" && term.IsTerminal(int(os.Stderr.Fd())) {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(24),
			progressbar.OptionThrottle(200*time.Millisecond), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(true))
	}
	if p.bar != nil {
		p.bar.Describe(step)
		_ = p.bar.Set(done)
	} else if step != p.step && strings.HasPrefix(step, "round") {
		say("%s", step)
	}
	p.step = step
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
