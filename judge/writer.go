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

// ErrNoPlan reports an answer of "no plan" in a format that cannot say so.
var ErrNoPlan = errors.New("the puzzle has no plan, which the format cannot say")

// A Writer writes answers as the judge expects them. Plans are streamed. Call
// Flush after the last.
type Writer struct {
	// ID is copied into what is written next, if the format has a place for
	// it. It is JSON text, as [Reader.ID] returns it, or "" for none.
	ID string

	format  Format
	answers answerForm
	out     *bufio.Writer
	answer  Answer // the one being written, which would else be allocated
}

// NewWriter returns a Writer of answers in a format.
func NewWriter(w io.Writer, f Format) *Writer {
	return &Writer{format: f, answers: f.find().answers, out: bufio.NewWriterSize(w, chunk)}
}

// Write writes one answer.
func (w *Writer) Write(a Answer) error {
	if form, ok := w.answers.(*counts); ok && form.saysNoPlan() {
		return form.write(w, &a) // A direct call spares a million lines a copy each.
	}
	if _, isUnknown := w.answers.(unknown); !a.Solvable && !w.answers.saysNoPlan() && !isUnknown {
		return ErrNoPlan
	}
	w.answer = a
	return w.answers.write(w, &w.answer)
}

// WriteFailure writes what stands for a puzzle that failed, or nothing unless
// the format [Format.SaysFailure].
func (w *Writer) WriteFailure(failure error) error {
	if form, ok := w.answers.(failureForm); ok {
		return form.writeFailure(w, failure)
	}
	return nil
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }

func (w *Writer) writeCount(moves int64) error {
	line := strconv.AppendInt(w.out.AvailableBuffer(), moves, 10)
	_, err := w.out.Write(append(line, '\n'))
	return err
}

func (w *Writer) writeLine(text string) error {
	line := append(w.out.AvailableBuffer(), text...)
	_, err := w.out.Write(append(line, '\n'))
	return err
}
