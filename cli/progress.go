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
	// rounds is how many there are, or 0 if that is not known.
	rounds int
	bar    *progressbar.ProgressBar
	// since is when the round sinceRound began.
	since      time.Time
	sinceRound int
}

func newProgress(rounds int) *progress { return &progress{rounds: rounds} }

// barSteps is how many steps of the bar a round has.
const barSteps = 100

func (p *progress) show(now measure.Progress) {
	round, steps, done := fmt.Sprint("round ", now.Round), barSteps, barSteps*now.Done/now.Groups
	if p.rounds > 0 {
		round, steps, done = fmt.Sprintf("%s of %d", round, p.rounds), barSteps*p.rounds, done+barSteps*(now.Round-1)
	}
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		// With no end in sight, the lines grow fewer: rounds 1, 2, 4, 8 and so on.
		if now.Done == 0 && (p.rounds > 0 || now.Round&(now.Round-1) == 0) {
			say("%s%s", round, p.timeLeft(now.Round))
		}
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(24),
			progressbar.OptionThrottle(200*time.Millisecond), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(true))
	}
	p.bar.Describe(round)
	_ = p.bar.Set(done)
}

// timeLeft is called as a round begins. It goes by the mean of the rounds so far,
// but for the first, which is far the longest.
func (p *progress) timeLeft(round int) string {
	if p.sinceRound < 2 {
		p.since, p.sinceRound = time.Now(), round
	}
	if p.rounds == 0 || round == p.sinceRound {
		return ""
	}
	left := time.Since(p.since) / time.Duration(round-p.sinceRound) * time.Duration(p.rounds-round+1)
	return fmt.Sprintf(", about %v left", max(time.Second, left.Round(time.Second)))
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
