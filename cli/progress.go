package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/jugbench/jugbench/internal/measure"
)

// A progress is a bar on a terminal, and elsewhere a line for each round. What
// cannot be drawn is of no consequence, so its errors are dropped.
type progress struct {
	// rounds is how many there are, or at most.
	rounds int
	atMost bool
	bar    *progressbar.ProgressBar
}

// barSteps is how many steps of the bar a round has.
const barSteps = 100

func (p *progress) show(now measure.Progress) {
	round := fmt.Sprintf("round %d of %d", now.Round, p.rounds)
	if p.atMost {
		round = fmt.Sprintf("round %d of at most %d", now.Round, p.rounds)
	}
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		if now.Done == 0 {
			say("%s", round)
		}
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(barSteps*p.rounds, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(24),
			progressbar.OptionThrottle(200*time.Millisecond), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(true))
	}
	p.bar.Describe(round)
	_ = p.bar.Set(barSteps*(now.Round-1) + barSteps*now.Done/now.Groups)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
