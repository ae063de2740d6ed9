package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/advice"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/host"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/runner"
	"github.com/jugbench/jugbench/internal/trial"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

type recommendOptions struct {
	record.Settings
	needs       advice.Needs
	output      workload.Output
	format      judge.Format
	cases, from string
	budget      time.Duration
	json        bool

	questions []advice.Question
	evidence  []string
}

func recommendCommand(solvers catalog.Solvers) *cobra.Command {
	var o recommendOptions
	cmd := &cobra.Command{
		Use:   "recommend",
		Short: "Name the solver to deploy, from measurements",
		Example: `  compare recommend
  compare recommend --puzzle boj14867 --output plan --max-memory 1MiB
  compare recommend --cases mine.jsonl --format jsonl --max-latency 1ms
  compare recommend --from results/reference --puzzle three --size 1000`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().SortFlags = false
	defineList(cmd, &o.Kinds, kind, "puzzle LIST", names(workload.Kinds()))
	defineList(cmd, &o.Sizes, positive, "size LIST", "largest capacities (default: the judge's)")
	cmd.Flags().StringVar(&o.cases, "cases", "", "choose for the puzzles in `FILE`")
	formatFlag(cmd, &o.format, judge.Formats())
	define(cmd, &o.output, oneOf(workload.Outputs...), "output WHAT", "count or plan (default: count; comoara2: plan)")
	cmd.Flags().BoolVar(&o.needs.Shortest, "shortest", false, "need the fewest moves")
	define(cmd, &o.needs.MaxLatency, duration, "max-latency TIME", "the most time for the worst puzzle")
	define(cmd, &o.needs.MaxMemory, units.ParseBytes, "max-memory SIZE", "the most bytes allocated for the worst puzzle")
	defineList(cmd, &o.Solvers, func(name string) (string, error) { return name, nil }, "solver LIST", "the candidates")
	cmd.Flags().StringVar(&o.from, "from", "", "read the run in `DIR`, and measure nothing")
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object")
	define(cmd, &o.budget, duration, "duration TIME 18s", "the most time to spend")
	seedFlag(cmd, &o.Seed)
	limitFlags(cmd, &o.TimeLimit, trial.DefaultTimeLimit, &o.MemoryLimit)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		var run *record.Run
		if o.format != "" && o.cases == "" {
			return errors.New("--format needs --cases FILE")
		}
		if o.from == "" || o.cases != "" {
			err = checkWorkload(&o.Selection, o.cases != "")
		}
		if err == nil && o.from != "" {
			run, err = o.stored()
		} else if err == nil {
			run, err = o.measure(cmd.Context(), solvers)
		}
		if err != nil {
			return err
		}
		return o.advise(run)
	}
	return cmd
}

// choose sets the candidates, which must be among those available.
func (o *recommendOptions) choose(available []string) error {
	for _, name := range o.Solvers {
		if _, err := oneOf(available...)(name); err != nil {
			return fmt.Errorf("--solver: %w", err)
		}
	}
	if o.Solvers == nil {
		o.Solvers = available
	}
	return nil
}

// problem returns the kind whose judge says what is asked for.
func (o *recommendOptions) problem(k workload.Kind) workload.Kind {
	if f := workload.Judged(o.format); f != nil {
		return f.Kind
	}
	return k
}

func (o *recommendOptions) outputOf(k workload.Kind) workload.Output {
	return cmp.Or(o.output, o.problem(k).Family().Output)
}

func (o *recommendOptions) ask(parts []advice.Part) {
	first := parts[0]
	q := advice.Question{Parts: parts, Needs: o.needs, Candidates: o.Solvers}
	q.Shortest = q.Shortest || judge.Format(o.problem(first.Kind)).AsksFewest()
	if q.Name = fmt.Sprintf("%s at size %s, as %ss", first.Kind, units.Size(first.Size), first.Output); first.Kind == workload.Cases {
		q.Name = fmt.Sprintf("your puzzles, as %ss", first.Output)
	}
	o.questions = append(o.questions, q)
}

func (o *recommendOptions) measure(ctx context.Context, solvers catalog.Solvers) (*record.Run, error) {
	begun := time.Now()
	o.SampleTime = 20 * time.Millisecond
	s := runner.Sampler{Solvers: solvers, Puzzles: map[workload.Set][]jug.Puzzle{}}
	err := o.choose(solvers.Names())
	if err == nil && o.cases != "" {
		err = o.sampleCases(&s)
	} else if err == nil {
		err = o.drawPuzzles(&s)
	}
	if err != nil {
		return nil, err
	}
	s.Settings, o.evidence = o.Settings, append(o.evidence, fmt.Sprintf("Measured just now, on %v.", host.Machine()))
	say("measuring, for at most %v", o.budget)
	run, err := advice.Race(ctx, &s, o.questions, max(o.budget/2, o.budget-time.Since(begun)))
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w; --duration gives it longer", err)
	}
	return run, err
}

func (o *recommendOptions) sampleCases(s *runner.Sampler) error {
	sample := advice.NewSample(o.Seed)
	if err := readCases(o.cases, o.format, sample.Add); err != nil {
		return err
	}
	var parts []advice.Part
	parts, s.Puzzles = sample.Parts(o.outputOf(workload.Cases))
	o.ask(parts)
	kept := 0
	for _, puzzles := range s.Puzzles {
		kept += len(puzzles)
	}
	if kept < sample.Total {
		note := fmt.Sprintf("sampled %d of the %d puzzles: some at random, and those that look hardest", kept, sample.Total)
		if o.evidence = append(o.evidence, "The file is large, so it "+note+"."); o.json {
			say("%s", note)
		}
	}
	return nil
}

// drawPuzzles adds the shapes that bound the worst case only if a need is about that.
func (o *recommendOptions) drawPuzzles(s *runner.Sampler) error {
	if o.Kinds == nil {
		o.Kinds = workload.Problems()
	}
	for _, k := range o.Kinds {
		shapes, sizes := workload.Shapes, o.Sizes
		if o.needs.MaxLatency == 0 && o.needs.MaxMemory == 0 {
			shapes = shapes[:1]
		} else if k == workload.Comoara2 {
			shapes = shapes[:2]
		}
		if sizes == nil {
			sizes = []int64{k.Family().UsualSize()}
		}
		for _, size := range sizes {
			var parts []advice.Part
			for i, shape := range shapes {
				set := workload.Set{Kind: k, Shape: shape, Size: size}
				if puzzles, err := set.Puzzles(o.Seed); err == nil {
					s.Puzzles[set] = puzzles
					parts = append(parts, advice.Part{Task: workload.Task{Set: set, Output: o.outputOf(k)}, Weight: float64(max(0, 1-i))})
				} else if i == 0 {
					return err
				}
			}
			o.ask(parts)
		}
	}
	return nil
}

func (o *recommendOptions) advise(run *record.Run) error {
	all := advice.Join(o.questions)
	a := advice.Decide(run, all)
	var shapes, lines []string
	for _, part := range all.Parts {
		if part.Kind != workload.Cases && !slices.Contains(shapes, string(part.Shape)) {
			shapes = append(shapes, string(part.Shape))
		}
	}
	if lines = []string{"Workload: " + all.Name + "."}; len(o.questions) > 1 {
		lines[0] = "Workload: these in equal shares, each with the choice for it alone."
		for _, q := range o.questions {
			lines = append(lines, "  "+advice.Decide(run, q).Brief())
		}
	}
	if len(shapes) == 1 {
		lines = append(lines, fmt.Sprintf("The puzzles are seeded, %s ones.", shapes[0]))
	} else if shapes != nil {
		lines = append(lines, fmt.Sprintf("The time is that of %s puzzles, and the worst is among the %s ones.", shapes[0], units.List(shapes)))
	}
	text, err := a.JSON()
	if !o.json {
		text = a.Text(append(lines, o.evidence...))
	}
	switch err = cmp.Or(err, emit(text)); {
	case err != nil || a.Winner != nil:
		return err
	case a.Open:
		say("--duration, --time-limit and --memory-limit lift the limits")
		return exitLimit
	}
	return exitNo
}
