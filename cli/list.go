package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/report"
)

const choices = `
Shapes (--shape)
 typical     seeded and solvable
 longest     near the longest plans at that size
 unsolvable  a search must visit every state
 given       your own

Formats (--format)
 comoara2    A B C, then M
 hdu1495     lines of S N M, up to 0 0 0
 boj14867    lines of a b c d
 jsonl       lines such as {"jugs":[3,5],"amount":4}
`

func listCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "Show the solvers, puzzles and formats",
		Example: "  compare list",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			text := "Solvers (--solver)\n" + report.Solvers() + "\nPuzzles (--puzzle)\n"
			for _, k := range everyKind {
				text += fmt.Sprintf(" %-11s %s\n", k, k.Family().About)
			}
			return emit(text + choices)
		},
	}
}
