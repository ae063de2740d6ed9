// Package cli is the command that measures, runs and judges water-jug solvers.
// docs/commands.md is its manual.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/sys/child"
	"github.com/jugbench/jugbench/internal/sys/host"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
)

// Main is the whole command, with the extra solvers added after the project's. An extra
// solver replaces a solver of the project that has the same name. Main exits the process.
//
// Solvers are measured in child processes of the same executable, so main must
// call Main with the same solvers whatever its arguments are.
func Main(extra ...algorithms.Solver) {
	solvers, err := withExtra(extra)
	if err != nil {
		os.Exit(finish(err))
	}
	os.Exit(execute(solvers))
}

// withExtra refuses a solver that flags or records could not tell apart. A user's
// solver replaces a solver of ours with the same name, so that no solver which we add
// can break a user's program.
func withExtra(extra catalog.Solvers) (catalog.Solvers, error) {
	for i, s := range extra {
		if s == nil {
			return nil, fmt.Errorf("cli.Main: solver %d is nil", i+1)
		}
		name := s.Name()
		switch err := workload.CheckName(name); {
		case err != nil:
			return nil, fmt.Errorf("cli.Main: solver %d: %w", i+1, err)
		case strings.Contains(name, ",") || name != strings.TrimSpace(name):
			return nil, fmt.Errorf("cli.Main: solver %d has the name %q; a name has no comma, and no space at its ends", i+1, name)
		case extra[:i].Find(name) != nil || name == catalog.OwnProgram:
			return nil, fmt.Errorf("cli.Main: solver %d has the name %q, which is taken", i+1, name)
		}
	}
	ours := slices.DeleteFunc(catalog.All(), func(s algorithms.Solver) bool { return extra.Find(s.Name()) != nil })
	return append(ours, extra...), nil
}

// commandName is the name by which the command was run.
func commandName() string {
	if len(os.Args) == 0 || os.Args[0] == "" {
		return "jugbench"
	}
	return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
}

// An exit is an exit code whose cause has been printed.
type exit int

const (
	exitNo          exit = 1
	exitBadInput    exit = 2
	exitLimit       exit = 3
	exitInterrupted exit = 130
)

func (e exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// errTooMany reports a limit on the amount of output.
var errTooMany = errors.New("too many moves to print")

func exitCode(err error) exit {
	switch code, printed := errors.AsType[exit](err); {
	case printed:
		return code
	case errors.Is(err, judge.ErrWrong):
		return exitNo
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, algorithms.ErrMemory), errors.Is(err, errTooMany), errors.Is(err, algorithms.ErrNoProof):
		return exitLimit
	}
	return exitBadInput
}

// timeToStop is how long a command gets to clean up after an interrupt.
const timeToStop = 300 * time.Millisecond

func execute(solvers catalog.Solvers) int {
	if len(os.Args) == 2 && os.Args[1] == worker.Command {
		return finish(worker.Serve(solvers))
	}
	ctx, stop := signal.NotifyContext(context.Background(), child.Interrupts()...)
	defer stop()
	defer context.AfterFunc(ctx, func() {
		time.Sleep(timeToStop) // A command that is blocked on input does not return.
		os.Exit(int(exitInterrupted))
	})()
	cmd, err := rootCommand(solvers).ExecuteContextC(ctx)
	if ctx.Err() != nil {
		return int(exitInterrupted)
	}
	if err != nil && exitCode(err) == exitBadInput {
		err = cmp.Or(strayValue(cmd, os.Args[1:]), err)
	}
	return finish(err)
}

func finish(err error) int {
	if err == nil || errors.Is(err, syscall.EPIPE) {
		return 0
	}
	if code := exit(0); !errors.As(err, &code) {
		say("%v", err)
	}
	return int(exitCode(err))
}

func rootCommand(solvers catalog.Solvers) *cobra.Command {
	root := runCommand(solvers)
	name := commandName()
	root.Use, root.Args = name, nil
	root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: name} // which may have spaces
	root.Long = "Measure, run and judge water-jug solvers.\nWith no command it is " + name + " run."
	root.Version = version(host.ThisStamp())
	root.SetVersionTemplate("{{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "FlagUsages", "FlagUsagesWrapped 80"))
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if _, unknown := errors.AsType[*pflag.NotExistError](err); !unknown {
			return err
		}
		flags := "The flags are " + units.List(flagNames(cmd)) + "."
		return fmt.Errorf("%w\n%s", err, strings.TrimSpace(units.Wrap(flags, "")))
	})
	root.AddCommand(runCommand(solvers), solveCommand(solvers), checkCommand(), diffCommand(),
		recommendCommand(solvers), stressCommand(), genCommand(), listCommand(solvers), reportCommand(), tableCommand(), plotCommand(), exportCommand())
	// The examples are written with the name compare.
	for _, cmd := range append(root.Commands(), root) {
		cmd.Example = strings.ReplaceAll(cmd.Example, " compare ", " "+name+" ")
	}
	return root
}

// say prints a message. If standard error fails, there is nobody to tell.
func say(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "%s: %s\n", commandName(), fmt.Sprintf(format, args...))
}

// emit prints data.
func emit(text string) error {
	_, err := io.WriteString(os.Stdout, text)
	return err
}
