package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

func checkCommand() *cobra.Command {
	var format inputFormat
	var a attempt
	cmd := &cobra.Command{
		Use:   "check INPUT ANSWER",
		Short: "Check a file of answers, and say where it first goes wrong",
		Long: `Check the answers in ANSWER against the puzzles in INPUT, and say where the
first wrong one is. A plan is replayed move by move. A count is compared with
the fewest moves, which a solver finds within the limits below.`,
		Example: `  compare check comoara2.in comoara2.out --format comoara2
  ./a.out < 01.in | compare check 01.in - --format boj14867`,
		Args: arguments(1, 2),
	}
	format.define(cmd)
	shortest := cmd.Flags().Bool("shortest", false, "accept only plans with the fewest moves")
	limitFlags(cmd, &a.timeLimit, trial.DefaultTimeLimit, &a.limits.Memory)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		args = append(args, "-")
		if args[0] == "-" && args[1] == "-" {
			return errors.New("INPUT and ANSWER cannot both be standard input")
		}
		in, err := format.open(args[0])
		if err != nil {
			return err
		}
		answers, name, err := open(args[1])
		if err != nil {
			return err
		}
		checker := judge.NewChecker(answers, format.Format)
		checker.Shortest, in.Wait = *shortest, cmd.Context().Err
		a.begin(cmd.Context(), auto.Solver{})
		return check(in, checker, name, &a)
	}
	return cmd
}

// check reads all of the input even after a verdict, since a verdict on bad
// input means nothing.
func check(in *input, checker *judge.Checker, name string, a *attempt) error {
	var verdict error
	puzzles := 0
	err := in.each(func(p jug.Puzzle) error {
		puzzles++
		if verdict != nil {
			return nil
		}
		checker.ID = in.ID()
		_, err := checker.Check(p, func() (int64, error) {
			r, err := a.solve(&p, false)
			if err != nil {
				return 0, in.Fault(err)
			}
			return naive.Moves(r), nil
		})
		if errors.Is(err, judge.ErrWrong) {
			verdict = fmt.Errorf("puzzle %d (%s, %s): %w", puzzles, in.name, in.Place(), err)
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}
	if verdict == nil {
		verdict = checker.Done()
	}
	if verdict != nil {
		return fmt.Errorf("%s: %w", name, verdict)
	}
	if note := checker.Note(); note != "" {
		say("%s: %s", name, note)
	}
	return emit(fmt.Sprintf("accepted: %s\n", units.Count(puzzles, "answer")))
}
