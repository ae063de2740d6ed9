package stress

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// reachable is the size up to which trying every smaller input may end in time.
const reachable = 200

func (s *search) isSmallest() bool {
	next := s.peek(1)
	return len(s.worst.inputs) == 1 && len(next) > 0 && next[0] == s.worst.inputs[0]
}

// shrink replaces the failure with a smaller one for as long as it can.
func (s *search) shrink() {
	if s.isSmallest() {
		return
	}
	s.options.Note("found a failure, and looking for a smaller one")

	// Waiting out the limit for every candidate would take too long, so candidates
	// get a shorter limit, and only the last is tried again under the user's.
	first, limit := s.worst, s.program.TimeLimit
	if first.outcome.Status == record.Timeout {
		s.program.TimeLimit = min(limit, 200*time.Millisecond+4*s.slowest)
	}
	s.dropInputs()
	s.shrinkInputs()
	s.catchUp()
	hurried := s.program.TimeLimit < limit
	s.program.TimeLimit = limit
	if !hurried || s.worst == first || s.worst.outcome.Status != record.Timeout {
		return
	}
	if again := s.try(s.worst.inputs); again != s.worst { // The smaller input passes under the whole limit.
		s.worst = first
	}
}

// whyTogether tries each half of the failing puzzles, and says why they fail only
// together. A half that fails by itself is the new worst, and is halved in turn.
func (s *search) whyTogether() Cause {
	const nearly = 0.75 // of the limit, since times vary
	for len(s.worst.inputs) > 1 {
		whole, sum := s.worst, time.Duration(0)
		for _, half := range halves(whole.inputs) {
			if s.worst == whole {
				sum += s.try(half).outcome.Time
			}
		}
		switch status := whole.outcome.Status; {
		case s.err != nil:
			return ""
		case s.worst != whole:
			continue
		case status == record.Memory:
			return MemoryAddsUp
		case status == record.Timeout && sum.Seconds() > nearly*s.program.TimeLimit.Seconds():
			return TimesAddUp
		}
		return StateIsLeftOver
	}
	return ""
}

// dropInputs takes inputs out of a batch for as long as it still fails: first
// half of them at a time, then a quarter, and so on.
func (s *search) dropInputs() {
	for step := (len(s.worst.inputs) + 1) / 2; step > 0; step /= 2 {
		for end := len(s.worst.inputs); end > 0 && s.going(); end -= step {
			if rest := slices.Delete(slices.Clone(s.worst.inputs), max(0, end-step), end); len(rest) > 0 {
				s.fails(rest)
			}
		}
	}
}

func (s *search) shrinkInputs() {
	for progress := !s.isSmallest(); progress; {
		progress = false
		for i := range s.worst.inputs {
			batch := slices.Clone(s.worst.inputs)
			for _, batch[i] = range smaller(s.family, s.random, batch[i]) {
				if s.going() && s.fails(batch) {
					progress = true
					break
				}
			}
		}
	}
}

// catchUp goes on with the inputs in order, up to the one that fails.
// If the failing input is too large to be reached, catchUp gives up early.
func (s *search) catchUp() {
	if len(s.worst.inputs) > 1 {
		return
	}
	if soon := time.Now().Add(2 * time.Second); s.worst.inputs[0][0] > reachable && soon.Before(s.deadline) {
		s.deadline = soon
	}
	for step := min(s.program.PerProcess(), smallBatch); s.going(); {
		before, next := s.worst, s.peek(step)
		earlier, _ := slices.BinarySearchFunc(next, before.inputs[0], input.Compare)
		if earlier == 0 {
			return
		}
		s.tryNext(earlier)
		if len(s.worst.inputs) > 1 { // One of the batch may fail alone.
			s.worst, step = before, 1
		}
	}
}

// smaller returns smaller inputs that may fail as the given one does, those with
// the largest step first. It tries smaller sizes, with the other numbers scaled,
// shifted, kept or drawn anew. Then it lowers each other number by itself.
func smaller(f *workload.Family, r *rand.Rand, in input) (found []input) {
	for cut := in[0] / 2; cut > 0; cut /= 2 {
		size, scaled, shifted := in[0]-cut, in, in
		for i, v := range in {
			scaled[i] = (v*size + in[0]/2) / in[0]
			if v > 0 {
				scaled[i] = max(1, scaled[i])
			}
			if v > cut {
				shifted[i] -= cut
			}
		}
		found = append(found, scaled, shifted, input{size, in[1], in[2], in[3]})
		for range 6 {
			found = append(found, f.InputOfSize(r, size))
		}
	}
	for i := 1; i < len(in); i++ {
		for cut := in[i]; cut > 0; cut /= 2 {
			less := in
			less[i] -= cut
			less[2] = min(less[2], f.Problem.Most(less)[2])
			found = append(found, less)
		}
	}
	return slices.DeleteFunc(found, func(c input) bool { return c.Compare(in) >= 0 || !f.Problem.Allows(c) })
}
