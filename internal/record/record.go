// Package record reads and writes bench.txt, from which everything else about
// a run is made. It is in the Go benchmark format, with what that format cannot
// say on comment lines of the form "# word {JSON}". docs/record.md describes it.
package record

import (
	"runtime"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/sys/host"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// Version is the format that this release writes, and the newest that it reads.
// New units, fields and comment words do not raise it: a reader does without
// those that a record lacks.
const Version = 2

// roundsVersion is the first with new puzzles in each round, and with rows.
const roundsVersion = 2

// FileName is the record's name in a run's folder.
const FileName = "bench.txt"

// A Status is how a cell ended.
type Status string

// The statuses.
const (
	OK          Status = "ok"
	Wrong       Status = "wrong"
	Timeout     Status = "timeout"
	Memory      Status = "memory"
	Unsupported Status = "unsupported"
	Crashed     Status = "crashed"
	// Cached means that the solver keeps its past answers, so that to repeat a call
	// does not time its work.
	Cached Status = "cached"
	// Unchecked means that no answer could be found to check against, so the
	// solver was not run.
	Unchecked Status = "unchecked"
)

// Statuses lists the statuses.
var Statuses = []Status{OK, Wrong, Crashed, Cached, Timeout, Memory, Unchecked, Unsupported}

// Bars reports whether one cell with the status rules its solver out everywhere.
func (s Status) Bars() bool { return s == Wrong || s == Crashed || s == Cached }

// AtLimit reports whether the status is a limit reached.
func (s Status) AtLimit() bool { return s == Timeout || s == Memory }

// A Check is how a cell's answers were checked.
type Check string

// The checks, strongest first.
const (
	// Replayed means that plans were replayed, and all else was Matched.
	Replayed Check = "replayed"
	// Matched means that an independent solver gave the same answers.
	Matched Check = "matched"
	// Properties means that the answers have the properties that they must.
	Properties Check = "properties"
)

// Weaker returns the weaker of two checks.
func (c Check) Weaker(d Check) Check {
	if c == Replayed || d == Properties {
		return d
	}
	return c
}

// A Promise is what a solver said of its plans for all of a cell's puzzles.
type Promise string

// The promises. A program makes none.
const (
	Shortest Promise = "shortest"
	Valid    Promise = "valid"
)

// PromiseOf returns the least that a solver promises for puzzles that it handles.
func PromiseOf(s algorithms.Solver, puzzles []jug.Puzzle) Promise {
	if slices.ContainsFunc(puzzles, func(p jug.Puzzle) bool { return s.Supports(p) != algorithms.Shortest }) {
		return Valid
	}
	return Shortest
}

// A Header opens a record.
type Header struct {
	Version int       `json:"format"`
	Started time.Time `json:"started"`
	Go      string    `json:"go"`
	// Commit is the commit or else the version of this module, or "unknown".
	Commit string `json:"commit"`
	Build  Build  `json:"build,omitzero"`
	// Processor serves where there is no "cpu:" line, which go test leaves out on arm64.
	Processor string   `json:"processor,omitempty"`
	Procs     int      `json:"procs,omitempty"`
	Settings  Settings `json:"settings"`
}

// FixedPuzzles reports whether every sample of a set is of the same puzzles, as in
// version 1 and under go test. An interval then holds only for those puzzles.
func (h *Header) FixedPuzzles() bool { return h.Version < roundsVersion || h.Settings.FromGoTest() }

// RepeatsPuzzles reports whether every sample of a cell has the same puzzles: fixed ones, or a user's.
func (h *Header) RepeatsPuzzles() bool { return h.FixedPuzzles() || h.Settings.Cases }

// NewHeader returns the header of a run that starts now.
func NewHeader(s Settings) Header {
	s.Selection = s.Recorded()
	return Header{
		Version:   Version,
		Started:   time.Now().UTC().Truncate(time.Second),
		Go:        runtime.Version(),
		Commit:    thisCommit(),
		Build:     ThisBuild(),
		Processor: host.CPU(),
		Procs:     runtime.GOMAXPROCS(0),
		Settings:  s,
	}
}

// A Solver is what a solver of the run said of itself.
type Solver struct {
	Name string `json:"name"`
	algorithms.Description
}

// A Workload lists a set. If the set has new puzzles in each round, Puzzles is
// their number in one round, and the rest is in each [Draw].
type Workload struct {
	workload.Set
	Puzzles int    `json:"puzzles"`
	Digest  string `json:"digest,omitempty"`
	// Fewest is the mean of the fewest moves, with no plan as 0.
	Fewest float64 `json:"fewest,omitempty"`
}

// A Sample is one measurement of a cell. Unless named otherwise, its values
// are means per puzzle. Those that were not measured are NaN.
type Sample struct {
	// Round counts from 1. Samples of one task and round were taken together.
	// Where the puzzles are fixed it is not stored, and is the order of a cell's lines.
	Round                            int
	Iterations                       int
	Ns, Bytes, Allocs, Moves, States float64
	MaxNs, MaxBytes                  float64 // of the worst puzzle
	Resident                         float64 // the peak of the process, in bytes
	Probe                            float64 // the nanoseconds that a fixed loop took meanwhile
	StartupNs                        float64 // a program's time for a trivial input
	// Draw has its puzzles, and Each its rows. They are empty where the puzzles are fixed.
	Draw *Draw
	Each Columns
}

// Length returns how long the sample's calls took. In a sample with rows, one
// call is counted for each puzzle.
func (s *Sample) Length() time.Duration { return time.Duration(s.Ns * float64(s.Iterations)) }

// A CellResult is what is recorded of one solver on one task.
type CellResult struct {
	workload.Cell
	// Process is set if whole processes were timed, not calls.
	Process bool    `json:"process,omitempty"`
	Status  Status  `json:"status"`
	Detail  Detail  `json:"detail,omitzero"`
	Check   Check   `json:"check,omitempty"`
	Promise Promise `json:"promise,omitempty"`
	Answers string  `json:"answers,omitempty"`
	// Varies is set if the solver was seen to give other moves, or to visit another
	// number of states, when it was called again on one puzzle.
	Varies bool `json:"varies,omitempty"`
	// Worst is the slowest puzzle, as JSON, in a record of version 1.
	Worst string `json:"worst,omitempty"`
	// Samples is empty unless Status is OK.
	Samples []Sample `json:"-"`
}
