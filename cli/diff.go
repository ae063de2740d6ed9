package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/command/diff"
	"github.com/jugbench/jugbench/internal/command/run"
	"github.com/jugbench/jugbench/internal/workload"
)

type diffOptions struct {
	diff.Options
	cells                cellOptions
	live, json, markdown bool
	allowUnclear         bool
	out                  string
	duration             time.Duration
}

func diffCommand() *cobra.Command {
	var o diffOptions
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two versions, and say whether the new one is worse",
		Long: `Compare two versions, and say whether the new one is worse.

The exit code is 1 for a regression, 0 if one is ruled out, and 3 if the
measurements show neither.`,
		Example: `  compare diff before after
  compare diff before/bench.txt new.txt --exact --allow-missing
  compare diff --live ./old ./new --suite gate --out gate
  compare diff gate --markdown`,
		Args: arguments(1, 2),
	}
	cmd.Flags().SortFlags = false
	define(cmd, &o.Threshold, percentage, "threshold PERCENT 10%", "the change allowed in time or memory")
	cmd.Flags().BoolVar(&o.Exact, "exact", false, "leave time out")
	cmd.Flags().BoolVar(&o.AllowMissing, "allow-missing", false, "accept cells that NEW lacks")
	cmd.Flags().BoolVar(&o.allowUnclear, "allow-unclear", false, "exit 0 in place of 3 when the verdict is unclear")
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object")
	cmd.Flags().BoolVar(&o.markdown, "markdown", false, "print a summary for a pull request")
	cmd.Flags().BoolVar(&o.live, "live", false, "OLD and NEW are builds: measure them now, as the flags below say")
	forAll := flagNames(cmd)
	cmd.Flags().StringVar(&o.out, "out", "", "keep the measurement in `DIR`, which diff then takes as its one argument")
	define(cmd, &o.duration, duration, "duration TIME 3m", "the most time to spend; what is still open then is unclear")
	o.cells.define(cmd, anyName)
	forLive := slices.DeleteFunc(flagNames(cmd), func(name string) bool { return slices.Contains(forAll, name) })
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		switch flag := given(cmd, forLive...); {
		case o.json && o.markdown:
			return errors.New("--json cannot go with --markdown; keep the measurement with --out, and print each from that")
		case o.live && len(paths) == 1:
			return errors.New("--live needs two builds, OLD and NEW")
		case o.live:
			return o.measure(cmd.Context(), paths[0], paths[1])
		case flag != "":
			return fmt.Errorf("%s needs --live; stored runs are compared on all that they have", flag)
		case len(paths) == 1:
			return o.kept(cmd, paths[0])
		}
		return o.stored(paths[0], paths[1])
	}
	return cmd
}

func (o *diffOptions) stored(oldPath, newPath string) error {
	before, err := openRuns([]string{oldPath})
	if err != nil {
		return err
	}
	after, err := openRuns([]string{newPath})
	if err != nil {
		return err
	}
	d, err := diff.Compare(before, after, o.Options)
	if err != nil {
		return fmt.Errorf("%s and %s: %w", oldPath, newPath, err)
	}
	return o.show(d)
}

// kept judges a measurement under its own options, but for those that are given anew.
func (o *diffOptions) kept(cmd *cobra.Command, dir string) error {
	m, err := diff.Open(dir)
	if err != nil {
		return err
	}
	if given(cmd, "--threshold") != "" {
		m.Threshold = o.Threshold
	}
	m.Exact, m.AllowMissing = m.Exact || o.Exact, m.AllowMissing || o.AllowMissing
	return o.judge(m)
}

// judge shows the verdict on a measurement.
func (o *diffOptions) judge(m *diff.Measurement) error {
	d, err := m.Compare()
	if err != nil {
		return err
	}
	return o.show(d)
}

// windDown is the most of --duration that is kept for stopping and printing.
const windDown = 250 * time.Millisecond

// measure compares two builds, and gives the verdict even if it cannot be kept.
func (o *diffOptions) measure(ctx context.Context, oldPath, newPath string) error {
	limited, cancel := context.WithTimeout(ctx, o.duration-min(windDown, o.duration/10))
	defer cancel()
	bar := newProgress(o.cells.Rounds)
	o.Named = o.cells.Solvers
	live := diff.Live{Options: o.Options, Progress: bar.show}
	if err := live.Handshake(ctx, oldPath, newPath); err != nil {
		return err
	}
	sets, err := o.chooseCells(live.Solvers())
	if err != nil {
		return err
	}
	if o.out != "" {
		if err := run.NewFolder(o.out); err != nil {
			return err
		}
		release, err := diff.Claim(o.out)
		if err != nil {
			return err
		}
		defer release()
	}
	m, err := live.Measure(limited, o.cells.Settings, sets)
	bar.clear()
	if err != nil {
		return err
	}
	if o.out != "" {
		if err := m.Keep(o.out); err != nil {
			say("the measurement could not be kept: %v", err)
			return cmp.Or(o.judge(m), error(exitBadInput))
		}
	}
	return o.judge(m)
}

func (o *diffOptions) chooseCells(solvers []string) ([]workload.PuzzleSet, error) {
	for _, name := range o.cells.Solvers {
		if _, err := oneOf(solvers...)(name); err != nil {
			return nil, fmt.Errorf("--solver: %w", err)
		}
	}
	if o.cells.format.Format != "" && o.cells.cases == nil {
		return nil, errors.New("--format needs --cases FILE")
	}
	if err := o.cells.settle(solvers, run.Pace{Rounds: diff.LiveRounds, Sample: diff.LiveSample}); err != nil {
		return nil, err
	}
	return o.cells.puzzles()
}

func (o *diffOptions) show(d *diff.Diff) error {
	text := d.Text
	if o.json {
		text = d.JSON
	} else if o.markdown {
		text = d.Markdown
	}
	err := emit(text())
	switch outcome := d.Outcome(); { // A reader that has gone away must not turn a failure into a pass.
	case outcome == diff.Regression:
		return exitNo
	case outcome == diff.Undecided && !o.allowUnclear:
		return exitLimit
	}
	return err
}

// percentage wants the sign, since 0.1 could mean 10% or 0.1%.
func percentage(text string) (float64, error) {
	number, signed := strings.CutSuffix(text, "%")
	v, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || !signed && v != 0 || !(v >= 0) || math.IsInf(v, 0) {
		return 0, errors.New("write a percentage with its sign, such as 10%")
	}
	return v / 100, nil
}
