package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/command/report"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
)

func listCommand(solvers catalog.Solvers) *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "Show the solvers, puzzles and formats",
		Example: "  compare list",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return emit(listing(solvers)) },
	}
}

func listing(solvers catalog.Solvers) string {
	var b strings.Builder
	row := func(name, about string) { fmt.Fprintf(&b, " %-11s %s\n", name, about) }
	b.WriteString("Solvers (--solver)\n" + report.Solvers(solvers))
	b.WriteString("\nFamilies of puzzles (--puzzle). Closed jugs have no tap, so they can only pour.\n")
	for _, k := range everyKind {
		row(string(k), k.Family().About)
	}
	b.WriteString("\nShapes (--shape), which choose among the puzzles of a family\n")
	for _, s := range append(slices.Clone(workload.Shapes), workload.Given) {
		row(string(s), s.Describe())
	}
	b.WriteString("\nFormats of a file of puzzles (--format). All but jsonl are contest problems.\n")
	for _, f := range judge.Formats() {
		row(string(f), f.Describe())
	}
	return b.String()
}
