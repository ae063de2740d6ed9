package recommend

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// A survey is one solver's checked pass over the log, a chunk at a time. It keeps
// no more of a long log than of a short one.
type survey struct {
	timed, late int
	times       histogram
	worst       timedEntry
	maxBytes    float64
	spent       time.Duration
	// It is over if it is whole, or has a failure, or a puzzle has no answer to check against.
	whole      bool
	failure    *worker.Failure
	failedOn   *Entry
	unanswered error

	// slow has some of the slowCount puzzles that took longer than slowFrom, and
	// that the sample has not been told of. Together they took slowNs.
	slow             []timedEntry
	slowCount        int
	slowFrom, slowNs float64

	next      func() (Entry, error, bool)
	stop      func()
	ahead     []Entry // read, and not yet timed
	chunkSize int
}

const (
	// A chunk is what one worker gets. Chunks grow from smallestChunk to
	// largestChunk, for as long as they take less than quickChunk.
	smallestChunk = 256
	largestChunk  = 8192
	quickChunk    = 200 * time.Millisecond
	// mostSlowKept bounds the list of slow puzzles.
	mostSlowKept = 1024
	// mostRecords is how many of a chunk's puzzles are timed again for seeming the
	// slowest so far. One timing can hold an interruption or a cold cache.
	mostRecords = 48
)

func newSurvey(l *log) *survey {
	s := &survey{times: histogram{}, chunkSize: smallestChunk}
	s.next, s.stop = iter.Pull2(l.entries)
	return s
}

func (s *survey) over() bool { return s.whole || s.failure != nil || s.unanswered != nil }

// readChunk returns the next of a log's entries that have one output.
func (s *survey) readChunk(l *log) ([]Entry, error) {
	for len(s.ahead) < min(s.chunkSize, l.len-s.timed) {
		e, err, ok := s.next()
		if err != nil || !ok {
			return nil, cmp.Or(err, errors.New("the file of puzzles changed while it was measured"))
		}
		s.ahead = append(s.ahead, e)
	}
	if end := slices.IndexFunc(s.ahead, func(e Entry) bool { return e.output != s.ahead[0].output }); end > 0 {
		return s.ahead[:end], nil
	}
	return s.ahead, nil
}

// timeChunk takes the survey one chunk further. The context must have a deadline.
func (s *survey) timeChunk(ctx context.Context, d *measure.Driver, l *log, cell workload.Cell, n Needs) error {
	begun := time.Now()
	chunk, err := s.readChunk(l)
	if err != nil {
		return err
	}
	puzzles := make([]jug.Puzzle, len(chunk))
	for i := range chunk {
		puzzles[i] = chunk[i].Puzzle
	}
	// Half of the time that is left is kept for timing those that are answered.
	half, cancel := context.WithTimeout(ctx, timeLeft(ctx)/2)
	defer cancel()
	answers, err := d.Oracle.Find(half, puzzles)
	if len(answers.Fewest) == 0 {
		if half.Err() == nil {
			s.unanswered = err
		}
		return nil
	}
	cell.Output = cmp.Or(chunk[0].output, cell.Output)
	rows, failure, err := d.Rows(ctx, cell, puzzles[:len(answers.Fewest)], answers, 0)
	s.add(chunk, rows, failure, n)
	s.whole = s.timed == l.len
	s.ahead = slices.Delete(s.ahead, 0, len(rows))
	s.spent += time.Since(begun)
	if time.Since(begun) < quickChunk {
		s.chunkSize = min(largestChunk, 4*s.chunkSize)
	}
	return err
}

// add takes what was found of a chunk.
func (s *survey) add(chunk []Entry, rows []trial.Row, failure *worker.Failure, n Needs) {
	for i, row := range rows {
		ns := row.Ns
		s.maxBytes = max(s.maxBytes, row.Bytes)
		s.timed++
		s.times.add(ns, n.late(ns))
		if n.late(ns) {
			s.late++
		}
		if ns > s.worst.ns {
			s.worst = timedEntry{chunk[i], ns}
		}
		if ns > s.slowFrom {
			s.slowCount++
			s.slowNs += ns
			s.slow = append(s.slow, timedEntry{chunk[i], ns})[:min(s.slowCount, mostSlowKept)]
		}
	}
	s.failure = failure
	if s.failure == nil {
		return
	}
	if i := slices.IndexFunc(chunk, func(e Entry) bool { return e.Puzzle.String() == s.failure.Detail.Puzzle }); i >= 0 {
		s.failedOn = new(chunk[i])
	}
}

// mostSlowTaken is how many of the slow puzzles may stand for them all.
const mostSlowTaken = 8

// takeSlow returns an even choice of the slow puzzles, as many as take about so
// long, and how many there are. It then forgets them.
func (s *survey) takeSlow(length time.Duration) (chosen []jug.Puzzle, count int) {
	if s.slowCount == 0 {
		return nil, 0
	}
	slices.SortFunc(s.slow, func(a, b timedEntry) int { return cmp.Compare(a.ns, b.ns) })
	affordable := int(float64(length) / s.slowNs * float64(s.slowCount))
	runs := min(len(s.slow), mostSlowTaken, affordable)
	for i := range runs { // the middle one of each of so many equal runs
		chosen = append(chosen, s.slow[(2*i+1)*len(s.slow)/(2*runs)].Puzzle)
	}
	count, s.slow, s.slowCount, s.slowNs = s.slowCount, nil, 0, 0
	return chosen, count
}

// A histogram counts times, in bins that are under 1% wide.
type histogram map[uint64]bin

type bin struct {
	count   int
	slowest float64
}

// add never puts a time that is late in a bin with one that is not, so a
// percentile is on the right side of the limit.
func (h histogram) add(ns float64, late bool) {
	// The bits of a positive float grow with it. Of its fraction, 7 are kept.
	const dropped = 52 - 7
	key := 2 * (math.Float64bits(ns) >> dropped)
	if late {
		key++
	}
	h[key] = bin{h[key].count + 1, max(h[key].slowest, ns)}
}

// ranked returns the time that is so many from the quickest, rounded up within its bin.
func (h histogram) ranked(rank int) (ns float64) {
	for _, key := range slices.Sorted(maps.Keys(h)) {
		if rank > 0 {
			rank, ns = rank-h[key].count, h[key].slowest
		}
	}
	return ns
}
