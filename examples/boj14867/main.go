// Boj14867 is a whole solution of that problem, as one would deploy it. It
// links only judge and euclid, so it starts as fast as any Go program.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

func main() {
	if err := run(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(input io.Reader, output io.Writer) error {
	in, out := judge.NewReader(input, judge.BOJ14867), judge.NewWriter(output, judge.BOJ14867)
	in.Wait = out.Flush // Answer what has come before waiting for more.
	var p jug.Puzzle
	for {
		if err := in.Read(&p); errors.Is(err, io.EOF) {
			return out.Flush()
		} else if err != nil {
			return cmp.Or(out.Flush(), err)
		}
		r, err := euclid.Solver{}.Count(context.Background(), p, algorithms.Limits{})
		if err != nil {
			return err
		}
		if err := out.Write(judge.Answer{Solvable: r.Solvable, Moves: r.Moves}); err != nil {
			return err
		}
	}
}
