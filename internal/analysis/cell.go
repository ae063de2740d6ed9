package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/internal/record"
)

// CellStats are the figures of a recorded cell. They are NaN if they were not
// measured.
type CellStats struct {
	*record.CellResult
	Timing Timing
	Time   Estimate
	// Moves and States are means for one puzzle. The others are medians of the
	// samples, since the runtime itself may allocate during one. In an [Analysis],
	// Moves is for all rounds of the cell's set, even if the cell had only some.
	Moves, States, Bytes, Allocs, Resident, StartupNs float64
	// Puzzles is how many it was timed on, over all rounds. It is 0 if that is not known.
	Puzzles int
	// These are over its rows. A record of version 1 has none, but knows its worst.
	MedianNs, P95Ns, MaxNs, MaxBytes float64
	// Worst is the slowest puzzle as JSON, or "".
	Worst string
	// Excess is Moves over the fewest moves of the same puzzles.
	Excess float64
	// Lengths compares each of its plans with a shortest one.
	Lengths Lengths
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
	// One that made no promise is judged by its plans in all the cells that are analysed.
	Shortest bool
	// Delegates is set if other solvers do its solver's work.
	Delegates bool
	// Trusted is set if its solver has no status that bars it, anywhere in the run.
	Trusted bool

	rowNs  []float64 // ascending
	fewest float64   // the mean of its puzzles' fewest moves, or 0 if its samples do not say
}

// NewCellStats returns the figures that a cell's own samples give.
func NewCellStats(recorded *record.CellResult) *CellStats {
	c := &CellStats{CellResult: recorded, Timing: TimingOf(recorded), Check: recorded.Check, Worst: recorded.Worst, Excess: math.NaN(), Ratio: NoRatio}
	median := func(of func(record.Sample) float64) float64 { return Median(c.Values(of)) }
	c.Time = c.Timing.Time()
	c.Bytes = median(func(s record.Sample) float64 { return s.Bytes })
	c.Allocs = median(func(s record.Sample) float64 { return s.Allocs })
	c.Moves = median(func(s record.Sample) float64 { return s.Moves })
	c.States = median(func(s record.Sample) float64 { return s.States })
	c.MaxBytes = median(func(s record.Sample) float64 { return s.MaxBytes })
	c.Resident = median(func(s record.Sample) float64 { return s.Resident })
	c.StartupNs = median(func(s record.Sample) float64 { return s.StartupNs })
	worst := c.Values(func(s record.Sample) float64 { return s.MaxNs })
	c.MaxNs = Median(worst)
	if len(worst) < len(c.Samples) { // The slowest puzzle may have been timed at a quicker moment, yet no mean is above its largest term.
		c.MaxNs = max(c.MaxNs, c.Time.Value)
	}
	if len(c.Samples) > 0 && c.Samples[0].Draw != nil {
		c.addRows()
	}
	c.Lengths = lengthsOf(recorded)
	c.MedianNs, c.P95Ns = Median(c.rowNs), c.Percentile(0.95)
	return c
}

// addRows takes the figures that depend on the puzzles, which differ from round to round.
func (c *CellStats) addRows() {
	mean := func(of func(record.Sample) float64) float64 { return stat.Mean(c.Values(of), nil) }
	c.Moves = mean(func(s record.Sample) float64 { return s.Moves })
	c.States = mean(func(s record.Sample) float64 { return s.States })
	c.fewest = mean(func(s record.Sample) float64 { return record.MeanMoves(s.Draw.Fewest) })
	for _, s := range c.Samples {
		c.Puzzles += len(s.Draw.Puzzles)
		c.MaxBytes = max(c.MaxBytes, s.MaxBytes)
	}
	var slowest record.Row
	for row := range c.Rows() {
		c.rowNs = append(c.rowNs, row.Ns)
		if row.Ns > slowest.Ns {
			slowest = row
		}
	}
	slices.Sort(c.rowNs)
	if slowest.Puzzle != nil {
		c.MaxNs, c.Worst = slowest.Ns, slowest.Puzzle.String()
	}
}

// Percentile returns the least time within which a share of the cell's rows were
// solved, such as 0.95 of them. It is NaN if there are no rows.
func (c *CellStats) Percentile(share float64) float64 {
	if len(c.rowNs) == 0 {
		return math.NaN()
	}
	return c.rowNs[NearestRank(share, len(c.rowNs))-1]
}

// NearestRank returns the place, from 1, of a percentile among n sorted values.
func NearestRank(share float64, n int) int {
	const rounding = 1e-6 // 99.9% of 1000 is 999, whatever a float64 makes of it
	return max(1, int(math.Ceil(share*float64(n)-rounding)))
}

// Values returns one figure of each sample that has it.
func (c *CellStats) Values(of func(record.Sample) float64) []float64 {
	var values []float64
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
