package gen

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/judge"
)

// Write writes 01.in, 01.out and so on to a folder, which must be new or empty.
func Write(ctx context.Context, dir string, format judge.Format, tests []Test) error {
	entries, err := os.ReadDir(dir)
	switch {
	case len(entries) > 0:
		return fmt.Errorf("the folder %s is not empty", dir)
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return err
	}
	digits := max(2, len(strconv.Itoa(len(tests))))
	for i, test := range tests {
		if err := test.write(ctx, filepath.Join(dir, fmt.Sprintf("%0*d", digits, i+1)), format); err != nil {
			return err
		}
	}
	return nil
}

func (t Test) write(ctx context.Context, base string, format judge.Format) error {
	var answers bytes.Buffer
	out := judge.NewWriter(&answers, format)
	for _, p := range t {
		r, err := auto.Solver{}.Solve(ctx, p, algorithms.Limits{})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := out.Write(judge.Answer{Solvable: r.Solvable, Moves: r.Moves, Plan: r.Plan}); err != nil {
			return err
		}
	}
	input, err := format.Input(t...)
	if err := cmp.Or(err, out.Flush()); err != nil {
		return err
	}
	return cmp.Or(os.WriteFile(base+".in", []byte(input), 0o666), os.WriteFile(base+".out", answers.Bytes(), 0o666))
}
