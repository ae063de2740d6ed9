package judge

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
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

// counts are answers of one word: the number of moves, or noPlan.
type counts struct{ noPlan string }

func (f *counts) saysNoPlan() bool { return f.noPlan != "" }

func (f *counts) write(w *Writer, a *Answer) error {
	if a.Solvable {
		return w.writeCount(a.Moves)
	}
	return w.writeLine(f.noPlan)
}

func (f *counts) check(c *Checker) (claim, error) {
	word, err := c.word(startsLine)
	if err != nil {
		return claim{}, err
	}
	if moves, ok := natural(word); ok {
		return claim{moves: moves}, nil
	}
	if string(word) != f.noPlan {
		return claim{}, c.wrong("%.40q is neither a number of moves nor %s", word, f.noPlan)
	}
	return claim{moves: NoPlan}, nil
}

// natural reads a number as a program prints it: no sign, no leading zero.
func natural(word []byte) (int64, bool) {
	v, err := strconv.ParseUint(string(word), 10, 63)
	return int64(v), err == nil && (word[0] != '0' || len(word) == 1)
}

// replayCounted replays the moves that follow a count. readMove returns io.EOF
// if there is no more text.
func (c *Checker) replayCounted(count int64, readMove func(*Checker) (jug.Move, error)) (claim, error) {
	c.replay = jug.NewReplay(c.puzzle)
	for c.replay.Moves() < count {
		m, err := readMove(c)
		if errors.Is(err, io.EOF) {
			return claim{}, c.wrong("the count is %d, but the answer ends %s", count, c.progress())
		}
		if err != nil {
			return claim{}, err
		}
		if err := c.replay.Do(m); err != nil {
			return claim{}, c.wrong("%w", err)
		}
	}
	missed := c.replay.Done()
	if missed == nil {
		return claim{moves: count, replayed: true}, nil
	}
	verdict := c.wrong("%w", missed) // on the line of the last move
	if _, err := c.word(startsLine); err == nil {
		verdict = c.wrong("the count is %d and more output follows; %w", count, missed)
	}
	return claim{}, verdict
}

// twoJugMoves are all the moves of two jugs and a tap.
var twoJugMoves = [...]jug.Move{jug.Fill(1), jug.Fill(2), jug.Empty(1), jug.Empty(2), jug.Pour(1, 2), jug.Pour(2, 1)}

// moveLines are how a format writes each of twoJugMoves.
type moveLines [len(twoJugMoves)]string

func (lines *moveLines) write(w *Writer, plan jug.Plan) error {
	for m := range plan.All() {
		i := slices.Index(twoJugMoves[:], m)
		if i < 0 {
			return fmt.Errorf("%s cannot say the move %q", w.format, m)
		}
		if err := w.writeLine(lines[i]); err != nil {
			return err
		}
	}
	return nil
}
