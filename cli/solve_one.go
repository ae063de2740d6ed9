package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// solveOne answers the puzzle that the flags give.
func (o *solveOptions) solveOne() error {
	var a judge.Answer
	o.explains = true
	p, err := o.fields.Puzzle()
	if err == nil {
		begun := time.Now()
		err = o.answer(&p, !o.count, &a)
		if o.plot != "" {
			err = cmp.Or(o.draw(p, begun), err)
		}
	}
	out := judge.NewWriter(os.Stdout, judge.JSONL)
	switch {
	case o.json && err != nil:
		return cmp.Or(out.WriteFailure(err), out.Flush(), err)
	case o.json:
		return cmp.Or(out.Write(a), out.Flush())
	case err != nil:
		return err
	case !a.Solvable:
		return emit("no plan: " + a.Reason + "\n")
	case o.count:
		return emit(fmt.Sprintln(a.Moves))
	}
	return showPlan(p, a)
}

// showPlan streams each move, with what the jugs then hold.
func showPlan(p jug.Puzzle, a judge.Answer) error {
	out, replay := bufio.NewWriter(os.Stdout), jug.NewReplay(p)
	numberWidth := len(strconv.FormatInt(a.Moves, 10))
	widths := make([]int, p.Jugs())
	line := fmt.Appendf(nil, "%*s  %-8s", numberWidth, "", "move")
	for i := range widths {
		widths[i] = max(len("jug 1"), len(strconv.FormatInt(p.Capacity(i+1), 10)))
		line = fmt.Appendf(line, "  %*s", widths[i], fmt.Sprint("jug ", i+1))
	}
	line = append(line, '\n')
	row := func(move string) error {
		line = fmt.Appendf(line, "%*d  %-8s", numberWidth, replay.Moves(), move)
		for i, width := range widths {
			line = fmt.Appendf(line, "  %*d", width, replay.State()[i])
		}
		_, err := out.Write(append(line, '\n'))
		line = line[:0]
		return err
	}
	if err := row("start"); err != nil {
		return err
	}
	for m := range a.Plan.All() {
		if err := replay.Do(m); err != nil {
			return err
		}
		if err := row(m.String()); err != nil {
			return err
		}
	}
	if err := replay.Done(); err != nil {
		return err
	}
	promise := "the fewest possible"
	if !a.Shortest {
		promise = "perhaps not the fewest"
	}
	_, err := fmt.Fprintf(out, "%s, %s, by %s\n", units.Count(a.Moves, "move"), promise, a.Solver)
	return cmp.Or(err, out.Flush())
}
