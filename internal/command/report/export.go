package report

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/record"
)

var errNoRows = errors.New("these cells have no figures for single puzzles. A record of version 1, the output of go test " +
	"and a program timed with --batch have none, nor has a cell with no time; measure again with the command run")

// Export writes CSV with a row for each puzzle that a solver was timed on. Users'
// scripts depend on the names of its columns.
func Export(w io.Writer, a *analysis.Analysis) error {
	if !slices.ContainsFunc(a.Cells, hasRows) {
		return errNoRows
	}
	moves := func(count int64) string { return onlyIf(count != record.NoPlan, fmt.Sprint(count)) }
	// The writer keeps its first error, and Error returns that at the end.
	out := csv.NewWriter(w)
	_ = out.Write([]string{"puzzle", "group", "shape", "size", "output", "solver", "round", "input", "fewest", "moves", "states", "ns"})
	for _, c := range a.Cells {
		cell := []string{string(c.Kind), noFormula(c.Group), string(c.Shape), fmt.Sprint(c.Size), string(c.Output), noFormula(c.Solver)}
		for r := range c.Rows() {
			states := onlyIf(!c.Process, fmt.Sprint(r.States)) // A program does not tell its states.
			_ = out.Write(append(cell, fmt.Sprint(r.Round), r.Puzzle.String(), moves(r.Fewest), moves(r.Moves), states, exactly(r.Ns)))
		}
	}
	out.Flush()
	return out.Error()
}
