package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/regress"
	"github.com/jugbench/jugbench/internal/units"
)

func diffCommand() *cobra.Command {
	var o regress.Options
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two runs, and exit 1 on a regression",
		Example: `  compare diff before after
  compare diff before/bench.txt new.txt --exact --allow-missing`,
		Args: arguments(2, 2),
	}
	define(cmd, &o.Threshold, percentage, "threshold PERCENT 10%", "the rise allowed in time or memory")
	cmd.Flags().BoolVar(&o.Exact, "exact", false, "leave time out")
	cmd.Flags().BoolVar(&o.AllowMissing, "allow-missing", false, "accept cells that NEW lacks")
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		before, err := openRun(paths[0])
		if err != nil {
			return err
		}
		after, err := openRun(paths[1])
		if err != nil {
			return err
		}
		v, err := regress.Compare(before, after, o)
		if err != nil {
			return fmt.Errorf("%s and %s: %w", paths[0], paths[1], err)
		}
		var b strings.Builder
		for _, f := range v.Regressions {
			b.WriteString(units.Wrap(f.Subject+": "+f.Text, "  "))
		}
		for _, note := range v.Notes {
			b.WriteString(units.Wrap(note, "  "))
		}
		if len(v.Regressions) == 0 {
			return emit(fmt.Sprintf("%sNo regression in %s.\n", &b, units.Count(v.Compared, "cell")))
		}
		return cmp.Or[error](emit(fmt.Sprintf("%s%s.\n", &b, units.Count(len(v.Regressions), "regression"))), exitNo)
	}
	return cmd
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
