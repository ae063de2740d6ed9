package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/program"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// addPrograms turns the --exec flags into settings, and adds our own program. Unless
// the user has chosen the solvers, a solver of ours gives way to a program of its name.
func (o *runOptions) addPrograms(chosen bool) (err error) {
	if len(o.exec) == 0 {
		if o.Batch {
			return errors.New("--batch needs --exec")
		}
		if o.format.Format != "" && !o.Cases {
			return errors.New("--format needs --cases or --exec; to read puzzles from standard input, give --cases -")
		}
		return nil
	}
	if !o.Cases {
		if err := o.chooseProblem(); err != nil {
			return err
		}
	}
	if o.Dir, err = os.Getwd(); err != nil {
		return err
	}
	for _, arg := range o.exec {
		if err := o.addProgram(arg, chosen); err != nil {
			return fmt.Errorf("--exec %.200q: %w", arg, err)
		}
	}
	o.Programs, o.Format = append(o.Programs, record.Program{Name: catalog.OwnProgram}), o.format.Format
	return nil
}

func (o *runOptions) addProgram(arg string, chosen bool) error {
	name, command, ok := strings.Cut(arg, "=")
	if !ok || strings.TrimSpace(name) == "" {
		return errors.New("write NAME=COMMAND")
	}
	if err := workload.CheckName(name); err != nil {
		return err
	}
	if ours := catalog.All().Find(name); !chosen && ours == o.all.Find(name) {
		o.Solvers = slices.DeleteFunc(o.Solvers, func(s string) bool { return s == name })
	}
	if slices.Contains(o.Names(), name) || name == catalog.OwnProgram {
		return fmt.Errorf("another solver in this run has the name %s", name)
	}
	words, err := program.Split(command)
	o.Programs = append(o.Programs, record.Program{Name: name, Command: words, Digests: program.Digests(words, o.Dir)})
	return err
}

// chooseProblem settles the family and the format of programs that get seeded
// puzzles. Either flag implies the other.
func (o *runOptions) chooseProblem() error {
	family := workload.Judged(o.format.Format)
	if o.format.Format == "" && len(o.Kinds) == 1 {
		family = o.Kinds[0].Family()
	}
	if family == nil || family.Problem == nil || o.Kinds != nil && !slices.Contains(o.Kinds, family.Kind) {
		return fmt.Errorf("--exec needs the one problem that its programs solve: --puzzle with one of %s, or --cases and --format",
			names(workload.Formats()))
	}
	o.format.Format = family.Problem.Format
	if o.Kinds == nil {
		o.Kinds = []workload.Kind{family.Kind}
	}
	return nil
}
