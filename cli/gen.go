package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/internal/runner"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// problems are the formats that have a judge.
var problems = workload.Formats()

// withinJudge refuses a size that the judge would never use.
func withinJudge(format judge.Format, size int64) error {
	if most := workload.Judged(format).UsualSize(); size > most {
		return fmt.Errorf("--size %d is past the judge's own limit for %s, which is %d", size, format, most)
	}
	return nil
}

type genOptions struct {
	workload.Selection
	format judge.Format
	seed   uint64
	number int
	out    string
}

func genCommand() *cobra.Command {
	var o genOptions
	cmd := &cobra.Command{
		Use:   "gen --format F --out DIR",
		Short: "Write seeded test data, as pairs of .in and .out files",
		Example: `  compare gen --format boj14867 --out tests
  compare gen --format comoara2 --shape longest --size 100,100000 --out big`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.generate(cmd.Context()) },
	}
	formatFlag(cmd, &o.format, problems)
	defineList(cmd, &o.Shapes, oneOf(workload.Shapes...), "shape LIST", names(workload.Shapes)+" (default: all)")
	defineList(cmd, &o.Sizes, positive, "size LIST", "largest capacities (default: the judge's)")
	define(cmd, &o.number, upTo(100_000), "number N 10", "the pairs to write; shapes take turns")
	seedFlag(cmd, &o.seed)
	cmd.Flags().StringVar(&o.out, "out", "", "write to `DIR`, which must be new or empty")
	return cmd
}

func (o *genOptions) generate(ctx context.Context) error {
	family := workload.Judged(o.format)
	if family == nil {
		return missingFormat(problems)
	}
	for _, shape := range o.Shapes {
		if !slices.Contains(family.Shapes(), shape) {
			return fmt.Errorf("--shape %s: every %s input has a plan", shape, o.format)
		}
	}
	perFile := family.Contest.PerTest
	o.Kinds = []workload.Kind{family.Kind}
	if o.Shapes == nil {
		o.Shapes = family.Shapes()
	}
	if o.Sizes == nil {
		o.Sizes = []int64{family.UsualSize()}
	}
	if err := withinJudge(o.format, slices.Max(o.Sizes)); err != nil {
		return err
	} else if o.out == "" {
		return errors.New("--out DIR is missing")
	}
	sets := o.Sets()
	drawn := make([][]jug.Puzzle, len(sets))
	for i, set := range sets {
		var err error
		if drawn[i], err = set.Draw(o.seed, perFile*(1+(o.number-1)/len(sets))); err != nil {
			return err
		}
	}
	if err := runner.NewFolder(o.out); err != nil {
		return err
	}
	for i := range o.number {
		base := filepath.Join(o.out, fmt.Sprintf("%0*d", max(2, len(strconv.Itoa(o.number))), i+1))
		if err := o.writePair(ctx, base, drawn[i%len(sets)][i/len(sets)*perFile:][:perFile]); err != nil {
			return err
		}
	}
	say("wrote %s of files to %s", units.Count(o.number, "pair"), o.out)
	return nil
}

func (o *genOptions) writePair(ctx context.Context, base string, puzzles []jug.Puzzle) error {
	var answers bytes.Buffer
	out := judge.NewWriter(&answers, o.format)
	for _, p := range puzzles {
		r, err := auto.Solver{}.Solve(ctx, p, algorithms.Limits{})
		if err = cmp.Or(err, ctx.Err(), out.Write(judge.Answer{Solvable: r.Solvable, Moves: r.Moves, Plan: r.Plan})); err != nil {
			return err
		}
	}
	input, err := o.format.Input(puzzles...)
	return cmp.Or(err, out.Flush(), os.WriteFile(base+".in", []byte(input), 0o666), os.WriteFile(base+".out", answers.Bytes(), 0o666))
}
