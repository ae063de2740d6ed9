// Package cli is the command that measures, runs and judges water-jug solvers.
// docs/commands.md is its manual.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/outside"
	"github.com/jugbench/jugbench/internal/runner"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/judge"
)

// Main runs the command, and exits the process.
func Main() { os.Exit(execute(catalog.All())) }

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
	var code exit
	switch {
	case errors.As(err, &code):
		return code
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, judge.ErrWrong):
		return exitNo
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, algorithms.ErrMemory), errors.Is(err, errTooMany):
		return exitLimit
	}
	return exitBadInput
}

func execute(solvers catalog.Solvers) int {
	if len(os.Args) == 2 && os.Args[1] == runner.WorkerCommand {
		return finish(runner.Work(solvers))
	}
	if len(os.Args) == 2 && os.Args[1] == outside.KeeperCommand {
		return finish(outside.Keep())
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupt
		cancel()
		time.Sleep(300 * time.Millisecond) // A command that is blocked on input does not return.
		os.Exit(int(exitInterrupted))
	}()
	err := rootCommand(solvers).ExecuteContext(ctx)
	if ctx.Err() != nil {
		return int(exitInterrupted)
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
	root.Use, root.Args = "compare", nil
	root.Long = "Compare measures, runs and judges water-jug solvers.\nWith no command it is compare run."
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "FlagUsages", "FlagUsagesWrapped 80"))
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if !strings.HasPrefix(err.Error(), "unknown") {
			return err
		}
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		return fmt.Errorf("%w\n%s", err, strings.TrimSpace(units.Wrap("The flags are "+units.List(names)+".", "")))
	})
	root.AddCommand(runCommand(solvers), solveCommand(solvers), checkCommand(), reportCommand(), diffCommand(),
		recommendCommand(solvers), stressCommand(), genCommand(), listCommand())
	return root
}

// say prints a message. If standard error fails, there is nobody to tell.
func say(format string, args ...any) { fmt.Fprintf(os.Stderr, "compare: "+format+"\n", args...) }

// emit prints data.
func emit(text string) error {
	_, err := io.WriteString(os.Stdout, text)
	return err
}
