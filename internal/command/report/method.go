package report

import (
	"fmt"
	"math"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
)

// rounds says how many rounds the cells really have, whatever the run set out to take.
func (s *subject) rounds() string {
	fewest, most := math.MaxInt, 0
	for _, c := range lists.Where(s.Cells, (*analysis.CellStats).OK) {
		fewest, most = min(fewest, len(c.Samples)), max(most, len(c.Samples))
	}
	switch {
	case most == 0:
		return "No cell has a time."
	case fewest == most:
		return fmt.Sprintf("Each time is a mean over %s of measuring, with every answer checked.", units.Count(most, "round"))
	}
	return fmt.Sprintf("Each time is a mean over %d to %d rounds of measuring, with every answer checked.", fewest, most)
}

func (s *subject) method() []string {
	timing := "The times are from go test -bench, which runs the cells one after another in one process."
	if !s.Settings.FromGoTest() {
		timing = "In each round every solver of a task had a process of its own, and took its turn in a seeded order."
	}
	sampling := s.Settings.Sampling()
	text := []string{
		sentences(timing, s.rounds(), s.explainPuzzles(), onlyIf(s.Unfinished, "The run is unfinished."), onlyIf(sampling != "", "To keep the run short, "+sampling+"."),
			"A quick call is repeated so that it can be timed, which warms the processor's caches. A single cold call is slower."),
		"No time is reported without a checked answer. Each plan is replayed move by move, and each number of moves is compared with that of an " +
			"independent solver. Where no such solver reaches the size, the time is marked " + unconfirmedMark + ", and the numbers are held only to " +
			"what must be true of them, such as not changing when the jugs are reordered.",
		sentences("A time is the arithmetic mean of a cell's samples, so a rare slow puzzle counts in full. A ratio is the quotient of two times.",
			"The interval of a ratio comes from how the samples vary from round to round, and joins the samples of two solvers by their round.",
			fmt.Sprintf("Two solvers are called “%s” if all of that interval is so close to 1.", tied),
			fmt.Sprintf("Otherwise one is faster if the interval excludes 1, and the comparison is “%s” if it does not.", tooNoisy),
			explainFewRounds(s.Cells), "Whole processes are compared only with each other.", s.explainIntervals()),
	}
	if s.Version > 0 {
		text = append(text, sentences(
			fmt.Sprintf("Started %s, with %s.", s.Started.Format("2006-01-02 15:04 MST"), s.Go),
			onlyIf(s.Commit != "" && s.Commit != "unknown", "The suite was at "+s.Commit+"."),
			onlyIf(s.Build.Digest != "", fmt.Sprintf("The executable was %v, and had the digest %s.", s.Build, s.Build.Digest)),
			fmt.Sprintf("The seed was %d, and each puzzle had %v and %s.", s.Settings.Seed, s.Settings.TimeLimit, units.Bytes(float64(s.Settings.MemoryLimit)))))
	}
	return text
}
