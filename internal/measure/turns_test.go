package measure

import (
	"bytes"
	"context"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/jug"
)

func TestTheOrderOfTurnsIsShuffled(t *testing.T) {
	m := &machine{tick: 1}
	cost := steady(time.Microsecond)
	d := m.driver(t, paced{name: "a", cost: cost}, paced{name: "b", cost: cost})
	ends := map[string]bool{}
	for round := 1; round <= 8; round++ {
		if err := d.Round(t.Context(), round, []Group{{ownCell("a"), ownCell("b")}}); err != nil {
			t.Fatal(err)
		}
		ends[m.lastWorked] = true
	}
	if len(ends) != 2 {
		t.Errorf("only %v ever had the last turn", ends)
	}
}

// allocating costs a long call and so many bytes for each puzzle above some size.
func allocating(size int64, n int) func(jug.Puzzle, time.Duration) time.Duration {
	return func(p jug.Puzzle, _ time.Duration) time.Duration {
		if p.Size() > size {
			runtime.KeepAlive(bytes.Repeat([]byte{1}, n))
		}
		return 10 * time.Millisecond
	}
}

func TestAWorkerWithALargeHeapServesNoOtherCell(t *testing.T) {
	for n, want := range map[int]int64{1: 1, worker.SmallHeap: 2} {
		m := &machine{tick: 1}
		d := m.driver(t, paced{name: "a", cost: allocating(15, n)})
		groups := []Group{{ownCell("a")}, {cell("a", 100)}}
		rounds(t, d, 1, groups...)
		m.started.Store(0)
		if err := d.Round(t.Context(), 2, groups); err != nil || m.started.Load() != want {
			t.Errorf("with %d bytes, got %d workers: %v", n, m.started.Load(), err)
		}
	}
}

func TestAfterAHeavyPuzzleTheNextHasANewWorker(t *testing.T) {
	m := &machine{tick: 1}
	// The last three of the eight puzzles are heavy.
	s := m.sample(t, paced{name: "a", cost: allocating(12, 65<<20)})[0]
	if m.started.Load() != 3 || len(s.Each.Ns) != 8 || s.Each.Moves != nil {
		t.Errorf("got %d workers and %+v", m.started.Load(), s)
	}
}

func TestALongCallThatAllocatesMuchIsMadeOnce(t *testing.T) {
	calls, cost := 0, allocating(0, 2<<20)
	m := &machine{tick: 1}
	d := m.driver(t, paced{name: "a", cost: func(p jug.Puzzle, now time.Duration) time.Duration {
		if slices.Contains(ownPuzzles(), p) {
			calls++
		}
		return cost(p, now)
	}})
	rounds(t, d, 1, Group{ownCell("a")})
	if calls != len(ownPuzzles()) {
		t.Errorf("got %d calls", calls)
	}
}

// A shrinking worker is spent after each puzzle, and each reports less resident memory than the last.
type shrinking struct{ resident *float64 }

func (w shrinking) Ask(_ context.Context, r worker.Request) worker.Reply {
	if r.Step != worker.Turn {
		return worker.Reply{}
	}
	*w.resident--
	return worker.Reply{Rows: make([]trial.Row, 1), Spent: true, Resident: *w.resident}
}

func (shrinking) Close() {}

func TestTheResidentMemoryOfASampleIsThatOfItsLargestWorker(t *testing.T) {
	d := (&machine{tick: 1}).driver(t, paced{name: "a"})
	resident := 100.0
	d.start = func(context.Context, string) (worker.Worker, error) { return shrinking{&resident}, nil }
	if got := rounds(t, d, 1, Group{ownCell("a")})[ownCell("a")].Samples[0].Resident; got != 99 {
		t.Errorf("got %v", got)
	}
}
