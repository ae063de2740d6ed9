package run

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// casesFile has the user's puzzles that a run times, set by set.
const casesFile = "cases.jsonl"

func writeCases(dir string, samples []workload.PuzzleSet) error {
	var b strings.Builder
	for _, s := range samples {
		end := "}\n"
		if s.Group != "" {
			name, _ := json.Marshal(s.Group) // Every string can be written.
			end = `,"group":` + string(name) + end
		}
		for _, p := range s.Puzzles {
			b.WriteString(strings.TrimSuffix(p.String(), "}") + end)
		}
	}
	return os.WriteFile(filepath.Join(dir, casesFile), []byte(b.String()), 0o666)
}

// readCases deals a run's copy of its puzzles to the sets that it lists.
func readCases(dir string, sets []record.Given) (samples []workload.PuzzleSet, err error) {
	path := filepath.Join(dir, casesFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var puzzles workload.List
	if err := puzzles.UnmarshalText(text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, set := range sets {
		if set.Timed < 1 || set.Timed > len(puzzles) {
			return nil, fmt.Errorf("%s does not have the puzzles that the run began with", path)
		}
		samples = append(samples, workload.PuzzleSet{Set: set.Set, Puzzles: puzzles[:set.Timed], Total: set.Total})
		puzzles = puzzles[set.Timed:]
	}
	return samples, nil
}

// UsualSample is how many of a user's puzzles are timed in each set. More would
// add little to a mean, and each costs a check in every round.
const UsualSample = 1000

// SampleOf returns how many of a user's puzzles a run kept of each set.
func SampleOf(run *record.Run) int {
	for _, set := range run.Settings.Given {
		if set.Timed < set.Total {
			return set.Timed
		}
	}
	return math.MaxInt // No set was large enough to be sampled.
}

// Measured reports whether the samples are exactly a run's sets of a user's puzzles.
func Measured(run *record.Run, samples []workload.PuzzleSet) bool {
	for _, s := range samples {
		if run.Workloads[s.Set].Digest != workload.Digest(s.Puzzles) {
			return false
		}
	}
	sets := 0
	for set := range run.Workloads {
		if set.Kind == workload.Cases {
			sets++
		}
	}
	return sets == len(samples)
}
