// Package regress compares two runs, as a gate for continuous integration.
package regress

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/units"
)

// Options say what counts as a regression.
type Options struct {
	// Threshold is the rise in time or memory that is allowed, as a fraction.
	Threshold           float64
	Exact, AllowMissing bool
}

// A Finding is a regression of a cell, or of a solver's cells together.
type Finding struct {
	Subject, Text string
	// Solver is set if the finding is about time.
	Solver string
}

// A Verdict is the outcome of a comparison. Notes say what it left out.
type Verdict struct {
	Regressions []Finding
	Notes       []string
	Compared    int
}

type pair struct{ before, after *analysis.Cell }

// Compare returns an error if the runs are not of the same puzzles.
func Compare(before, after *record.Run, o Options) (Verdict, error) {
	var v Verdict
	if err := sameWork(before, after); err != nil {
		return v, err
	}
	if o.Exact {
		v.Notes = append(v.Notes, "Time is left out, as --exact asks.")
	} else if o.Exact = !before.Machine.Like(after.Machine); o.Exact {
		v.Notes = append(v.Notes, fmt.Sprintf("Time is left out: the runs are from different machines (%v, and %v).", before.Machine, after.Machine))
	}
	// go test rounds what it prints to four digits.
	rounding := 0.0
	if before.Settings.Runnable() != after.Settings.Runnable() {
		rounding = 1e-3
	}
	var timed []pair
	missing, failing := 0, 0
	for _, old := range before.Sorted() {
		now := after.Cells[old.Cell]
		if now == nil || now.Process != old.Process {
			if missing++; !o.AllowMissing {
				v.add(old, "it is missing from the new run (--allow-missing accepts that)")
			}
			continue
		}
		switch v.Compared++; {
		case now.Status == record.OK && old.Status == record.OK:
			p := pair{analysis.NewCell(old), analysis.NewCell(now)}
			v.compareCounts(p, rounding)
			v.compareMemory(p, o)
			timed = append(timed, p)
		case old.Status == record.OK || broken(now) && now.Status != old.Status:
			v.add(old, "it was %s, and is now %s: %s", old.Status, now.Status, now.Detail)
		case broken(now):
			failing++
		}
	}
	for _, now := range after.Sorted() {
		if before.Cells[now.Cell] == nil && broken(now) {
			v.add(now, "it is new, and %s: %s", now.Status, now.Detail)
		}
	}
	if v.Compared == 0 && len(v.Regressions) == 0 {
		return v, errors.New("the runs have no cell in common")
	}
	if missing > 0 && o.AllowMissing {
		v.Notes = append(v.Notes, fmt.Sprintf("Missing from the new run: %s.", units.Count(missing, "cell")))
	}
	if failing > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("Wrong or crashed in both runs: %s.", units.Count(failing, "cell")))
	}
	if !o.Exact {
		v.compareTimes(timed, o.Threshold)
	}
	return v, nil
}

func broken(c *record.Cell) bool { return c.Status == record.Wrong || c.Status == record.Crashed }

func sameWork(before, after *record.Run) error {
	shared, others := false, after.Sorted()
	for _, c := range before.Sorted() {
		if !before.SamePuzzles(after, c.Set) {
			return fmt.Errorf("the runs are of different puzzles in %v: their seeds or their --cases differ", c.Set)
		}
		shared = shared || slices.ContainsFunc(others, func(o *record.Cell) bool { return o.Set == c.Set })
	}
	if !shared {
		return errors.New("the runs are of different puzzles: they share no workload")
	}
	return nil
}

func (v *Verdict) add(c *record.Cell, format string, args ...any) {
	v.Regressions = append(v.Regressions, Finding{Subject: c.String(), Text: fmt.Sprintf(format, args...)})
}

func (v *Verdict) compareCounts(p pair, rounding float64) {
	old, now := p.before, p.after
	switch {
	case now.Moves > old.Moves*(1+rounding):
		v.add(old.Cell, "more moves: %g, up from %g", now.Moves, old.Moves)
	case now.Moves == old.Moves && now.Answers != old.Answers && now.Answers != "" && old.Answers != "":
		v.add(old.Cell, "more moves on some puzzle, though the mean does not show it")
	}
	if now.States > old.States*(1+rounding) {
		v.add(old.Cell, "more states: %g, up from %g", now.States, old.States)
	}
}

// compareMemory ignores rises smaller than one allocation or, in resident
// memory, than the pages that come and go.
func (v *Verdict) compareMemory(p pair, o Options) {
	old, now, least := p.before.Memory(), p.after.Memory(), 7.0
	if p.before.Process {
		if least = 1 << 20; o.Exact {
			least = math.Inf(1)
		}
	}
	if differs, testable := differ(p.before.Bytes, p.after.Bytes); (differs || !testable) && now > old*(1+o.Threshold) && now > old+least {
		v.add(p.before.Cell, "more memory: %s, up from %s", units.Bytes(now), units.Bytes(old))
	}
}
