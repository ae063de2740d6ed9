package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

type solveOptions struct {
	attempt
	fields      judge.Fields
	format      judge.Format
	name, plot  string
	count, json bool
	drawn       catalog.Solvers // those in the plot
	maxMoves    int64
}

var puzzleFlags = []string{"jugs", "start", "tap", "amount", "in", "state", "halves"}

func solveCommand(solvers catalog.Solvers) *cobra.Command {
	var o solveOptions
	cmd := &cobra.Command{
		Use:   "solve [FILE]",
		Short: "Solve a puzzle given by flags, or a file of puzzles",
		Example: `  compare solve --jugs 3,5 --amount 4
  compare solve --jugs 3,5,8 --halves --json --plot walk.png
  echo 3 7 3 2 | compare solve --format boj14867`,
		Args: arguments(0, 1),
	}
	cmd.Flags().SortFlags = false
	one := func(text string) (*int64, error) {
		n, err := integer(text)
		return &n, err
	}
	define(cmd, &o.fields.Jugs, once(listOf(integer)), "jugs LIST", "the capacities, such as 3,5")
	define(cmd, &o.fields.Start, once(listOf(integer)), "start LIST", "what the jugs hold at first")
	tap := cmd.Flags().Bool("tap", false, "allow filling and emptying (default: for two jugs)")
	define(cmd, &o.fields.Amount, once(one), "amount N", "goal: some jug holds N")
	define(cmd, &o.fields.In, once(one), "in JUG", "with --amount: the jug that must hold it")
	define(cmd, &o.fields.State, once(listOf(integer)), "state LIST", "goal: each jug holds its amount")
	cmd.Flags().BoolVar(&o.fields.Halves, "halves", false, "goal: two jugs each hold half of the water")
	formatFlag(cmd, &o.format, judge.Formats())
	define(cmd, &o.name, oneOf(solvers.Names()...), "solver NAME "+catalog.Auto, "one from compare list")
	cmd.Flags().BoolVar(&o.count, "count", false, "print the number of moves, and no plan")
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object for each puzzle")
	limitFlags(cmd, &o.watch.limit, time.Minute, &o.limits.Memory)
	define(cmd, &o.maxMoves, positive, "max-moves N 10000000", "the longest plan to print")
	define(cmd, &o.plot, plotPath, "plot FILE", "draw the puzzle and its solvers, as .svg or .png")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if o.begin(cmd.Context(), solvers.Find(o.name)); cmd.Flags().Changed("tap") {
			o.fields.Tap = tap
		}
		if o.drawn = solvers; cmd.Flags().Changed("solver") {
			o.drawn = catalog.Solvers{o.solver}
		}
		switch flag := given(cmd, puzzleFlags...); {
		case flag != "" && (o.format != "" || len(args) > 0):
			return fmt.Errorf("%s is for one puzzle given by flags; it cannot go with --format or a file", flag)
		case flag != "":
			return o.solveOne()
		case o.format == "":
			return fmt.Errorf("give --jugs and a goal, or --format, which is one of %s", names(judge.Formats()))
		}
		return o.solveFile(cmd.Context(), append(args, "-")[0])
	}
	return cmd
}

// once refuses a second value, which would silently replace a part of the puzzle.
func once[T any](parse func(string) (T, error)) func(string) (T, error) {
	seen := false
	return func(text string) (v T, err error) {
		if seen {
			return v, errors.New("the flag is given twice")
		}
		seen = true
		return parse(text)
	}
}

func (o *solveOptions) answer(p *jug.Puzzle, plan bool, a *judge.Answer) error {
	r, err := o.solve(p, plan)
	a.Solvable, a.Moves, a.Plan, a.Solver = r.Solvable, r.Moves, r.Plan, r.Solver
	switch {
	case err != nil:
	case plan && r.Moves > o.maxMoves:
		err = fmt.Errorf("%w: the plan has %d, and --max-moves is %d; --count prints the number alone", errTooMany, r.Moves, o.maxMoves)
	case o.format.AsksFewest() && !o.json: // The judge wants the count alone.
	case r.Solvable:
		a.Shortest = o.solver.Supports(*p) == algorithms.Shortest
	default:
		a.Reason = algorithms.Explain(*p)
	}
	return err
}

func (o *solveOptions) solveFile(ctx context.Context, path string) error {
	if o.format.AsksFewest() && !catalog.Shortest(o.name) {
		return fmt.Errorf("%s asks for the fewest moves, and %s does not promise the shortest plan; these do: %s",
			o.format, o.name, names(slices.DeleteFunc(catalog.All().Names(), func(s string) bool { return !catalog.Shortest(s) })))
	}
	in, err := openInput(path, o.format)
	if err != nil {
		return err
	}
	written := o.format
	if o.json {
		written = judge.JSONL
	}
	out, plan := judge.NewWriter(os.Stdout, written), !o.count && !written.AsksFewest()
	in.Wait = func() error { return cmp.Or(out.Flush(), ctx.Err()) }
	// These formats have classic puzzles only, for which auto picks euclid. The
	// calls on the way there would take a third of the time for a line.
	direct := written.AsksFewest() && o.name == catalog.Auto && o.plot == ""
	var first error
	var p jug.Puzzle
	for puzzles := 1; ; puzzles++ {
		err := in.Read(&p)
		if err == nil && direct {
			var r algorithms.Result
			if r, err = (euclid.Solver{}).Count(ctx, p, o.limits); err == nil {
				err = out.Write(judge.Answer{Solvable: r.Solvable, Moves: r.Moves})
			}
		} else if err == nil {
			err = o.writeAnswer(in, out, &p, plan, puzzles)
		}
		if err == nil {
			continue
		}
		var fault *judge.InputError
		if errors.Is(err, io.EOF) {
			break
		} else if !errors.As(err, &fault) || ctx.Err() != nil {
			return cmp.Or(out.Flush(), err)
		} else if err := cmp.Or(out.WriteFailure(err), out.Flush()); err != nil {
			return err
		}
		say("%v", in.named(err))
		if first = cmp.Or[error](first, exitCode(err)); o.format != judge.JSONL {
			break
		}
	}
	return cmp.Or(out.Flush(), first)
}

// writeAnswer returns an InputError for a failure of the puzzle, and any other
// for one of the output.
func (o *solveOptions) writeAnswer(in *input, out *judge.Writer, p *jug.Puzzle, plan bool, number int) error {
	if o.plot != "" && number == 1 {
		if err := o.draw(*p); err != nil {
			return err
		}
	} else if o.plot != "" && number == 2 {
		say("%s shows the first puzzle only", o.plot)
	}
	var a judge.Answer
	err := o.answer(p, plan, &a)
	if err != nil {
		return in.at(err)
	}
	if err = out.Write(a); err != nil && errors.Is(err, judge.ErrNoPlan) {
		return in.at(noPlan(*p))
	}
	return err
}
