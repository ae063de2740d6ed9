package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/oracle"
	"github.com/jugbench/jugbench/internal/outside"
	"github.com/jugbench/jugbench/internal/stress"
	"github.com/jugbench/jugbench/internal/trial"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
)

func stressCommand() *cobra.Command {
	var p outside.Program
	var o stress.Options
	cmd := &cobra.Command{
		Use:   "stress --format F -- COMMAND...",
		Short: "Look for the smallest input that a program gets wrong",
		Example: `  compare stress --format boj14867 -- ./a.out
  compare stress --format hdu1495 --duration 10s -- java Main > failing.in`,
	}
	cmd.Flags().SetInterspersed(false)
	formatFlag(cmd, &p.Format, problems)
	define(cmd, &o.Size, positive, "size N", "the largest capacity (default: the judge's)")
	seedFlag(cmd, &o.Seed)
	define(cmd, &o.Duration, duration, "duration TIME 1m", "how long to look")
	limitFlags(cmd, &p.TimeLimit, trial.DefaultTimeLimit, &p.MemoryLimit)
	cmd.Flags().BoolVar(&p.Batch, "batch", false, "send many boj14867 puzzles to one process")
	cmd.RunE = func(cmd *cobra.Command, command []string) (err error) {
		if p.Format == "" {
			return missingFormat(problems)
		}
		if len(command) == 0 {
			return errors.New("the command is missing; give it after --, as in: -- ./a.out")
		}
		o.Size, p.Command = cmp.Or(o.Size, workload.Judged(p.Format).UsualSize()), command
		if p.Dir, err = os.Getwd(); err == nil {
			err = cmp.Or(withinJudge(p.Format, o.Size), p.Validate())
		}
		if err != nil {
			return err
		}
		o.Note = func(note string) { say("%s", note) }
		r, err := stress.Search(cmd.Context(), &p, o)
		if err != nil && r.Tried == 0 {
			return err
		}
		return cmp.Or(showStress(p.Format, r), err)
	}
	return cmd
}

func showStress(format judge.Format, r stress.Result) error {
	tried := fmt.Sprintf("tried %s in %s, up to size %d", units.Count(r.Tried, "puzzle"), units.Count(r.Runs, "run"), r.Largest)
	if r.Complete > 2 {
		tried += fmt.Sprintf("; every puzzle up to size %d passes", r.Complete)
	}
	if r.Failing == nil {
		say("no failure found: %s", tried)
		return nil
	}
	input, err := format.Input(r.Failing...)
	if err = cmp.Or(err, emit(input)); err != nil {
		return err
	}
	var expected []string
	for _, moves := range r.Fewest {
		switch {
		case format == judge.Comoara2:
			expected = append(expected, fmt.Sprintf("any valid plan; the shortest has %s", units.Count(moves, "pour")))
		case moves == oracle.NoPlan && format == judge.HDU1495:
			expected = append(expected, "NO")
		default:
			expected = append(expected, fmt.Sprint(moves))
		}
	}
	lines := []string{r.Outcome.Detail, "expected: " + strings.Join(expected, " "), "got:      " + excerpt(r.Outcome.Output)}
	if r.Outcome.Errors != "" {
		lines = append(lines, "stderr:   "+excerpt(r.Outcome.Errors))
	}
	if say("%s", strings.Join(lines, "\n  ")); r.Smallest {
		say("this is the smallest failing input: %s", tried)
	} else if len(r.Failing) > 1 {
		say("these puzzles fail only together, so state may be left over between them: %s", tried)
	} else {
		say("this is the smallest failing input that was found: %s", tried)
	}
	return exitNo
}

func excerpt(output string) string {
	if output == "" {
		return "nothing"
	}
	text := fmt.Sprintf("%.200q", output)
	if len(text) < len(output) {
		text += "…"
	}
	return text
}
