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
		return Pace{24, 2 * time.Millisecond}
	case workload.Full:
		return Pace{12, 3 * time.Millisecond}
	}
	return Pace{12, time.Millisecond}
}

// Unless the user gives the rounds, a slow cell sits some of them out.
const (
	// cellTime is what a cell's samples may take in all. Their number is halved
	// until they fit, down to the least that an interval needs.
	cellTime = 800 * time.Millisecond
	// A contender is within contention times the fastest of its task. It gets as
	// many samples as that one, and at least contenderRounds.
	contention      = 4
	contenderRounds = 6
	// Any other stops once it has taken longestInAll, even with no interval.
	longestInAll = 4 * time.Second
)

// A schedule is a run's policy. It goes by each cell's first sample alone, so a
// run that is resumed keeps it.
type schedule struct {
	record.Settings
	run    *record.Run
	groups []measure.Group
	round  int
}

// due returns the next round in which a cell lacks a sample.
func (s *schedule) due() (groups []measure.Group) {
	for len(groups) == 0 && s.round < s.Rounds {
		s.round++
		for _, g := range s.groups {
			if due := s.dueOf(g); due != nil {
				groups = append(groups, due)
			}
		}
	}
	return groups
}

// dueOf spreads each cell's samples evenly over the run, so that all meet the
// same changes of the machine. Cells with as many samples have the same rounds.
func (s *schedule) dueOf(g measure.Group) (due measure.Group) {
	var fastest *record.Sample
	for _, cell := range g {
		if c := s.run.Cells[cell]; c != nil && c.Status == record.OK && (fastest == nil || c.Samples[0].Ns < fastest.Ns) {
			fastest = &c.Samples[0]
		}
	}
	for _, cell := range g {
		c := s.run.Cells[cell]
		if c == nil || c.Status == record.OK && len(c.Samples)*s.Rounds < s.samples(&c.Samples[0], fastest)*s.round {
			due = append(due, cell)
		}
	}
	return due
}

// samples returns how many a cell gets, from its first and that of its task's fastest.
func (s *schedule) samples(first, fastest *record.Sample) int {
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

func (s *schedule) affordable(sample *record.Sample, least int) int {
	// A sample that is long only because the user asked for that is not slow.
	allowed := max(cellTime.Seconds(), 2*s.SampleTime.Seconds()*float64(s.Rounds))
	n := s.Rounds
	for n/2 >= least && float64(n)*sample.Length().Seconds() > allowed {
		n /= 2
	}
	return n
}
