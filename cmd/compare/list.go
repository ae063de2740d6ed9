package main

import (
	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/report"
)

const choices = `
Puzzles (--puzzle)
 comoara2    A+B=C, closed; any plan that measures M
 hdu1495     N+M=S, closed; the fewest pours that halve S
 boj14867    two jugs and a tap; the fewest moves to a state
 three       any three closed jugs
 four        four closed jugs
 cases       your own, from --cases FILE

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
		RunE:    func(*cobra.Command, []string) error { return emit("Solvers (--solver)\n" + report.Solvers() + choices) },
	}
}
