package measure

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/sys/pause"
	"github.com/jugbench/jugbench/internal/workload"
)

func TestALimitRulesOutOnlyLargerSizes(t *testing.T) {
	d := (&machine{tick: 1}).driver(t, paced{name: "a", cost: steady(time.Microsecond)})
	d.Sides[0].Run.Add(made.Failed("a", 100, record.Memory))
	cells := rounds(t, d, 1, Group{cell("a", 10)}, Group{cell("a", 1000)})
	if smaller, larger := cells[cell("a", 10)], cells[cell("a", 1000)]; smaller.Status != record.OK || larger.Status != record.Memory {
		t.Errorf("got %+v and %+v", smaller, larger)
	}
}

func TestTheFirstRoundMeetsALimitBeforeLargerSizes(t *testing.T) {
	m := &machine{tick: 1}
	d := m.driver(t, paced{name: "a", cost: steady(time.Hour)})
	cells := rounds(t, d, 1, Group{cell("a", 1000)}, Group{cell("a", 100)}, Group{cell("a", 10)})
	if c := cells[cell("a", 1000)]; c.Status != record.Timeout || m.started.Load() != 1 {
		t.Errorf("got %+v, after %d workers", c, m.started.Load())
	}
}

func TestASolversCellsShareAWorkerAfterTheirFirstSamples(t *testing.T) {
	m := &machine{tick: 1}
	d := m.driver(t, paced{name: "a", cost: steady(time.Microsecond)})
	c := rounds(t, d, 3, Group{cell("a", 10)}, Group{cell("a", 100)})[cell("a", 100)]
	if started := m.started.Load(); started != 2+1+1 || len(c.Samples) != 3 {
		t.Errorf("got %d workers and %+v", started, c)
	}
}

func TestEachRoundHasNewPuzzlesThatEverySolverGets(t *testing.T) {
	cost := steady(time.Microsecond)
	d := (&machine{tick: 1}).driver(t, paced{name: "a", cost: cost}, paced{name: "b", cost: cost})
	cells := rounds(t, d, 2, Group{cell("a", 1000), cell("b", 1000)}, Group{ownCell("a")})
	a, b, users := cells[cell("a", 1000)].Samples, cells[cell("b", 1000)].Samples, cells[ownCell("a")].Samples
	if a[0].Draw != b[0].Draw || a[1].Draw != b[1].Draw || slices.Equal(a[0].Draw.Puzzles, a[1].Draw.Puzzles) {
		t.Errorf("got %+v and %+v", a, b)
	}
	if users[1].Round != 2 || !slices.Equal(users[1].Draw.Puzzles, ownPuzzles()) {
		t.Errorf("a user's puzzles in the second round: got %+v", users[1])
	}
}

func TestALaterRoundStillChecksEveryAnswer(t *testing.T) {
	d := (&machine{tick: 1}).driver(t, paced{name: "a", cost: steady(time.Microsecond)})
	rounds(t, d, 1, Group{ownCell("a")})
	d.draws[own].answers.Fewest[7]++
	if err := d.Round(t.Context(), 2, []Group{{ownCell("a")}}); err != nil {
		t.Fatal(err)
	}
	if c := d.Sides[0].Run.Cells[ownCell("a")]; c.Status != record.Wrong || c.Samples != nil {
		t.Errorf("got %+v", c)
	}
}

func TestASuspendedGroupIsTakenAgainButNotForEver(t *testing.T) {
	for suspensions, want := range map[int64]int64{0: 1, 1: 2, 99: 1 + pause.Retakes} {
		m := &machine{tick: 1}
		d := m.driver(t, paced{name: "a", cost: steady(time.Microsecond)})
		d.watch = func() func() bool { return func() bool { return m.started.Load() <= suspensions } }
		if c := rounds(t, d, 1, Group{cell("a", 10)})[cell("a", 10)]; len(c.Samples) != 1 || m.started.Load() != want {
			t.Errorf("%d suspensions: got %d workers and %+v", suspensions, m.started.Load(), c)
		}
	}
}

func TestASetMustHaveThePuzzlesThatTheRunBeganWith(t *testing.T) {
	d := (&machine{tick: 1}).driver(t)
	if err := d.Add(own, ownPuzzles()[1:]); err == nil {
		t.Error("other puzzles of the user's were accepted")
	}
	d.Sides[0].Run.Draws[record.KeyOf(made.Task(10).Set, 2)] = &record.Draw{Puzzles: ownPuzzles()}
	if err := d.Round(t.Context(), 2, []Group{{cell("a", 10)}}); err == nil {
		t.Error("other seeded puzzles were accepted")
	}
}

func TestARoundWithNoReferenceAnswerCostsOnlyThatRound(t *testing.T) {
	d := (&machine{tick: 1}).driver(t, paced{name: "a", cost: steady(time.Microsecond)})
	run := d.Sides[0].Run
	run.Version, run.Settings = record.Version, record.Settings{Rounds: 3, SampleTime: 1, TimeLimit: 1, MemoryLimit: 1}
	run.Settings.Solvers, run.Settings.Outputs = []string{"a"}, []workload.Output{workload.Count}
	var text strings.Builder
	text.WriteString(run.Opening() + run.Workloads[own].Line())
	d.Sides[0].Record = &text
	hard := ownPuzzles()[3]
	for round, err := range []error{nil, &workload.PuzzleError{Puzzle: hard, Err: algorithms.ErrMemory}, nil} {
		if round > 0 {
			d.draws[own].err = err
		}
		if err := d.Round(t.Context(), round+1, []Group{{ownCell("a")}}); err != nil {
			t.Fatal(err)
		}
	}
	read, err := record.Read(strings.NewReader(text.String()), "")
	if err != nil {
		t.Fatal(err)
	}
	if c := read.Cells[ownCell("a")]; c.Status != record.OK || len(c.Samples) != 2 || read.Unfinished {
		t.Errorf("got %d samples, the status %s, and unfinished: %v", len(c.Samples), c.Status, read.Unfinished)
	}
	if len(read.Warnings) != 1 || !strings.Contains(read.Warnings[0], hard.String()) || read.Damage() != nil {
		t.Errorf("got the warnings %q", read.Warnings)
	}
}
