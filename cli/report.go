package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/command/report"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/plots"
)

// choiceFlags adds the flags that choose among the cells of a run.
func choiceFlags(cmd *cobra.Command, o *report.Options) {
	chosen := &o.Filter
	cmd.Flags().SortFlags = false
	cmd.Flags().StringArrayVar(&chosen.Puzzles, "puzzle", nil, "only the families or groups in `LIST`")
	defineList(cmd, &chosen.Shapes, shape, "shape LIST", "only these shapes")
	defineList(cmd, &chosen.Sizes, positive, "size LIST", "only these sizes, such as 100,1e18")
	defineList(cmd, &chosen.Outputs, oneOf(workload.Outputs...), "output LIST", "only these of "+names(workload.Outputs))
	cmd.Flags().StringArrayVar(&chosen.Solvers, "solver", nil, "only the solvers or programs in `LIST`")
	define(cmd, &o.Baseline, printable, "baseline NAME", "divide times by this solver's (default: the fastest that can be deployed)")
}

func reportCommand() *cobra.Command {
	var o report.Options
	var out string
	cmd := &cobra.Command{
		Use:   "report PATH... --out DIR",
		Short: "Make the page, figures and summaries again from stored results",
		Example: `  compare report results/reference --out /tmp/reference
  compare report results/reference --puzzle boj14867 --figures pdf --out paper
  go test ./bench -bench Solve -count 6 | compare report --out mine`,
	}
	cmd.Flags().StringVar(&out, "out", "", "write to `DIR`; an earlier report there is replaced, but no other file")
	choiceFlags(cmd, &o)
	define(cmd, &o.Title, printable, "title TEXT", "the title of the pages and the first figure")
	defineList(cmd, &o.Figures, oneOf(report.Formats...), "figures LIST", names(report.Formats)+" (default: svg,png)")
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if out == "" {
			return errors.New("--out DIR is missing")
		}
		run, a, err := openChosen(paths, &o)
		if err != nil {
			return err
		}
		if err := checkFolder(out, run, paths); err != nil {
			return err
		}
		return publish(run, a, out, o)
	}
	return cmd
}

func tableCommand() *cobra.Command {
	var o report.Options
	var table report.TableOptions
	cmd := &cobra.Command{
		Use:   "table PATH...",
		Short: "Print stored results as tables",
		Example: `  compare table results/reference --puzzle boj14867 --output count --as latex
  compare table results/reference --puzzle five --value states
  compare table results/reference --puzzle boj14867 --size 1000 --output plan \
    --value time,ratio,moves,bytes`,
	}
	define(cmd, &table.Markup, oneOf(report.Markups...), "as FORM text", names(report.Markups))
	defineList(cmd, &table.Values, oneOf(report.Values...), "value LIST", names(report.Values)+" (default: time); with several, each task has a table of its own")
	cmd.Flags().BoolVar(&table.Intervals, "intervals", false, "show the 95% interval of each time or ratio")
	choiceFlags(cmd, &o)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		_, a, err := openChosen(paths, &o)
		if err != nil {
			return err
		}
		if table.Values == nil {
			table.Values = report.Values[:1]
		}
		warn(report.BarWarnings(a))
		text, err := report.Tables(a, o, table)
		if err != nil {
			return err
		}
		return emit(text)
	}
	return cmd
}

func exportCommand() *cobra.Command {
	var o report.Options
	cmd := &cobra.Command{
		Use:     "export PATH...",
		Short:   "Print the time and moves of every single puzzle, as CSV",
		Example: "  compare export results/mine --puzzle boj14867 --size 100000 > puzzles.csv",
	}
	choiceFlags(cmd, &o)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		_, a, err := openChosen(paths, &o)
		if err != nil {
			return err
		}
		warn(report.BarWarnings(a))
		return report.Export(os.Stdout, a)
	}
	return cmd
}

func plotCommand() *cobra.Command {
	var o report.Options
	var layout plots.Layout
	var out string
	cmd := &cobra.Command{
		Use:   "plot NAME PATH... --out FILE",
		Short: "Draw one figure from stored results",
		Long:  units.Wrap("Draw one figure from stored results. NAME is one of "+names(report.FigureNames())+".", ""),
		Example: `  compare plot runtime-vs-size results/reference --puzzle boj14867 \
    --output count --out fig.pdf --width 85mm --bare`,
	}
	cmd.Flags().StringVar(&out, "out", "", "write to `FILE`: .svg, .png or .pdf")
	define(cmd, &layout.Width, units.ParseLength, "width LENGTH", "the width, such as 85mm; cm, in and pt also work")
	define(cmd, &layout.Height, units.ParseLength, "height LENGTH", "the height (default: as much as it needs)")
	define(cmd, &o.Title, printable, "title TEXT", "the title")
	cmd.Flags().BoolVar(&layout.Bare, "bare", false, "leave out the title, subtitles and caption, and print the caption")
	choiceFlags(cmd, &o)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("the figure's name is missing; the choices are %s", names(report.FigureNames()))
		}
		if _, err := oneOf(report.FigureNames()...)(args[0]); err != nil {
			return fmt.Errorf("the figure %w", err)
		}
		if !slices.Contains(report.Formats, plotFormat(out)) {
			return errors.New("--out must name a file that ends in .svg, .png or .pdf")
		}
		_, a, err := openChosen(args[1:], &o)
		if err != nil {
			return err
		}
		warn(report.BarWarnings(a))
		figure, err := report.Plot(a, o, args[0], layout)
		if err != nil {
			return err
		}
		o.Figures = []report.Format{plotFormat(out)}
		warn(report.FontWarnings(a, o))
		if err := report.SaveFigure(out, plotFormat(out), figure); err != nil || !layout.Bare {
			return err
		}
		return emit(units.Wrap(figure.WholeCaption(), ""))
	}
	return cmd
}

func printable(text string) (string, error) {
	if !workload.Printable(text) {
		return "", errors.New("it must be one line of text that can be printed")
	}
	return text, nil
}

// checkFolder refuses to put a report beside the record of another run.
func checkFolder(dir string, run *record.Run, paths []string) error {
	path := filepath.Join(dir, record.FileName)
	held, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	// The record of a run that is still going would differ if it were read again.
	isHeld := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, held)
	}
	if len(paths) == 1 && (isHeld(paths[0]) || isHeld(filepath.Join(paths[0], record.FileName))) {
		return nil
	}
	if own, err := record.Open(path); err == nil && maps.EqualFunc(own.Cells, run.Cells, sameCell) {
		return nil
	}
	return fmt.Errorf("the folder %s holds another run, and its report must agree with its %s; name another folder with --out", dir, record.FileName)
}

func sameCell(a, b *record.CellResult) bool {
	return a.Status == b.Status && slices.EqualFunc(a.Samples, b.Samples, func(x, y record.Sample) bool { return x.Ns == y.Ns })
}

// publish writes the report of a run's chosen cells, and prints its summary. A wrong
// answer in any cell of the run is then exit 1.
func publish(run *record.Run, a *analysis.Analysis, dir string, o report.Options) error {
	if err := report.Write(dir, a, o); err != nil {
		return err
	}
	warn(report.FontWarnings(a, o))
	err := emit(report.Terminal(a, o))
	say("the report is %s", filepath.Join(dir, "report.html"))
	if c := run.First(func(s record.Status) bool { return s == record.Wrong }); c != nil {
		say("%s gave a wrong answer on %v", c.Solver, c.Task)
		return exitNo
	}
	return err
}
