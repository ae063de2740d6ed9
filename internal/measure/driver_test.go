package measure

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	made "github.com/jugbench/jugbench/internal/record/recordtest"
	"github.com/jugbench/jugbench/internal/sys/pause"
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

func TestLaterRoundsOfLightCellsShareAWorkerAndSkipTheCheck(t *testing.T) {
	m := &machine{tick: 1}
	d := m.driver(t, paced{name: "a", cost: oneSlow(time.Microsecond)})
	c := rounds(t, d, 3, Group{cell("a", 10)}, Group{cell("a", 100)})[cell("a", 100)]
	if started := m.started.Load(); started != 2+1+1 || len(c.Samples) != 3 {
		t.Fatalf("got %d workers and %+v", started, c)
	}
	for i, s := range c.Samples {
		if !near(s.Ns, 11*time.Microsecond, 0.01) || s.Moves != c.Samples[0].Moves || math.IsNaN(s.MaxNs) != (i > 0) {
			t.Errorf("sample %d: got %+v", i+1, s)
		}
	}
}

// A spoiled worker has something done to each request and reply.
type spoiled struct {
	worker.Worker
	spoil func(*worker.Request, *worker.Reply)
}

func (s spoiled) Ask(ctx context.Context, r worker.Request) worker.Reply {
	reply := s.Worker.Ask(ctx, r)
	s.spoil(&r, &reply)
	return reply
}

// spoil changes the replies of one build's workers.
func (d *Driver) spoil(build string, spoil func(*worker.Request, *worker.Reply)) {
	start := d.start
	d.start = func(ctx context.Context, b string) (worker.Worker, error) {
		w, err := start(ctx, b)
		if b == build {
			w = spoiled{w, spoil}
		}
		return w, err
	}
}

func TestALaterRoundStillComparesEveryCount(t *testing.T) {
	d := (&machine{tick: 1}).driver(t, paced{name: "a", cost: steady(time.Microsecond)})
	rounds(t, d, 1, Group{cell("a", 10)})
	d.checked[sideCell{d.Sides[0], cell("a", 10)}].facts.Counts[7]++
	if c := rounds(t, d, 1, Group{cell("a", 10)})[cell("a", 10)]; c.Status != record.Wrong || c.Samples != nil {
		t.Errorf("got %+v", c)
	}
}

// The release 673dd33 tells no counts, and takes no job that is already checked.
func TestBesideAnOlderBuildEverySampleIsChecked(t *testing.T) {
	d := (&machine{tick: 1}).driver(t, paced{name: "a", cost: steady(time.Microsecond)})
	d.Sides = append(d.Sides, &Side{Build: "old", Run: made.Run()})
	d.spoil("old", func(_ *worker.Request, r *worker.Reply) {
		if r.Facts != nil {
			r.Facts.Counts = nil
		}
	})
	rounds(t, d, 2, Group{cell("a", 10)})
	for _, side := range d.Sides {
		if s := side.Run.Cells[cell("a", 10)].Samples; len(s) != 2 || math.IsNaN(s[1].MaxNs) {
			t.Errorf("build %q: got %+v", side.Build, s)
		}
	}
}

func TestASuspendedGroupIsTakenAgainButNotForEver(t *testing.T) {
	for suspensions, want := range map[int64]int64{0: 1, 1: 2, 99: 1 + pause.Retakes} {
		m := &machine{tick: 1}
		d := m.driver(t, paced{name: "a", cost: steady(time.Microsecond)})
		d.spoil("", func(r *worker.Request, reply *worker.Reply) {
			reply.Suspended = r.Step == worker.End && m.started.Load() <= suspensions
		})
		if c := rounds(t, d, 1, Group{cell("a", 10)})[cell("a", 10)]; len(c.Samples) != 1 || m.started.Load() != want {
			t.Errorf("%d suspensions: got %d workers and %+v", suspensions, m.started.Load(), c)
		}
	}
}

func TestASetMustHaveThePuzzlesThatTheRunBeganWith(t *testing.T) {
	d := (&machine{tick: 1}).driver(t)
	if err := d.Add(t.Context(), made.Task(10).Set, puzzles()[1:]); err == nil {
		t.Error("other puzzles were accepted")
	}
}
