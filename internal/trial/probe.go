package trial

import (
	"slices"
	"time"
)

// A probe times a fixed loop between the slices of a sample. The loop keeps
// the processor's arithmetic busy, so it slows as a solver does when a
// neighbour shares the core. Changing it makes stored probes incomparable.
type probe struct {
	times []float64
	sum   uint64 // keeps the loop alive
}

func (p *probe) take() {
	start := time.Now()
	a, b, c, d, e, f := p.sum, uint64(2), uint64(3), uint64(4), uint64(5), uint64(6)
	for i := range uint64(20_000) {
		a, b, c, d, e, f = a+(b^i), b+(c^3), c+(d^i), d+(e^7), e+(f^9), f+11
	}
	p.sum = a + b + c + d + e + f
	p.times = append(p.times, float64(time.Since(start)))
}

// mean leaves out the slowest time, which may include an interruption.
func (p *probe) mean() (ns float64) {
	slices.Sort(p.times)
	kept := p.times[:max(1, len(p.times)-1)]
	for _, t := range kept {
		ns += t
	}
	return ns / float64(len(kept))
}
