package judge_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

func TestWhatEachFormatAsks(t *testing.T) {
	type row struct {
		format                            judge.Format
		fewest, shortest, noPlan, failure bool
		about                             string
	}
	want := []row{
		{"comoara2", false, false, false, false, "A B C, then M"},
		{"hdu1495", true, true, true, false, "lines of S N M, up to 0 0 0"},
		{"boj14867", true, true, true, false, "lines of a b c d"},
		{"pour1", true, true, true, false, "the number of puzzles, then a b c for each"},
		{"poj3414", false, true, true, false, "lines of A B C"},
		{"uva571", false, false, false, false, "lines of Ca Cb N"},
		{"jsonl", false, false, true, true, "a JSON object on each line, or an array of them"},
	}
	var got []row
	for _, f := range judge.Formats() {
		got = append(got, row{f, f.AsksFewest(), f.NeedsShortest(), f.SaysNoPlan(), f.SaysFailure(), f.Describe()})
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// A puzzle that the start meets is the one that an empty plan would solve.
func TestNoFormatAcceptsAnEmptyAnswer(t *testing.T) {
	met := jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(0)})
	for _, f := range append(judge.Formats(), "", "unknown") {
		for _, answer := range []string{"", "\n \n", "\uFEFF", "\x1A"} {
			_, err := judge.NewChecker(strings.NewReader(answer), f).Check(met, func() (int64, error) { return 0, nil })
			if err == nil || errors.Is(err, judge.ErrWrong) != slices.Contains(judge.Formats(), f) {
				t.Errorf("%q, %q: got %v", f, answer, err)
			}
		}
	}
}

func TestAnUnknownFormatDoesNothing(t *testing.T) {
	const f judge.Format = "unknown"
	_, input := f.Input()
	_, puzzle := f.Puzzle(3, 5, 4)
	for i, err := range []error{
		input, puzzle,
		judge.NewReader(strings.NewReader("3 5 4"), f).Read(new(jug.Puzzle)),
		judge.NewWriter(io.Discard, f).Write(judge.Answer{}),
		judge.NewChecker(strings.NewReader(""), f).Done(),
	} {
		if err == nil || !strings.Contains(err.Error(), "unknown format") {
			t.Errorf("call %d: got %v", i, err)
		}
	}
}

// written returns the answers to a format's questions, as its Writer gives them.
func written(t *testing.T, f judge.Format) string {
	var answers strings.Builder
	r, w := judge.NewReader(strings.NewReader(questions[f]), f), judge.NewWriter(&answers, f)
	for p := (jug.Puzzle{}); r.Read(&p) == nil; {
		result, err := euclid.Solver{}.Solve(context.Background(), p, algorithms.Limits{})
		answer := judge.Answer{Solvable: result.Solvable, Moves: result.Moves, Plan: result.Plan}
		if err := errors.Join(err, w.Write(answer), w.Flush()); err != nil {
			t.Fatalf("%s: %v", f, err)
		}
	}
	return answers.String()
}

func TestEachFormatAcceptsItsOwnAnswersAndNoPartOfThem(t *testing.T) {
	for _, f := range judge.Formats() {
		answers := written(t, f)
		if note, err := checkWithNote(f, strings.NewReader(answers)); err != nil || note != "" {
			t.Errorf("%s: %q gave %v and the note %q", f, answers, err, note)
		}
		for n := range len(answers) - 1 {
			if err := check(f, strings.NewReader(answers[:n])); !errors.Is(err, judge.ErrWrong) {
				t.Errorf("%s: %q gave %v", f, answers[:n], err)
			}
		}
	}
}

func TestNoteOnLayout(t *testing.T) {
	for _, c := range []struct {
		format       judge.Format
		answer, want string
	}{
		{judge.HDU1495, "\n NO \r\n\r\n3", ""},
		{judge.HDU1495, "NO 3\n", "line 1 has what belongs on several lines"},
		{judge.Comoara2, "2 3 2\n2 1\n", "line 1 has what belongs on several lines"},
		{judge.Comoara2, "2\n3 2\n2\n1\n", "line 4 has what belongs on line 3"},
		{judge.POJ3414, "2\nFILL(2) POUR(2,1)\nimpossible\n", "line 2 has what belongs on several lines"},
		{judge.UVa571, "fill B\npour B A success\n", "line 2 has what belongs on several lines"},
		{judge.JSONL, "{\"solvable\":true,\n\"moves\":2}\n", "line 2 has what belongs on line 1"},
	} {
		note, err := checkWithNote(c.format, strings.NewReader(c.answer))
		if err != nil || !strings.HasSuffix(note, c.want) || (note == "") != (c.want == "") {
			t.Errorf("%q: got %q and %v, want %q", c.answer, note, err, c.want)
		}
	}
}
