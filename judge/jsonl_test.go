package judge_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/jugbench/jugbench/internal/tuning"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

const level = `"jugs":[3,5],"amount":4`

// labels returns the place, id and group of each puzzle, or its id and error.
func labels(source io.Reader) (found []string) {
	r := judge.NewReader(source, judge.JSONL)
	for {
		switch err := r.Read(new(jug.Puzzle)); {
		case errors.Is(err, io.EOF):
			return found
		case err != nil:
			found = append(found, r.ID()+"|"+err.Error())
		default:
			found = append(found, r.Place()+"|"+r.ID()+"|"+r.Group())
		}
	}
}

func TestLabels(t *testing.T) {
	for text, want := range map[string][]string{
		`{"id":"a\"1",@,"group":"\u003cb>"}` + "\n{@}\n" + `{@,"id":+007}` + "\n" + `{@,"id":12345678901234567890123}`: {
			`line 1, id "a\"1"|"a\"1"|<b>`, "line 2||", "line 3, id 7|7|", "line 4, id 12345678901234567890123|12345678901234567890123|",
		},
		// Between strings full-width characters are ASCII, and within them they stay.
		`{"id"："关（１）\"，"，"group":"Ａ　Ｂ","ｊｕｇｓ":[３,"５"],"amount":"４"}`: {
			`line 1, id "关（１）\"，"|"关（１）\"，"|Ａ　Ｂ`,
		},
		// A bad puzzle has its id, wherever that stands, and the next has its own.
		`{"x":{"id":1,"y":"}"},"id":2}` + "\n" + `{"id":3,"jugs":[3,` + "\n{@}": {
			`2|line 1: id 2: unknown field "x": the fields are jugs, start, tap, amount, in, state, halves, total, id, group; to pass over others, name them with --ignore-field`,
			"3|line 2: id 3: jugs: the JSON is cut off",
			"line 3||",
		},
		`{"jugs":[NaN,5],"id":"after"}`: {`"after"|line 1: id "after": jugs: this is not JSON: invalid character 'N' at start of value`},
		// An object may take several lines, and one that is cut off spoils no other.
		"{\n \"id\": 1,\n\n @\n}\n{@,\n \"id\": 2}\n{\n \"id\": 3,\n  {\n@}\n{\n@,\n\"x\":1\n}\n{@},\n{\n@": {
			"line 1, id 1|1|", "line 6, id 2|2|", "3|line 8: id 3: the JSON is cut off", "line 10||",
			`|line 12: unknown field "x": the fields are jugs, start, tap, amount, in, state, halves, total, id, group; to pass over others, name them with --ignore-field`,
			`|line 16: "," follows the object; write one puzzle on each line`, "|line 17: the JSON is cut off",
		},
		"Levels\n [\n {\n  @,\"id\":\"]}\"\n },\n 7, {\"jugs\":[0,1],\"id\":9},\n{@}]\n": {
			`line 3, item 1, id "]}"|"]}"|`,
			`|line 6: item 2: want an object, not "7"`,
			"9|line 6: item 3, id 9: jugs: a capacity must be at least 1, not 0",
			"line 7, item 4||",
		},
	} {
		text = strings.ReplaceAll(text, "@", level)
		for _, saved := range []string{text, wide("\uFEFF"+text, false), savings["CRLF"](text)} {
			for _, source := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
				if got := labels(source); !slices.Equal(got, want) {
					t.Errorf("%q:\n got %q\nwant %q", saved, got, want)
				}
			}
		}
	}
}

func TestAnArrayReadsLikeItsLines(t *testing.T) {
	const puzzles = 50_000 // past the limit on a line
	lines := strings.Repeat("{"+level+"}\n", puzzles)
	array := "[" + strings.ReplaceAll(strings.TrimSpace(lines), "\n", ",") + "]"
	if got, notes, errs := read(strings.NewReader(array), judge.JSONL); got != lines || notes != "" || errs != nil {
		t.Errorf("got %d bytes, notes %q, errors %v", len(got), notes, errs)
	}
}

func TestEveryCutOfAnArrayIsAnError(t *testing.T) {
	array := "[\n{" + level + `,"id":"]"},` + "\n{" + level + "}\n]"
	for n := 1; n < len(array); n++ {
		_, _, errs := read(strings.NewReader(array[:n]), judge.JSONL)
		if len(errs) != 1 || !strings.Contains(errs[0].Error(), "the array is cut off") {
			t.Errorf("%q: got %v", array[:n], errs)
		}
	}
}

func TestAnObjectIsJudgedWithoutALookPastIt(t *testing.T) {
	for text, right := range map[string]bool{"{\n" + level + "\n}\n": true, "{" + level + "\n": false} {
		r := judge.NewReader(io.MultiReader(strings.NewReader(text), iotest.ErrReader(os.ErrClosed)), judge.JSONL)
		if err := r.Read(new(jug.Puzzle)); (err == nil) != right || errors.Is(err, os.ErrClosed) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAnArrayIsStreamed(t *testing.T) {
	r := judge.NewReader(io.MultiReader(strings.NewReader("[{"+level+"}"), iotest.ErrReader(os.ErrClosed)), judge.JSONL)
	first, second := r.Read(new(jug.Puzzle)), r.Read(new(jug.Puzzle))
	if fault := new(judge.InputError); first != nil || !errors.Is(second, os.ErrClosed) || errors.As(second, &fault) {
		t.Errorf("got %v, and then %v", first, second)
	}
}

func TestAnAnswerHasItsPuzzlesIDOrNone(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)})
	for _, c := range []struct{ id, field, want string }{
		{`"a"`, ``, ""},
		{`"é<"`, `,"id":"\u00e9\u003c"`, ""},
		{`10`, `,"id":1.0e1`, ""},
		{`"a"`, `,"id":"b"`, `the answer has "b", and the puzzle has "a"`},
		{`7`, `,"id":"7"`, `the answer has "7", and the puzzle has 7`},
		{`9007199254740993`, `,"id":9007199254740992`, "the answer has 9007199254740992"},
		{``, `,"id":7`, "the puzzle has none"},
	} {
		checker := judge.NewChecker(strings.NewReader(`{"solvable":true,"moves":"6"`+c.field+"}"), judge.JSONL)
		checker.ID = c.id
		_, err := checker.Check(p, func() (int64, error) { return 6, nil })
		if (err == nil) != (c.want == "") || err != nil && (!errors.Is(err, judge.ErrWrong) || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s and %s: got %v, want %q", c.id, c.field, err, c.want)
		}
	}
}

// repeated is a head, then a piece so many thousand times, and then a tail.
func repeated(head, piece string, thousands int, tail string) io.Reader {
	block, parts := strings.Repeat(piece, 1000), []io.Reader{strings.NewReader(head)}
	for range thousands {
		parts = append(parts, strings.NewReader(block))
	}
	return io.MultiReader(append(parts, strings.NewReader(tail))...)
}

func TestCheckingAPlanTakesConstantMemory(t *testing.T) {
	const most = 1 << 20
	answer := repeated(`{"solvable":true,"plan":[`, `"fill 2",`, 500, `"pour 2 1"]}`)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := check(judge.JSONL, answer)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err != nil || allocated > most {
		t.Errorf("got %v, and %d bytes were allocated", err, allocated)
	}
}

// An endless is a text that repeats one byte for ever.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestEndlessTextIsRefused(t *testing.T) {
	text := func(start string, rest byte) io.Reader {
		return io.MultiReader(strings.NewReader(start), endless(rest))
	}
	for _, c := range []struct {
		format judge.Format
		start  string
		rest   byte
	}{{judge.HDU1495, "", '1'}, {judge.JSONL, `{"id":"`, 'a'}, {judge.JSONL, `[{"id":"`, 'a'}, {judge.JSONL, "[{" + level + "}", ' '}} {
		if _, _, errs := read(text(c.start, c.rest), c.format); len(errs) != 1 || !strings.Contains(errs[0].Error(), "the limit of") {
			t.Errorf("puzzles that start with %q: got %v", c.start, errs)
		}
	}
	for start, rest := range map[string]byte{"": ' ', "{": ' ', `{"reason":"`: 'a', `{"moves":`: '1'} {
		if err := check(judge.JSONL, text(start, rest)); !errors.Is(err, judge.ErrWrong) || !strings.Contains(err.Error(), "the limit of") {
			t.Errorf("answers that start with %q: got %v", start, err)
		}
	}
}

func TestIgnoredFieldsMayHoldAnything(t *testing.T) {
	want := jug.Must(jug.Spec{Jugs: []int64{3, 5}, Goal: jug.Amount(4)})
	for _, text := range []string{
		`{"ts":1.5e9,@,"ts":null,"start":"noon","user":{"a":1,"a":"\ud83d` + "\xe9" + `"}}`,
		"{\n  \"user\": [\n    {\n      \"jugs\": 0\n    }\n  ],\n  @\n}",
		`[{"user":[{"name":"]"}],@}]`,
	} {
		r := judge.NewReader(strings.NewReader(strings.ReplaceAll(text, "@", level)), judge.JSONL)
		r.Ignore = []string{"ts", "user", "start"}
		var p jug.Puzzle
		if err := r.Read(&p); err != nil || p != want || !errors.Is(r.Read(&p), io.EOF) {
			t.Errorf("%s: got %v, %v", text, p, err)
		}
	}
}

// The reader and package jug take an object apart with different libraries.
func TestAPuzzleIsReadAsEncodingJSONReadsIt(t *testing.T) {
	fields := []string{
		``, `,"amount":4`, `,"amount":"2"`, `,"amount":null`, `,"in":2.0`, `,"state":[0, 1e0]`, `,"state":[]`, `,"halves":true`, `,"halves":false`,
		`,"total":4`, `,"tap":false`, `,"tap":1`, `,"start":[1,2]`, `,"start":[1,null]`, `,"id":"x"`, `,"Tap":true`, `,`, `]`,
	}
	accepted, n := 0, len(fields)
	for i := range n * n * n {
		text := `{"jugs":[3,5]` + fields[i%n] + fields[i/n%n] + fields[i/n/n] + "}"
		var got, want jug.Puzzle
		err, plainErr := judge.NewReader(strings.NewReader(text), judge.JSONL).Read(&got), json.Unmarshal([]byte(text), &want)
		if got != want || (err == nil) != (plainErr == nil) {
			t.Fatalf("%s: got %v, %v, want %v, %v", text, got, err, want, plainErr)
		}
		if err == nil {
			accepted++
		}
	}
	if accepted == 0 {
		t.Error("no text was a puzzle")
	}
}

func BenchmarkRead(b *testing.B) {
	tuning.Only(b)
	for _, c := range []struct {
		format judge.Format
		line   string
	}{{judge.HDU1495, "100 37 63\n"}, {judge.JSONL, `{"jugs":[503,401],"amount":250}` + "\n"}} {
		b.Run(string(c.format), func(b *testing.B) {
			const lines = 100_000
			text := strings.Repeat(c.line, lines)
			for b.Loop() {
				r, n := judge.NewReader(strings.NewReader(text), c.format), 0
				for p := (jug.Puzzle{}); r.Read(&p) == nil; {
					n++
				}
				if n != lines {
					b.Fatalf("read %d puzzles", n)
				}
			}
			b.ReportMetric(0, "ns/op") // Zero hides the unit, which stands for one puzzle.
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*lines), "ns/line")
		})
	}
}

func BenchmarkCheckPlan(b *testing.B) {
	tuning.Only(b)
	const moves = 1_000_000
	p := jug.Must(jug.Spec{Jugs: []int64{1e6, 2e6, 3e6}, Goal: jug.Amount(1e6)})
	for _, c := range []struct {
		format judge.Format
		answer string
	}{
		{judge.Comoara2, fmt.Sprintln(moves) + strings.Repeat("3 1\n", moves)},
		{judge.JSONL, `{"solvable":true,"plan":[` + strings.Repeat(`"pour 3 1",`, moves-1) + `"pour 3 1"]}`},
	} {
		b.Run(string(c.format), func(b *testing.B) {
			for b.Loop() {
				if got, err := judge.NewChecker(strings.NewReader(c.answer), c.format).Check(p, nil); got != moves || err != nil {
					b.Fatal(got, err)
				}
			}
			b.ReportMetric(0, "ns/op") // Zero hides the unit, which stands for one puzzle.
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*moves), "ns/move")
		})
	}
}
