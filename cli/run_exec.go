package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/command/run"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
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
		if err := o.chooseProblem(); err != nil {
			return err
		}
	}
	taken := append(o.all.Names(), run.OwnProgram)
	for _, arg := range o.exec {
		name, command, ok := strings.Cut(arg, "=")
		if !ok || !workload.Printable(name) || strings.TrimSpace(name) == "" {
			return fmt.Errorf("--exec %q: write NAME=COMMAND, with a name that can be printed", arg)
		}
		if slices.Contains(taken, name) {
			return fmt.Errorf("--exec %q: another solver has the name %s", arg, name)
		}
		words, err := program.Split(command)
		if err != nil {
			return fmt.Errorf("--exec %q: %w", arg, err)
		}
		taken, o.Programs = append(taken, name), append(o.Programs, record.Program{Name: name, Command: words})
	}
	o.Programs, o.Format = append(o.Programs, record.Program{Name: run.OwnProgram}), o.format
	o.Dir, err = os.Getwd()
	return err
}

// chooseProblem settles the family and the format of programs that get seeded
// puzzles. Either flag implies the other.
func (o *runOptions) chooseProblem() error {
	family := workload.Judged(o.format)
	if o.format == "" && len(o.Kinds) == 1 {
		family = o.Kinds[0].Family()
	}
	if family == nil || family.Problem == nil || o.Kinds != nil && !slices.Contains(o.Kinds, family.Kind) {
		return fmt.Errorf("--exec needs the one problem that its programs solve: --puzzle with one of %s, or --cases and --format",
			names(workload.Formats()))
	}
	o.format = family.Problem.Format
	if o.Kinds == nil {
		o.Kinds = []workload.Kind{family.Kind}
	}
	return nil
}
