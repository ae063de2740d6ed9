package record

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
)

// A Program is an outside solution.
type Program struct {
	Name    string   `json:"name"`
	Command []string `json:"command,omitempty"`
	// Digests has one for each file that the command named when the run began.
	Digests map[string]string `json:"digests,omitempty"`
}

// LongestTime is the longest time that a setting may have. Several such times can be added without overflow.
const LongestTime time.Duration = math.MaxInt64 / 8

// Settings say what a run measures and how.
type Settings struct {
	workload.Selection
	Solvers     []string      `json:"solvers"`
	Seed        uint64        `json:"seed"`
	Rounds      int           `json:"rounds,omitempty"`
	SampleTime  time.Duration `json:"sample_time_ns,omitempty"`
	TimeLimit   time.Duration `json:"time_limit_ns"`
	MemoryLimit int64         `json:"memory_limit_bytes"`
	// Adaptive is set if a cell may get more or fewer rounds than Rounds.
	Adaptive bool `json:"adaptive,omitempty"`
	// Baseline, if set, names the solver that times are divided by.
	Baseline string `json:"baseline,omitempty"`
	// Cases is set if the puzzles are the user's own. Given then lists their
	// sets. In a record that lacks Given, every puzzle was timed, and each is listed
	// under the next power of ten.
	Cases bool    `json:"cases,omitempty"`
	Given []Given `json:"given,omitempty"`
	// Programs are run in Dir, on puzzles in Format.
	Programs []Program    `json:"programs,omitempty"`
	Format   judge.Format `json:"program_format,omitempty"`
	Batch    bool         `json:"batch,omitempty"`
	Dir      string       `json:"dir,omitempty"`
}

// A Given is a set of a user's puzzles, of which Timed are measured.
type Given struct {
	workload.Set
	Timed int `json:"timed"`
	Total int `json:"total"`
}

// GivenOf lists samples as a run's settings do.
func GivenOf(samples []workload.PuzzleSet) []Given {
	return lists.Map(samples, func(s workload.PuzzleSet) Given { return Given{s.Set, len(s.Puzzles), s.Total} })
}

// FromGoTest reports whether the settings are those of go test, which has no rounds.
func (s *Settings) FromGoTest() bool {
	return s.Rounds <= 0 || s.SampleTime <= 0 || s.TimeLimit <= 0 || s.MemoryLimit <= 0
}

// Total returns how many puzzles a set of the user's has, timed or not, or 0.
func (s *Settings) Total(set workload.Set) int {
	for _, g := range s.Given {
		if g.Set == set {
			return g.Total
		}
	}
	return 0
}

// Sampling says how many of a user's puzzles are timed, or "" if all are.
func (s *Settings) Sampling() string {
	timed, total, most := 0, 0, 0
	for _, g := range s.Given {
		timed += g.Timed
		total += g.Total
		most = max(most, g.Timed)
	}
	if timed == total {
		return ""
	}
	return fmt.Sprintf("a random sample of %d of the %d puzzles is timed, at most %d of each set", timed, total, most)
}

// Names returns the names of the solvers, and then the names of the programs.
func (s *Settings) Names() []string { return slices.Concat(s.Solvers, s.programNames()) }

func (s *Settings) programNames() []string {
	return lists.Map(s.Programs, func(p Program) string { return p.Name })
}

// ProgramsFor names the programs that get a task. A program gives only the output that
// its format asks for, and gets a size past the judge's only if the user names that size.
func (s *Settings) ProgramsFor(task workload.Task) []string {
	if task.Output != workload.OutputOf(s.Format) {
		return nil
	}
	if family := workload.Judged(s.Format); !s.Cases {
		if family == nil || task.Kind != family.Kind || len(s.Sizes) == 0 && task.Size > family.UsualSize() {
			return nil
		}
	}
	return s.programNames()
}
