package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/command/report"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

type solveOptions struct {
	attempt
	fields      puzzleFields
	format      inputFormat
	name, plot  string
	count, json bool
	drawn       catalog.Solvers // those in the plot
	maxMoves    int64

	needsShortest bool // the format takes nothing else
	explains      bool // the output has a place for why there is no plan
}

// puzzleFields are a puzzle as flags give it. Each flag has the name of a field
// of jsonl, so that package jug can read them. Nil means absent.
type puzzleFields struct {
	Jugs   []int64 `json:"jugs"`
	Start  []int64 `json:"start"`
	Tap    *bool   `json:"tap"`
	Amount *int64  `json:"amount"`
	In     *int64  `json:"in"`
	State  []int64 `json:"state"`
	Halves bool    `json:"halves"`
	Total  *int64  `json:"total"`
}

func (f puzzleFields) puzzle() (p jug.Puzzle, err error) {
	text, _ := json.Marshal(f) // Numbers can always be written.
	err = p.UnmarshalJSON(text)
	return p, err
}

var puzzleFlags = []string{"--jugs", "--start", "--tap", "--amount", "--in", "--state", "--halves", "--total"}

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
	define(cmd, &o.fields.Jugs, once(amounts), "jugs LIST", "the capacity of each jug, such as 3,5")
	define(cmd, &o.fields.Start, once(amounts), "start LIST", "what each jug holds at first, such as 0,2")
	tap := cmd.Flags().Bool("tap", false, "jugs may be filled and emptied (default: only if there are two)")
	define(cmd, &o.fields.Amount, once(one), "amount N", "goal: some jug holds N")
	define(cmd, &o.fields.In, once(one), "in JUG", "with --amount: the jug that must hold it")
	define(cmd, &o.fields.State, once(amounts), "state LIST", "goal: the jugs hold these amounts, such as 0,4")
	cmd.Flags().BoolVar(&o.fields.Halves, "halves", false, "goal: two jugs each hold half of the water")
	define(cmd, &o.fields.Total, once(one), "total N", "goal: the jugs together hold N; it needs a tap")
	o.format.define(cmd)
	define(cmd, &o.name, oneOf(solvers.Names()...), "solver NAME "+catalog.Auto, "the solver to use; the list command shows them")
	cmd.Flags().BoolVar(&o.count, "count", false, "print the number of moves, and no plan")
	cmd.Flags().BoolVar(&o.json, "json", false, "print one JSON object for each puzzle")
	limitFlags(cmd, &o.timeLimit, time.Minute, &o.limits.Memory)
	define(cmd, &o.maxMoves, positive, "max-moves N 10000000", "refuse to print a plan with more moves")
	define(cmd, &o.plot, plotPath, "plot FILE", "draw how the solvers go about the puzzle, as .svg, .png or .pdf")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o.begin(cmd.Context(), solvers.Find(o.name))
		o.others, o.drawn = solvers, solvers
		if cmd.Flags().Changed("tap") {
			o.fields.Tap = tap
		}
		if cmd.Flags().Changed("solver") {
			o.drawn = catalog.Solvers{o.solver}
		}
		switch flag := given(cmd, puzzleFlags...); {
		case flag != "" && (o.format.Format != "" || len(args) > 0):
			return fmt.Errorf("%s is for one puzzle given by flags; it cannot go with --format or a file", flag)
		case flag != "" && o.format.ignored != nil:
			return errIgnoreNeedsJSONL
		case flag != "":
			return o.solveOne()
		case o.format.Format == "":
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

// answer solves a puzzle, and fills in a, which must be zero.
func (o *solveOptions) answer(p *jug.Puzzle, plan bool, a *judge.Answer) error {
	promise := o.solver.Supports(*p)
	switch {
	case o.needsShortest && promise == algorithms.Unsupported:
		return o.unsupported(p, algorithms.Shortest)
	case o.needsShortest && promise == algorithms.Valid:
		return fmt.Errorf("%s asks for the fewest moves, and %s does not promise the shortest plan; these do: %s",
			o.format.Format, o.name, o.able(p, algorithms.Shortest))
	}
	r, err := o.solve(p, plan)
	if err != nil {
		return err
	}
	if plan && r.Moves > o.maxMoves {
		return fmt.Errorf("%w: the plan has %d, and --max-moves is %d; --count prints the number alone", errTooMany, r.Moves, o.maxMoves)
	}
	a.Solvable, a.Moves, a.Solver = r.Solvable, r.Moves, cmp.Or(r.Solver, o.name)
	a.Shortest = promise == algorithms.Shortest
	if plan {
		a.Plan = r.Plan
	}
	if !r.Solvable && o.explains {
		a.Reason = algorithms.Explain(*p)
	}
	return nil
}

// solveOne answers the puzzle that the flags give.
func (o *solveOptions) solveOne() error {
	var a judge.Answer
	o.explains = true
	p, err := o.fields.puzzle()
	if err == nil {
		begun := time.Now()
		err = o.answer(&p, !o.count, &a)
		if o.plot != "" {
			err = cmp.Or(o.draw(p, begun), err)
		}
	}
	out := judge.NewWriter(os.Stdout, judge.JSONL)
	switch {
	case o.json && err != nil:
		return cmp.Or(out.WriteFailure(err), out.Flush(), err)
	case o.json:
		return cmp.Or(out.Write(a), out.Flush())
	case err != nil:
		return err
	case !a.Solvable:
		return emit("no plan: " + a.Reason + o.assumed(&p) + "\n")
	case o.count:
		return emit(fmt.Sprintln(a.Moves))
	}
	return showPlan(p, a)
}

// assumed returns a clause that says what was taken for granted, if the tap was left to the
// default. The default decides the start too, and either may be why there is no plan.
func (o *solveOptions) assumed(p *jug.Puzzle) string {
	start := p.Format(p.Start())
	switch {
	case o.fields.Tap != nil:
		return ""
	case p.Tap():
		return "; this assumes a tap and the start " + start + ", and --tap=false takes the tap away"
	}
	return "; this assumes no tap and the start " + start + ", and --tap adds a tap"
}

// showPlan streams each move, with what the jugs then hold.
func showPlan(p jug.Puzzle, a judge.Answer) error {
	out, replay := bufio.NewWriter(os.Stdout), jug.NewReplay(p)
	numberWidth := len(strconv.FormatInt(a.Moves, 10))
	widths := make([]int, p.Jugs())
	line := fmt.Appendf(nil, "%*s  %-8s", numberWidth, "", "move")
	for i := range widths {
		widths[i] = max(len("jug 1"), len(strconv.FormatInt(p.Capacity(i+1), 10)))
		line = fmt.Appendf(line, "  %*s", widths[i], fmt.Sprint("jug ", i+1))
	}
	line = append(line, '\n')
	row := func(move string) error {
		line = fmt.Appendf(line, "%*d  %-8s", numberWidth, replay.Moves(), move)
		for i, width := range widths {
			line = fmt.Appendf(line, "  %*d", width, replay.State()[i])
		}
		_, err := out.Write(append(line, '\n'))
		line = line[:0]
		return err
	}
	if err := row("start"); err != nil {
		return err
	}
	for m := range a.Plan.All() {
		if err := replay.Do(m); err != nil {
			return err
		}
		if err := row(m.String()); err != nil {
			return err
		}
	}
	if err := replay.Done(); err != nil {
		return err
	}
	promise := "the fewest possible"
	if !a.Shortest {
		promise = "perhaps not the fewest"
	}
	_, err := fmt.Fprintf(out, "%s, %s, by %s\n", units.Count(a.Moves, "move"), promise, a.Solver)
	return cmp.Or(err, out.Flush())
}

func plotFormat(path string) report.Format {
	return report.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
}

func plotPath(path string) (string, error) {
	if !slices.Contains(report.Formats, plotFormat(path)) {
		return "", errors.New("the name must end in .svg, .png or .pdf")
	}
	return path, nil
}

// draw makes the picture for --plot. It runs after the solver, which started at
// begun, and gets only the rest of the time limit, so it cannot delay the answer.
func (o *solveOptions) draw(p jug.Puzzle, begun time.Time) error {
	ctx, cancel := context.WithDeadline(o.ctx, begun.Add(o.timeLimit))
	defer cancel()
	figure := report.Strategies(ctx, p, o.drawn, o.limits)
	if err := o.ctx.Err(); err != nil {
		return err
	}
	if len(figure.Panels) == 0 {
		return nil // The solver does not handle the puzzle, and its answer says so.
	}
	return report.SaveFigure(o.plot, plotFormat(o.plot), figure)
}
