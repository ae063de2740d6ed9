package record

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// The words that start the comment lines.
const (
	headerWord   = "# jugbench "
	workloadWord = "# workload "
	cellWord     = "# cell "
	batchWord    = "# cells "
	solverWord   = "# solver "
	drawWord     = "# puzzles "
	sampleWord   = "# sample "
)

// EndLine closes the record of an adaptive run that took all of its samples.
const EndLine = "# end\n"

// processLine comes before the samples of whole processes.
const processLine = "timing: process\n"

type column struct {
	unit  string
	field func(*Sample) *float64
}

// columns are the units of a sample, in the order written. Those that only some
// samples have do not come last, so that a line which is cut off can be told.
var columns = []column{
	{"ns/op", func(s *Sample) *float64 { return &s.Ns }},
	{"B/op", func(s *Sample) *float64 { return &s.Bytes }},
	{"allocs/op", func(s *Sample) *float64 { return &s.Allocs }},
	{"moves/op", func(s *Sample) *float64 { return &s.Moves }},
	{"states/op", func(s *Sample) *float64 { return &s.States }},
	{"max-ns/op", func(s *Sample) *float64 { return &s.MaxNs }},
	{"max-B/op", func(s *Sample) *float64 { return &s.MaxBytes }},
	{"startup-ns", func(s *Sample) *float64 { return &s.StartupNs }},
	{"peak-rss-B", func(s *Sample) *float64 { return &s.Resident }},
	{"probe-ns", func(s *Sample) *float64 { return &s.Probe }},
}

// Unmeasured returns a sample with no values.
func Unmeasured() (s Sample) {
	for _, c := range columns {
		*c.field(&s) = math.NaN()
	}
	return s
}

// A commented value has a comment line of its own.
type commented interface {
	Header | Workload | CellResult | Batch | Solver | Draw | sampleNote
}

func comment[T commented](word string, v T) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err) // These types hold nothing that JSON cannot.
	}
	return fold(word + string(text))
}

// Lines returns the header as it is recorded. Its facts are on a comment line
// because benchstat does not compare files whose configuration lines differ.
func (h Header) Lines() string {
	// benchstat wants the same value in every sample of an exact unit.
	assumption := ""
	if h.RepeatsPuzzles() {
		assumption = " assume=exact"
	}
	return comment(headerWord, h) + fmt.Sprintf("Unit moves/op better=lower%[1]s\nUnit states/op better=lower%[1]s\n", assumption)
}

// Lines returns the configuration lines that go test would print.
func (m Machine) Lines() string {
	lines := fmt.Sprintf("goos: %s\ngoarch: %s\npkg: github.com/jugbench/jugbench/bench\n", m.OS, m.Arch)
	if m.CPU != "" {
		lines += "cpu: " + m.CPU + "\n"
	}
	return lines
}

// Opening returns the lines with which a run's record starts.
func (r *Run) Opening() string {
	lines := r.Lines() + r.Machine.Lines()
	for _, name := range r.Settings.Solvers {
		lines += SolverLine(name, r.Described[name])
	}
	return lines
}

// SolverLine returns a solver's description as it is recorded.
func SolverLine(name string, d algorithms.Description) string {
	return comment(solverWord, Solver{name, d})
}

// NewWorkload describes a set's puzzles, given their fewest moves as far as they
// are known. Those of only some puzzles say nothing of the set.
func NewWorkload(set workload.Set, puzzles []jug.Puzzle, fewest []int64) Workload {
	w := Workload{Set: set, Puzzles: len(puzzles), Digest: workload.Digest(puzzles)}
	if len(fewest) == len(puzzles) {
		w.Fewest = MeanMoves(fewest)
	}
	return w
}

// MeanMoves returns the mean of some counts, with no plan as 0.
func MeanMoves(counts []int64) (mean float64) {
	for _, moves := range counts {
		mean += float64(max(0, moves))
	}
	return mean / float64(max(1, len(counts)))
}

// Line returns the workload as it is recorded.
func (w Workload) Line() string { return comment(workloadWord, w) }

// Line returns the puzzles as they are recorded.
func (d *Draw) Line() string { return comment(drawWord, *d) }

// Line returns the cell as it is recorded, without its samples.
func (c *CellResult) Line() string { return comment(cellWord, *c) }

// SampleLines returns the cell's samples as benchmark results. As under go test,
// the names end in the processor count unless that is 1. Whole
// processes get a configuration of their own, which benchstat keeps apart.
func (c *CellResult) SampleLines(procs int) string {
	name := c.Name()
	if procs != 1 {
		name += "-" + strconv.Itoa(procs)
	}
	var b strings.Builder
	for _, s := range c.Samples {
		if s.Draw != nil {
			b.WriteString(comment(sampleWord, sampleNote{s.Round, s.Each}))
		}
		fmt.Fprintf(&b, "BenchmarkSolve/%s %d", name, s.Iterations)
		for _, c := range columns {
			if v := *c.field(&s); !math.IsNaN(v) {
				fmt.Fprintf(&b, " %s %s", strconv.FormatFloat(v, 'f', -1, 64), c.unit)
			}
		}
		b.WriteByte('\n')
	}
	if c.Process && b.Len() > 0 {
		return processLine + b.String() + "timing:\n"
	}
	return b.String()
}

// WholePart returns a record's text without the end that a kill left unfinished:
// a part of a line, and the lines that wait for one to follow.
func WholePart(text []byte) []byte {
	for len(text) > 0 {
		start := bytes.LastIndexByte(text[:len(text)-1], '\n') + 1
		last := string(text[start:])
		waits := last == processLine || strings.HasPrefix(last, sampleWord) || strings.HasPrefix(last, foldStart) || strings.HasSuffix(last, foldEnd+"\n")
		if strings.HasSuffix(last, "\n") && !waits {
			break
		}
		text = text[:start]
	}
	return text
}
