package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/command/gen"
	"github.com/jugbench/jugbench/internal/command/run"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
)

func genCommand() *cobra.Command {
	var o gen.Options
	var format judge.Format
	var out string
	cmd := &cobra.Command{
		Use:   "gen --format F --out DIR",
		Short: "Write tests for a contest problem, as pairs of .in and .out files",
		Example: `  compare gen --format boj14867 --out tests
  compare gen --format comoara2 --shape longest --size 100,100000 --out big`,
		Args: cobra.NoArgs,
	}
	formatFlag(cmd, &format, workload.Formats())
	defineList(cmd, &o.Shapes, oneOf(workload.Shapes...), "shape LIST", "write only puzzles of these shapes, in turns: "+names(workload.Shapes))
	defineList(cmd, &o.Sizes, positive, "size LIST", "the capacity of the largest jug (default: the most that the problem allows)")
	define(cmd, &o.Number, upTo(100_000), "number N 10", "how many tests to write; edge cases come first, and the longest plans last")
	seedFlag(cmd, &o.Seed)
	cmd.Flags().StringVar(&out, "out", "", "write to `DIR`, which must be new or empty")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		o.Family = workload.Judged(format)
		if o.Family == nil {
			return missingFormat(workload.Formats())
		}
		if out == "" {
			return errors.New("--out DIR is missing")
		}
		tests, err := gen.Choose(o)
		if err != nil {
			return err
		}
		_, err = os.Stat(out)
		wasAbsent := err != nil
		if err := run.NewFolder(out); err != nil {
			return err
		}
		if err := gen.Write(cmd.Context(), out, format, tests); err != nil {
			if wasAbsent {
				_ = os.Remove(out) // Write has left the folder empty.
			}
			return err
		}
		say("wrote %s of files to %s", units.Count(len(tests), "pair"), out)
		return nil
	}
	return cmd
}
