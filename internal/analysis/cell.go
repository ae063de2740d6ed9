package analysis

import (
	"math"

	"github.com/jugbench/jugbench/internal/record"
)

// CellStats are the figures of a recorded cell. Those other than times are the
// medians of its samples, and NaN if they were not measured.
type CellStats struct {
	*record.CellResult
	Timing                                                  Timing
	Time                                                    Estimate
	Bytes, Allocs, Moves, States, MaxNs, MaxBytes, Resident float64
	// Excess is Moves over the fewest moves.
	Excess float64
	// Check is the recorded one, or a stronger where the run confirms the answers.
	Check record.Check

	// Ratio is its time over that of the solver Baseline.
	Ratio    Ratio
	Baseline string
	// Standing and Chosen are from its comparison's ranking.
	Standing Standing
	Chosen   bool
	// Fastest is set if it is the first by its standing, or tied with the first.
	Fastest bool

	// Shortest is set if its solver promised shortest plans for these puzzles.
	// One that made no promise is judged by its plans throughout the run.
	Shortest bool
	// Delegates is set if other solvers do its solver's work.
	Delegates bool
	// Trusted is set if its solver is wrong nowhere in the run.
	Trusted bool
}

// NewCellStats returns the figures that a cell's own samples give.
func NewCellStats(recorded *record.CellResult) *CellStats {
	c := &CellStats{CellResult: recorded, Timing: TimingOf(recorded), Check: recorded.Check, Excess: math.NaN(), Ratio: NoRatio}
	median := func(of func(record.Sample) float64) float64 { return Median(c.Values(of)).Value }
	c.Time = c.Timing.Time()
	c.Bytes = median(func(s record.Sample) float64 { return s.Bytes })
	c.Allocs = median(func(s record.Sample) float64 { return s.Allocs })
	c.Moves = median(func(s record.Sample) float64 { return s.Moves })
	c.States = median(func(s record.Sample) float64 { return s.States })
	worst := c.Values(func(s record.Sample) float64 { return s.MaxNs })
	c.MaxNs = Median(worst).Value
	if len(worst) < len(c.Samples) { // It may have met a quicker machine, and no mean is above its largest term.
		c.MaxNs = max(c.MaxNs, c.Time.Value)
	}
	c.MaxBytes = median(func(s record.Sample) float64 { return s.MaxBytes })
	c.Resident = median(func(s record.Sample) float64 { return s.Resident })
	return c
}

// Values returns one figure of each sample that has it.
func (c *CellStats) Values(of func(record.Sample) float64) (values []float64) {
	for _, s := range c.Samples {
		if v := of(s); !math.IsNaN(v) {
			values = append(values, v)
		}
	}
	return values
}

// OK reports whether the cell has a time.
func (c *CellStats) OK() bool { return c.Status == record.OK }

// Memory returns the bytes allocated for a puzzle or, for a whole process, its
// peak resident bytes.
func (c *CellStats) Memory() float64 {
	if c.Process {
		return c.Resident
	}
	return c.Bytes
}

// Over returns a cell's time over that of another in its comparison.
func (c *CellStats) Over(other *CellStats) Ratio {
	if c == other && c.OK() {
		return Ratio{1, 1, 1}
	}
	return Compare(c.Timing, other.Timing)
}
