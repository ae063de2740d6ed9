package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/command/stress"
	"github.com/jugbench/jugbench/internal/measure/trial"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
)

func stressCommand() *cobra.Command {
	var p program.Program
	var o stress.Options
	cmd := &cobra.Command{
		Use:   "stress --format F -- COMMAND...",
		Short: "Look for the smallest input that a program gets wrong",
		Long: `Run your solution to a contest problem on many inputs, and check its answers.
If one fails, print the smallest failing input that can be found, and exit 1.`,
		Example: `  compare stress --format boj14867 -- ./a.out
  compare stress --format hdu1495 --duration 10s -- java Main > failing.in`,
	}
	cmd.Flags().SetInterspersed(false)
	formatFlag(cmd, &p.Format, workload.Formats())
	define(cmd, &o.Size, positive, "size N", "the largest jug to try (default: the most that the problem allows)")
	seedFlag(cmd, &o.Seed)
	define(cmd, &o.Duration, duration, "duration TIME 1m", "how long to look for a failure")
	limitFlags(cmd, &p.TimeLimit, trial.DefaultTimeLimit, &p.MemoryLimit)
	cmd.Flags().Lookup("time-limit").Usage = "the most time for one process, however many puzzles it gets"
	cmd.Flags().Lookup("memory-limit").Usage = "the most memory for the program, with all that it starts"
	cmd.Flags().BoolVar(&p.Batch, "batch", false, "send many puzzles to one process, which must read to the end of its input")
	cmd.RunE = func(cmd *cobra.Command, command []string) error {
		p.Command = command
		return runStress(cmd.Context(), &p, o)
	}
	return cmd
}

func runStress(ctx context.Context, p *program.Program, o stress.Options) (err error) {
	if p.Format == "" {
		return missingFormat(workload.Formats())
	}
	if len(p.Command) == 0 {
		return errors.New("the command is missing; give it after --, as in: -- ./a.out")
	}
	p.Dir, err = os.Getwd()
	if err != nil {
		return err
	}
	o.Worker, err = worker.Start(ctx, "")
	if err != nil {
		return err
	}
	defer o.Worker.Close()
	o.Size = cmp.Or(o.Size, workload.Judged(p.Format).UsualSize())
	o.Note = func(note string) { say("%s", note) }
	r, err := stress.Search(ctx, p, o)
	if err != nil && r.Tried == 0 {
		return err
	}
	verdict := showStress(p.Format, r)
	return cmp.Or(verdict, err)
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
	if err != nil {
		return err
	}
	if err := emit(input); err != nil {
		return err
	}
	want, err := expected(format, r.Fewest)
	if err != nil {
		return err
	}
	lines := []string{r.Outcome.Detail, "expected: " + want, "got:      " + excerpt(r.Outcome.Output)}
	if r.Outcome.Errors != "" {
		lines = append(lines, "stderr:   "+excerpt(r.Outcome.Errors))
	}
	say("%s", strings.Join(lines, "\n  "))
	switch {
	case r.Smallest:
		say("this is the smallest failing input: %s", tried)
	case r.Together != "":
		say("%s: %s", r.Together, tried)
	default:
		say("this is the smallest failing input that was found: %s", tried)
	}
	return exitNo
}

// expected describes the right answers, in the format's own words where there
// is only one.
func expected(format judge.Format, fewest []int64) (string, error) {
	var answers []string
	for _, moves := range fewest {
		switch {
		case format.AsksFewest() || moves == judge.NoPlan:
			answer, err := countAnswer(format, moves)
			if err != nil {
				return "", err
			}
			answers = append(answers, answer)
		case format.NeedsShortest():
			answers = append(answers, "any plan of "+units.Count(moves, "move"))
		default:
			answers = append(answers, "any valid plan; the shortest has "+units.Count(moves, "move"))
		}
	}
	if format.AsksFewest() {
		return strings.Join(answers, " "), nil
	}
	return strings.Join(answers, "\n    and then "), nil
}

// countAnswer returns a number of moves, or that there is no plan, as a format writes it.
func countAnswer(format judge.Format, moves int64) (string, error) {
	var text strings.Builder
	out := judge.NewWriter(&text, format)
	if err := out.Write(judge.Answer{Solvable: moves != judge.NoPlan, Moves: moves}); err != nil {
		return "", err
	}
	if err := out.Flush(); err != nil {
		return "", err
	}
	return strings.TrimSpace(text.String()), nil
}

func excerpt(output string) string {
	if output == "" {
		return "nothing"
	}
	return strconv.Quote(output)
}
