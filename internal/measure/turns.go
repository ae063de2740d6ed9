// Package measure is the scheduler that run, recommend and diff --live share. It
// takes one round of samples, in which the solvers of a task take turns.
//
// A shared machine changes speed from one moment to the next. Solvers that are
// timed one after the other meet different machines; solvers that alternate
// within the millisecond meet the same one, and each also gets its share of the
// quiet moments. Each solver has a worker process of its own, of which only one
// is at work at any time.
//
// A round has these stages:
//
//  1. The workers start, side by side. Nothing is timed yet.
//  2. Each solves its puzzles once, and its answers are checked. If that pass
//     is long, it is itself the first timed pass, and goes on in stage 4.
//  3. The others warm up, which also gives their pace.
//  4. Each times whole passes in slices. The turn goes to the one that has
//     done the least of its share, so all are spread over the same span.
//  5. Each times its slowest puzzles alone.
package measure

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/pause"
	"github.com/jugbench/jugbench/internal/workload"
)

// An Entrant is a cell that takes part in a round.
type Entrant struct {
	Key workload.Cell
	Job worker.Job
	// Length is the least time for which it is timed.
	Length time.Duration
	// Brief is set if an earlier round has shown that its checked pass is far too
	// short to count as a timed one. That may then run beside others.
	Brief bool
	Start func(context.Context) (worker.Worker, error)
}

// An Outcome is a cell with one sample, or with its failure.
type Outcome struct {
	record.CellResult
	// Passes has the time for one puzzle in each slice or, where a slice is less
	// than a pass, in each pass.
	Passes []float64
}

// Round takes a sample of each entrant. An error is the context's or the
// suite's own, and says nothing of any solver.
func Round(ctx context.Context, entrants []Entrant) ([]Outcome, error) {
	return take(ctx, entrants, false)
}

// Paired is [Round] for versions of one solver. They get the same slices, so
// that their Passes are neighbours in time, one for one.
func Paired(ctx context.Context, entrants []Entrant) ([]Outcome, error) {
	return take(ctx, entrants, true)
}

// take plays the round again if a worker was suspended in it.
func take(ctx context.Context, entrants []Entrant, paired bool) (outcomes []Outcome, err error) {
	for retakes := 0; ; retakes++ {
		players := make([]*player, len(entrants))
		for i, e := range entrants {
			players[i] = &player{Entrant: e}
		}
		if err := play(ctx, players, paired); err != nil {
			return nil, err
		}
		if retakes < pause.Retakes && slices.ContainsFunc(players, func(p *player) bool { return p.suspended }) {
			continue
		}
		for _, p := range players {
			outcomes = append(outcomes, p.outcome())
		}
		return outcomes, nil
	}
}

func play(ctx context.Context, players []*player, paired bool) error {
	defer together(players, (*player).close)
	processors := make(chan struct{}, runtime.GOMAXPROCS(0))
	together(players, func(p *player) {
		p.begin(ctx)
		if p.Brief {
			processors <- struct{}{}
			p.checkSome(ctx)
			<-processors
		}
	})

	for checkAll(ctx, players) {
	}
	for _, p := range players {
		if p.playing() && p.facts != nil {
			p.prepare(ctx)
		}
	}
	if paired {
		shareLayout(players)
	}
	together(players, func(p *player) { p.touch(ctx) })
	for p := laggard(players); p != nil; p = laggard(players) {
		p.turn(ctx)
	}
	for _, p := range players {
		if p.playing() {
			p.timeSlowest(ctx)
		}
	}
	together(players, func(p *player) { p.end(ctx) })

	if err := ctx.Err(); err != nil {
		return err
	}
	var errs []error
	for _, p := range players {
		if p.err != nil {
			errs = append(errs, fmt.Errorf("%v: %w", p.Key, p.err))
		}
	}
	return errors.Join(errs...)
}

// checkAll gives a turn to each player whose checked pass is neither done nor
// long, and reports whether there was any.
func checkAll(ctx context.Context, players []*player) (some bool) {
	for _, p := range players {
		if p.playing() && p.facts == nil && !p.long() {
			p.check(ctx)
			some = true
		}
	}
	return some
}

// together runs a step that is not timed.
func together(players []*player, step func(*player)) {
	var group sync.WaitGroup
	for _, p := range players {
		group.Go(func() { step(p) })
	}
	group.Wait()
}

// laggard returns the player that has done the least of its share, or nil if
// all are done.
func laggard(players []*player) (next *player) {
	for _, p := range players {
		if p.playing() && p.progress() < 1 && (next == nil || p.progress() < next.progress()) {
			next = p
		}
	}
	return next
}

// shareLayout gives the layout of the first player to all that warmed up.
func shareLayout(players []*player) {
	var first *layout
	for _, p := range players {
		if !p.playing() || p.warmed == nil {
			continue
		}
		if first == nil {
			first = &p.layout
		}
		p.layout = *first
	}
}
