package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// A batch answers the puzzles of a file, one after another.
type batch struct {
	*solveOptions
	in   *input
	out  *judge.Writer
	plan bool
	// direct calls euclid at once, which needs no time limit. The calls on the
	// way there would take a third of the time for a line.
	direct bool

	plotted int // the puzzles that have come to --plot
}

// leadsToEuclid reports whether s would hand euclid every puzzle that euclid handles.
func leadsToEuclid(s algorithms.Solver) bool { return s == auto.Solver{} || s == euclid.Solver{} }

// solveFile answers a file of puzzles. Its exit code is that of the first failure.
func (o *solveOptions) solveFile(ctx context.Context, path string) error {
	in, err := o.format.open(path)
	if err != nil {
		return err
	}
	written := o.format.Format
	if o.json {
		written = judge.JSONL
	}
	o.needsShortest, o.explains = o.format.NeedsShortest(), written.SaysFailure()
	b := &batch{
		solveOptions: o, in: in, out: judge.NewWriter(os.Stdout, written),
		plan:   !o.count && !written.AsksFewest(),
		direct: written.AsksFewest() && leadsToEuclid(o.solver) && o.plot == "",
	}
	in.Wait = func() error { return cmp.Or(b.out.Flush(), ctx.Err()) }
	var first error
	for {
		err := b.untilError(ctx)
		if errors.Is(err, io.EOF) {
			break
		}
		if fault := new(judge.InputError); !errors.As(err, &fault) || ctx.Err() != nil {
			return cmp.Or(b.out.Flush(), err)
		}
		b.out.ID = in.ID()
		if err := cmp.Or(b.out.WriteFailure(err), b.out.Flush()); err != nil {
			return err
		}
		say("%v", in.named(err))
		if first == nil {
			first = exitCode(err)
		}
		if !o.format.SaysFailure() {
			break
		}
	}
	return cmp.Or(b.out.Flush(), first)
}

// untilError answers puzzles up to io.EOF, an InputError for a failure of one
// puzzle, or any other error for a failure of the files.
func (b *batch) untilError(ctx context.Context) error {
	var p jug.Puzzle // From the heap it would be copied twice for each call.
	for {
		if err := b.in.Read(&p); err != nil {
			return err
		}
		if b.direct {
			if r, err := (euclid.Solver{}).Count(ctx, p, b.limits); err == nil {
				if err := b.out.Write(judge.Answer{Solvable: r.Solvable, Moves: r.Moves}); err != nil {
					return err
				}
				continue
			}
		}
		var err error
		if b.plot == "" {
			err = b.writeAnswer(&p)
		} else {
			err = b.writeAndDraw(&p)
		}
		if err != nil {
			return err
		}
	}
}

// writeAndDraw draws the first puzzle, even if its answer fails.
func (b *batch) writeAndDraw(p *jug.Puzzle) error {
	b.plotted++
	begun := time.Now()
	err := b.writeAnswer(p)
	switch b.plotted {
	case 1:
		return cmp.Or(b.draw(*p, begun), err)
	case 2:
		say("%s shows the first puzzle only", b.plot)
	}
	return err
}

func (b *batch) writeAnswer(p *jug.Puzzle) error {
	var a judge.Answer
	if err := b.answer(p, b.plan, &a); err != nil {
		return b.in.Fault(err)
	}
	b.out.ID = b.in.ID()
	err := b.out.Write(a)
	if err != nil && errors.Is(err, judge.ErrNoPlan) {
		return b.in.noPlan(p)
	}
	return err
}
