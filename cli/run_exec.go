package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/outside"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/runner"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
)

// addPrograms turns the --exec flags into settings, with ours beside them.
func (o *runOptions) addPrograms() (err error) {
	if len(o.exec) == 0 {
		if o.Batch || o.format != "" && !o.Cases {
			return errors.New("--batch needs --exec, and --format needs --cases or --exec")
		}
		return nil
	}
	if !o.Cases {
		if o.Kinds == nil && o.format != "" {
			o.Kinds = []workload.Kind{workload.Kind(o.format)}
		}
		if o.format == "" && len(o.Kinds) == 1 {
			o.format = judge.Format(o.Kinds[0])
		}
		if k := workload.Kind(o.format); !slices.Contains(workload.Problems, k) || !slices.Contains(o.Kinds, k) {
			return fmt.Errorf("--exec needs the one problem that its programs solve: --puzzle with one of %s, or --cases and --format",
				names(workload.Problems))
		}
	}
	taken := append(o.all.Names(), runner.OwnProgram)
	for _, arg := range o.exec {
		name, command, ok := strings.Cut(arg, "=")
		if !ok || !workload.Printable(name) || strings.TrimSpace(name) == "" {
			return fmt.Errorf("--exec %q: write NAME=COMMAND, with a name that can be printed", arg)
		}
		if slices.Contains(taken, name) {
			return fmt.Errorf("--exec %q: another solver has the name %s", arg, name)
		}
		words, err := outside.Split(command)
		if err != nil {
			return fmt.Errorf("--exec %q: %w", arg, err)
		}
		taken, o.Programs = append(taken, name), append(o.Programs, record.Program{Name: name, Command: words})
	}
	o.Programs, o.Format = append(o.Programs, record.Program{Name: runner.OwnProgram}), string(o.format)
	o.Dir, err = os.Getwd()
	return err
}
