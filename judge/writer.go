package judge

import (
	"bufio"
	"errors"
	"io"
	"strconv"

	"github.com/jugbench/jugbench/jug"
)

// An Answer is what a solver found. Shortest, Solver and Reason appear in
// JSONL only.
type Answer struct {
	Solvable, Shortest bool
	Moves              int64
	// Plan is nil if only the count is wanted.
	Plan jug.Plan
	// Reason says why there is no plan.
	Solver, Reason string
}

// ErrNoPlan reports an answer of "no plan" in Comoara2, which cannot say so.
var ErrNoPlan = errors.New("the puzzle has no plan, which comoara2 cannot say")

// A Writer writes answers as the judge expects them. Plans are streamed. Call
// Flush after the last.
type Writer struct {
	format  Format
	problem *problem
	out     *bufio.Writer
}

// NewWriter returns a Writer of answers in a format.
func NewWriter(w io.Writer, f Format) *Writer {
	return &Writer{f, f.problem(), bufio.NewWriterSize(w, chunk)}
}

// Write writes one answer.
func (w *Writer) Write(a Answer) error {
	switch {
	case w.problem == &comoara2:
		return w.writePours(&a)
	case w.problem != nil && a.Solvable:
		return w.writeCount(a.Moves)
	case w.problem != nil:
		_, err := w.out.Write(append(append(w.out.AvailableBuffer(), w.problem.noPlan...), '\n'))
		return err
	case w.format == JSONL:
		return w.writeObject(&a)
	}
	return w.format.check()
}

func (w *Writer) writeCount(moves int64) error {
	_, err := w.out.Write(append(strconv.AppendInt(w.out.AvailableBuffer(), moves, 10), '\n'))
	return err
}

// WriteFailure writes the object that stands for a puzzle that failed. The
// other formats have none, and get nothing.
func (w *Writer) WriteFailure(failure error) (err error) {
	if w.format == JSONL {
		_, err = w.out.Write(append(appendField(nil, `{"error":`, failure.Error()), "}\n"...))
	}
	return err
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }
