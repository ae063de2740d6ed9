package run

import (
	"math"
	"time"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A Pace is how many rounds a suite has, and how long a sample is. More rounds
// narrow an interval far more than longer samples do.
type Pace struct {
	Rounds int
	Sample time.Duration
}

// PaceOf returns the pace that keeps a suite within its promised time.
func PaceOf(s workload.Suite) Pace {
	switch s {
	case workload.Standard:
		return Pace{24, 250 * time.Microsecond}
	case workload.Full:
		return Pace{12, 2 * time.Millisecond}
	}
	return Pace{12, time.Millisecond}
}

// Unless the user gives the rounds, a slow cell sits some of them out.
const (
	// cellTime is what a cell's samples may take in all. Their number is halved
	// until they fit, down to the least that an interval needs.
	cellTime = 400 * time.Millisecond
	// A contender is within contention times the fastest of its task. It gets as
	// many samples as that one, and at least contenderRounds.
	contention      = 4
	contenderRounds = 6
	// Any other stops once it has taken longestInAll, even with no interval.
	longestInAll = 4 * time.Second
)

// A schedule says which cells each round has. It goes by each cell's first sample alone, so a
// run that is resumed keeps it.
type schedule struct {
	record.Settings
	run *record.Run
}

// due returns the cells of a group that lack a sample of a round. It spreads each cell's
// samples evenly over the run, so that all meet the same changes of the machine. Cells
// with as many samples have the same rounds.
func (s schedule) due(round int, g measure.Group) (due measure.Group) {
	var fastest *record.Sample
	for _, cell := range g {
		if c := s.run.Cells[cell]; c != nil && c.Status == record.OK && (fastest == nil || c.Samples[0].Ns < fastest.Ns) {
			fastest = &c.Samples[0]
		}
	}
	for _, cell := range g {
		switch c := s.run.Cells[cell]; {
		case c == nil:
			due = append(due, cell)
		case c.Status == record.OK && c.Sample(round) == nil:
			if n := s.samples(&c.Samples[0], fastest); (round-1)*n%s.Rounds < n { // The condition holds in n of the rounds, at even steps.
				due = append(due, cell)
			}
		}
	}
	return due
}

// samples returns how many a cell gets, from its first and that of its task's fastest.
func (s schedule) samples(first, fastest *record.Sample) int {
	if !s.Adaptive {
		return s.Rounds
	}
	if first.Ns < contention*fastest.Ns {
		return s.affordable(fastest, contenderRounds)
	}
	n := s.affordable(first, analysis.LeastRounds)
	if n == analysis.LeastRounds {
		n = min(n, int(math.Ceil(float64(longestInAll)/float64(first.Length()))))
	}
	return n
}

func (s schedule) affordable(sample *record.Sample, least int) int {
	// A pass over the puzzles that fits in the length which the user asked for is not slow.
	allowed := max(cellTime.Seconds(), 2*s.SampleTime.Seconds()*float64(s.Rounds))
	n := s.Rounds
	for n/2 >= least && float64(n)*sample.Length().Seconds() > allowed {
		n /= 2
	}
	return n
}
