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

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/command/diff"
	"github.com/jugbench/jugbench/internal/command/run"
)

type diffOptions struct {
	diff.Options
	cells      cellOptions
	live, json bool
}

func diffCommand() *cobra.Command {
	var o diffOptions
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what changed between two versions, and exit 1 on a regression",
		Example: `  compare diff before after
  compare diff before/bench.txt new.txt --exact --allow-missing
  compare diff --live ./old ./new --suite quick --threshold 5%`,
		Args: arguments(2, 2),
	}
	cmd.Flags().SortFlags = false
	define(cmd, &o.Threshold, percentage, "threshold PERCENT 10%", "the change allowed in time or memory")
	cmd.Flags().BoolVar(&o.Exact, "exact", false, "leave time out")
	cmd.Flags().BoolVar(&o.AllowMissing, "allow-missing", false, "accept cells that NEW lacks")
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object")
	cmd.Flags().BoolVar(&o.live, "live", false, "OLD and NEW are builds: measure them now, on the cells that the flags below choose")
	var forLive []string
	before := flagNames(cmd)
	o.cells.define(cmd, anyName)
	for _, name := range flagNames(cmd) {
		if !slices.Contains(before, name) {
			forLive = append(forLive, name)
		}
	}
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		compare := o.stored
		if o.live {
			compare = o.measure
		} else if flag := given(cmd, forLive...); flag != "" {
			return fmt.Errorf("%s needs --live; stored runs are compared on all that they have", flag)
		}
		d, err := compare(cmd.Context(), paths[0], paths[1])
		if err != nil {
			return err
		}
		return o.show(d)
	}
	return cmd
}

func (o *diffOptions) stored(_ context.Context, oldPath, newPath string) (*diff.Diff, error) {
	before, err := openRuns([]string{oldPath})
	if err != nil {
		return nil, err
	}
	after, err := openRuns([]string{newPath})
	if err != nil {
		return nil, err
	}
	d, err := diff.Compare(before, after, o.Options)
	if err != nil {
		return nil, fmt.Errorf("%s and %s: %w", oldPath, newPath, err)
	}
	return d, nil
}

func (o *diffOptions) measure(ctx context.Context, oldPath, newPath string) (*diff.Diff, error) {
	bar := progress{rounds: cmp.Or(o.cells.Rounds, diff.MostLiveRounds), atMost: o.cells.Rounds == 0}
	defer bar.clear()
	live := diff.Live{Options: o.Options, Progress: bar.show}
	if err := live.Handshake(ctx, oldPath, newPath); err != nil {
		return nil, err
	}
	for _, name := range o.cells.Solvers {
		if _, err := oneOf(live.Solvers()...)(name); err != nil {
			return nil, fmt.Errorf("--solver: %w", err)
		}
	}
	if o.cells.format != "" && o.cells.cases == nil {
		return nil, errors.New("--format needs --cases FILE")
	}
	if err := o.cells.settle(live.Solvers(), run.Pace{Rounds: diff.LiveRounds, Sample: diff.LiveSample}); err != nil {
		return nil, err
	}
	samples, err := o.cells.puzzles()
	if err != nil {
		return nil, err
	}
	return live.Compare(ctx, o.cells.Settings, samples)
}

func (o *diffOptions) show(d *diff.Diff) error {
	text, err := d.JSON()
	if !o.json {
		text = d.Text()
	}
	if err = cmp.Or(err, emit(text)); err == nil && d.Regressions() > 0 {
		return exitNo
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
