package judge_test

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

var questions = map[judge.Format]string{
	judge.Comoara2: "3 5 8\n2\n",
	judge.HDU1495:  "7 4 3\n4 1 3\n",
	judge.BOJ14867: "3 7 3 2\n3 5 2 4\n",
	judge.Pour1:    "2\n5\n2\n3\n2\n3\n4\n",
	judge.POJ3414:  "3 5 2\n2 6 3\n",
	judge.UVa571:   "3 5 2\n",
	judge.JSONL:    `{"jugs":[3,5],"amount":2}`,
}

func check(f judge.Format, answers io.Reader) error {
	_, err := checkWithNote(f, answers)
	return err
}

func checkWithNote(f judge.Format, answers io.Reader) (string, error) {
	r, c := judge.NewReader(strings.NewReader(questions[f]), f), judge.NewChecker(answers, f)
	for p := (jug.Puzzle{}); r.Read(&p) == nil; {
		if _, err := c.Check(p, func() (int64, error) {
			fewest, _ := naive.Fewest(p, new(1000))
			return fewest, nil
		}); err != nil {
			return "", err
		}
	}
	return c.Note(), c.Done()
}

// Each case has a part of its verdict, or none if it is right.
var verdicts = []struct {
	format       judge.Format
	answer, want string
}{
	{judge.Comoara2, "2\n3 2\n2 1\n", ""},
	{judge.Comoara2, "3\n1 2\n3 2\n2 1\n", ""},
	{judge.Comoara2, "200000\n" + strings.Repeat("3 2\n", 199_999) + "2 1\n", ""},
	{judge.Comoara2, "200001\n" + strings.Repeat("3 2\n", 200_000) + "2 1\n", "more than the 200000"},
	{judge.Comoara2, "3\n3 2\n2 1\n", "the count is 3, but the answer ends after move 2, with the jugs holding 3, 2, 3"},
	{judge.Comoara2, "1\n3 2\n2 1\n", "the count is 1 and more output follows"},
	{judge.Comoara2, "2\n3 2\n2 1\n1 3\n", "line 4: there is extra output"},
	{judge.Comoara2, "2\n3 2\n2 2\n", "line 3: move 2 (pour 2 2), with the jugs holding 0, 5, 3: a jug cannot be poured into itself"},
	{judge.Comoara2, "2\n3 2\n2 4\n", `move 2, with the jugs holding 0, 5, 3: there is no jug "4"`},
	{judge.Comoara2, "2\n0 2\n2 1\n", `there is no jug "0"`},
	{judge.Comoara2, "2\n3,2\n2,1\n", `there is no jug "3,2"`},
	{judge.Comoara2, "", "the answer is missing"},
	{judge.HDU1495, "NO\n3\n", ""},
	{judge.HDU1495, "no\n3\n", `line 1: "no" is neither`},
	{judge.HDU1495, "debug\nNO\n3\n", `line 1: "debug" is neither`},
	{judge.HDU1495, "NO\n03\n", `line 2: "03"`},
	{judge.HDU1495, "NO\n+3\n", `line 2: "+3"`},
	{judge.HDU1495, "NO\n4\n", "line 2: it gives 4, but the fewest moves are 3"},
	{judge.HDU1495, "NO\nNO\n", "it gives no plan, but there is one"},
	{judge.HDU1495, "3\n3\n", "it gives 3, but there is no plan"},
	{judge.HDU1495, "NO\n", "line 2: the answer is missing"},
	{judge.HDU1495, "NO\n3\n\x00", "not plain text"},
	{judge.BOJ14867, "9\n-1\n", ""},
	{judge.BOJ14867, "9\nNO\n", `"NO" is neither a number of moves nor -1`},
	{judge.Pour1, "2\n-1\n", ""},
	{judge.Pour1, "2\nimpossible\n", "neither a number of moves nor -1"},
	{judge.POJ3414, "2\nFILL(2)\nPOUR(2,1)\nimpossible\n", ""},
	{judge.POJ3414, "3\nDROP(1)\nFILL(2)\nPOUR(2,1)\nimpossible\n", "it gives 3, but the fewest moves are 2"},
	{judge.POJ3414, "2\nimpossible\n", `move 1, with the jugs holding 0, 0: "impossible" is not FILL(i)`},
	{judge.POJ3414, "2\n", "the count is 2, but the answer ends after move 0"},
	{judge.POJ3414, "2\nFILL(1)\nPOUR(1,2)\nimpossible\n", "the jugs hold 0, 3"},
	{judge.POJ3414, "2\nFILL(2)\nPOUR(2, 1)\nimpossible\n", `line 3: move 2, with the jugs holding 0, 5: "POUR(2,"`},
	{judge.POJ3414, "impossible\nimpossible\n", "there is one of 2 moves"},
	{judge.POJ3414, "2\nFILL(2)\nPOUR(2,1)\nImpossible\n", "nor impossible"},
	{judge.UVa571, "fill B\npour B A\nsuccess\n", ""},
	{judge.UVa571, "empty A\nfill B\npour B A\nempty A\nsuccess\n", ""},
	{judge.UVa571, "fill B\npour B A\nempty A\npour B A\nsuccess\n", ""},
	{judge.UVa571, "success\n", "jug B must hold 2"},
	{judge.UVa571, "fill B\npour B A\n", `ends without "success" after move 2`},
	{judge.UVa571, "fill B\npour B B\nsuccess\n", `line 2: move 2, with the jugs holding 0, 5: "pour B B" is none of`},
	{judge.UVa571, "fill b\n", `"fill b" is none of`},
	{judge.UVa571, "fill B\npour B A\nsuccess\nsuccess\n", "line 4: there is extra output"},
	{judge.JSONL, `{"solvable":true,"moves":4,"shortest":false}`, "needs its plan"},
	{judge.JSONL, `{"solvable":true,"moves":2,"plan":null,"error":null}`, ""},
	{judge.JSONL, `{"solvable":null,"moves":2}`, "solvable is missing"},
	{judge.JSONL, `{"solvable":true,"moves":02}`, "this is not JSON: invalid character '2'"},
	{judge.JSONL, `{"solvable":true,"moves":"02"}`, "want a number"},
	{judge.JSONL, "\n{\n\"solvable\":true,\n\"moves\":x\n}\n", "line 4: moves: this is not JSON"},
	{judge.JSONL, `{"solvable":true,"moves":2,"shortest":true,"solver":"x"}` + "\n", ""},
	{judge.JSONL, `{"plan":["fill 1","empty 1","fill 2","pour 2 1"],"solvable":true}`, ""},
	{judge.JSONL, `{"plan":["fill 2","fill 2","pour 2 1"],"solvable":true,"shortest":true}`, "the fewest moves are 2"},
	{judge.JSONL, `{"solvable":true,"moves":3,"plan":["fill 2","pour 2 1"]}`, "the count is 3"},
	{judge.JSONL, `{"solvable":true,"plan":["fill 2","pour 2 3"]}`, "move 2 (pour 2 3), with the jugs holding 0, 5"},
	{judge.JSONL, `{"solvable":true,"plan":["fill 2","drink"]}`, `move 2, with the jugs holding 0, 5: "drink"`},
	{judge.JSONL, `{"solvable":true,"plan":["fill 2"]}`, "the jugs hold 0, 5"},
	{judge.JSONL, `{"solvable":true,"moves":4}`, "the fewest moves are 2"},
	{judge.JSONL, `{"solvable":true,"moves":-1}`, "neither a plan nor a count"},
	{judge.JSONL, `{"solvable":false}`, "there is one"},
	{judge.JSONL, `{"error":"sorry"}`, "is no answer"},
	{judge.JSONL, `{"solvable":true,"moves":2}{}`, "extra output"},
	{judge.JSONL, "\n", "the answer is missing"},
}

func TestVerdicts(t *testing.T) {
	for _, c := range verdicts {
		err := check(c.format, strings.NewReader(c.answer))
		if c.want == "" && err != nil || c.want != "" && (!errors.Is(err, judge.ErrWrong) || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%.60q: got %v, want %q", c.answer, err, c.want)
		}
		for name, save := range savings {
			if err := check(c.format, strings.NewReader(save(c.answer))); (err == nil) != (c.want == "") {
				t.Errorf("%.60q, %s: got %v, want %q", c.answer, name, err, c.want)
			}
		}
	}
}

func TestPoursAreCappedUpToTheJudgesSize(t *testing.T) {
	answer := "200001\n" + strings.Repeat("3 1\n", 200_001)
	for size, capped := range map[int64]bool{100_000: true, 100_001: false} {
		p, _ := judge.Comoara2.Puzzle(1, size-1, size, 1)
		if _, err := judge.NewChecker(strings.NewReader(answer), judge.Comoara2).Check(p, nil); errors.Is(err, judge.ErrWrong) != capped {
			t.Errorf("size %d: got %v", size, err)
		}
	}
}

func TestAFailedReadIsNoVerdict(t *testing.T) {
	for _, f := range judge.Formats() {
		if err := check(f, iotest.ErrReader(os.ErrClosed)); !errors.Is(err, os.ErrClosed) || errors.Is(err, judge.ErrWrong) {
			t.Errorf("%s: got %v", f, err)
		}
	}
}

// Any text gets a verdict, and only one text of printable ASCII is right for a count.
func FuzzChecker(f *testing.F) {
	for _, c := range verdicts {
		f.Add(c.answer[:min(200, len(c.answer))])
	}
	f.Fuzz(func(t *testing.T, answer string) {
		plain := !strings.ContainsFunc(answer, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' })
		for _, format := range judge.Formats() {
			err := check(format, strings.NewReader(answer))
			right := strings.Join(strings.Fields(answer), " ") == "NO 3"
			if err != nil && !errors.Is(err, judge.ErrWrong) || format == judge.HDU1495 && plain && right != (err == nil) {
				t.Fatalf("%s: got %v", format, err)
			}
		}
	})
}
