package judge_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// read returns the puzzles as a clean file, the notes, and the errors.
func read(source io.Reader, f judge.Format) (clean, notes string, errs []error) {
	r := judge.NewReader(source, f)
	r.Note = func(line int, note string) { notes += fmt.Sprintf("%d: %s\n", line, note) }
	var puzzles []jug.Puzzle
	var p jug.Puzzle
	for err := r.Read(&p); !errors.Is(err, io.EOF); err = r.Read(&p) {
		if err != nil {
			errs = append(errs, err)
		} else {
			puzzles = append(puzzles, p)
		}
	}
	clean, err := f.Input(puzzles...)
	if err != nil {
		panic(err)
	}
	return clean, notes, errs
}

func wide(text string, bigEndian bool) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if b = append(b, byte(unit), byte(unit>>8)); bigEndian {
			slices.Reverse(b[len(b)-2:])
		}
	}
	return string(b)
}

var cleanFiles = map[judge.Format]string{
	judge.Comoara2: "3 5 8\n4\n100 100 200\n100\n",
	judge.HDU1495:  "7 4 3\n200 100 100\n0 0 0\n",
	judge.BOJ14867: "3 7 3 2\n1000000000000000000 5 0 1\n",
	judge.Pour1:    "2\n5\n2\n3\n200\n300\n400\n",
	judge.POJ3414:  "3 5 4\n",
	judge.UVa571:   "3 5 4\n101 200 100\n",
	judge.JSONL:    `{"jugs":[3,1000000000000000000],"amount":4,"in":2}` + "\n" + `{"jugs":[3,5],"tap":false,"start":[1,2],"halves":true}` + "\n",
}

// savings are the ways of saving a file that change only spacing and encoding.
var savings = map[string]func(string) string{
	"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
	"CR":              strings.NewReplacer("\n", "\r").Replace,
	"tabs":            strings.NewReplacer(" ", "\t").Replace,
	"odd spaces":      strings.NewReplacer(" ", "\u00A0\u3000", "\n", " \xA0\n\n").Replace,
	"BOM":             func(s string) string { return "\uFEFF" + s },
	"no last newline": strings.TrimSpace,
	"Ctrl-Z":          func(s string) string { return s + "\x1A" },
	"UTF-16":          func(s string) string { return wide("\uFEFF"+s, false) },
	"UTF-16, big":     func(s string) string { return wide("\uFEFF"+s, true) },
}

func TestSavedFilesReadAsCleanOnes(t *testing.T) {
	for f, clean := range cleanFiles {
		texts := map[string]string{
			"full-width": strings.NewReplacer("3", "３", "0", "０", ",", "，").Replace(clean),
			"padded":     strings.NewReplacer("3", "+03", "4", "004").Replace(clean),
			"commas":     strings.NewReplacer(" ", ",").Replace(clean),
			"semicolons": strings.NewReplacer(" ", "; ").Replace(clean),
		}
		for name, save := range savings {
			texts[name] = save(clean)
		}
		for name, text := range texts {
			for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
				if got, notes, errs := read(source, f); got != clean || notes != "" || errs != nil {
					t.Errorf("%s, %s: got %q, notes %q, errors %v", f, name, got, notes, errs)
				}
			}
		}
	}
}

func TestOddButClearInput(t *testing.T) {
	for _, c := range []struct {
		format           judge.Format
		text, want, note string
	}{
		{judge.HDU1495, "Cola 😀\nS,N,M\n\"4\",\"1\",\"3\",\n,,\n", "4 1 3\n0 0 0\n", "2: skipped the title \"S,N,M\""},
		{judge.HDU1495, "Caf\xe9\n4\n1\n3", "4 1 3\n0 0 0\n", "1: skipped the title"},
		{judge.HDU1495, "4 1 3\n0 0 0\n\n2 1 1\n", "4 1 3\n0 0 0\n", "4: skipped the data after 0 0 0"},
		{judge.HDU1495, "# 4 1 3\nTest 1\n0 0 0", "0 0 0\n", "2: skipped"},
		{judge.HDU1495, "0 0 0", "0 0 0\n", ""},
		{judge.Comoara2, "5 3 8 4", "5 3 8\n4\n", ""},
		{judge.Pour1, "Pouring water 1\n2\n5,2,3\n\n2 3\n4", "2\n5\n2\n3\n2\n3\n4\n", "1: skipped the title"},
		{judge.Pour1, "1 5 2 3", "1\n5\n2\n3\n", ""},
		{judge.Pour1, "0", "0\n", ""},
		{judge.JSONL, `{"jugs":[3,5],"start":null,"tap":null,"amount":4,"in": null,"state":null,"halves":null,"id":null,"group":null}`, `{"jugs":[3,5],"amount":4}` + "\n", ""},
		{judge.JSONL, `{"jugs":[100,050],"amount":4}`, `{"jugs":[100,50],"amount":4}` + "\n", ""},
		{judge.JSONL, `{"jugs":[001,050,1000,060,7, 080,1,0500],"amount":4}`, `{"jugs":[1,50,1000,60,7,80,1,500],"amount":4}` + "\n", ""},
		{judge.JSONL, `[{"jugs":["1000000000000000000"," +05"],"amount":"0"}]`, `{"jugs":[1000000000000000000,5],"amount":0}` + "\n", ""},
		{judge.JSONL, "My puzzles\n" + `{ "amount": 4.0, "jugs": [1e18, 50e-1], "halves": false }`, `{"jugs":[1000000000000000000,5],"amount":4}` + "\n", "1: skipped"},
		{judge.JSONL, `{"jugs":[9007199254740993,5],"state":[-0,0.0]}`, `{"jugs":[9007199254740993,5],"state":[0,0]}` + "\n", ""},
	} {
		got, notes, errs := read(strings.NewReader(c.text), c.format)
		if got != c.want || !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") || errs != nil {
			t.Errorf("%q: got %q, notes %q, errors %v", c.text, got, notes, errs)
		}
	}
}

var badInput = []struct {
	format     judge.Format
	text, want string
}{
	{judge.HDU1495, "", "line 1: the file is empty"},
	{judge.HDU1495, "only a title\n", "line 1: the file is empty, or has no puzzle"},
	{judge.HDU1495, "-4 1 3", `line 1: "-4" is negative`},
	{judge.HDU1495, "l4 1 3", `line 1: "l4" is not a number`},
	{judge.HDU1495, "#DIV/0!,1,3\n4 1 3", `line 1: "#DIV/0!" is not a number`},
	{judge.HDU1495, "about 4,1,3\n4 1 3", `line 1: "about" is not a number`},
	{judge.HDU1495, "(4 1 3)", `line 1: "(4" is not a number`},
	{judge.HDU1495, "4 1 3\nend", `line 2: "end" is not a number`},
	{judge.HDU1495, "4 4 0", "line 1: jugs: a capacity must be at least 1"},
	{judge.HDU1495, "5 1 3", "line 1: the sum is wrong"},
	{judge.HDU1495, "4 1.5 2.5", `"1.5" has a decimal point`},
	{judge.HDU1495, "4e3 1 3", "has an exponent"},
	{judge.HDU1495, "4;1,5;2,5", "no decimal or thousands separator"},
	{judge.HDU1495, "100,000 40,000 60,000", `"100,000" seems to have a thousands separator`},
	{judge.HDU1495, "4,,1,3", "a number is missing"},
	{judge.HDU1495, "7 4\n3 1 2\n", "line 1: a hdu1495 puzzle is 3 numbers, S N M, and this has 2; line 2 has 3"},
	{judge.HDU1495, "4 1 3\r\n\r\n7 4", "line 3: a hdu1495 puzzle is 3 numbers, S N M, and this has 2; the file may be cut off"},
	{judge.HDU1495, "4 1 3 2 1 1", "this has 6"},
	{judge.BOJ14867, "3,000 5,000", "thousands separator"},
	{judge.BOJ14867, "3,001\n5,002", "thousands separator"},
	{judge.BOJ14867, "1000000000000000001 5 0 1", "is too large"},
	{judge.BOJ14867, "3 5 0 1\n\x00\x01", "line 2: the file is not plain text"},
	{judge.BOJ14867, "3 5 0 1\n\x1A3 5 0 2", "line 2: the file is not plain text: it goes on after a Ctrl-Z"},
	{judge.BOJ14867, wide("\uFEFF3 5 0 12", false)[:17], "is not a number"},
	{judge.BOJ14867, wide("3 5 0 1", false), "save it as UTF-8"},
	{judge.BOJ14867, "3 5 0 1" + strings.Repeat(" ", 1<<20), "line 1: the line is longer than the limit"},
	{judge.JSONL, `{"jugs":[3,5],"Amount":4}`, `unknown field "Amount"`},
	{judge.JSONL, `{"jugs":[3,5],"amount":4,"amount":2}`, "amount: the field is repeated"},
	{judge.JSONL, `{"amount":4,"jugs":[3,5],"amount":2}`, "amount: the field is repeated"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4.5}`, "amount: 4.5 is not a whole number"},
	{judge.JSONL, `{"jugs":[3,5],"amount":1e999999999999}`, "too large"},
	{judge.JSONL, `{"jugs":[3,5],"amount":"four"}`, `amount: want a number, not "four"`},
	{judge.JSONL, `{"jugs":[3,5],"amount":4,"start":none}`, "start: this is not JSON: invalid character 'o'"},
	{judge.JSONL, `{"jugs":[3,null],"amount":4}`, "jugs: want a number, not null"},
	{judge.JSONL, `{"jugs":[3,5],"amount":null}`, "goal: there is none"},
	{judge.JSONL, `{"jugs":[300,1,050],"amount":150}`, "jugs: 1,050 seems to have a thousands separator"},
	{judge.JSONL, `{"jugs":[3,5000],"state":[0,2,000]}`, "state: 2,000 seems to have a thousands separator"},
	{judge.JSONL, "{\n" + strings.Repeat(`"id":1,`+"\n", 1<<18) + "}", "line 1: the object is longer than the limit"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4,"start":[]}`, "start: 2 jugs need 2 amounts"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4,"in":4294967297}`, "in: there is no jug"},
	{judge.JSONL, `{"jugs":[3,5],"state":[0,0],"in":1}`, "there is no amount"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4`, "cut off"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4}{}`, "follows the object"},
	{judge.JSONL, `"jugs":[3,5],"amount":4}`, "want an object"},
	{judge.JSONL, `[3]`, "item 1: want an object"},
	{judge.JSONL, `3 5 4`, "want an object"},
	{judge.JSONL, `{"jugs":[3,5],"amount":"1.000"}`, "as a string it must be plain digits"},
	{judge.JSONL, `{"jugs":[3,5],"amount":""}`, "as a string it must be plain digits"},
	{judge.JSONL, `{"jugs":[3,"1000000000000000001"],"amount":1}`, "at most 10^18"},
	{judge.JSONL, `{"jugs":[3,"1,500"],"amount":1}`, "as a string it must be plain digits"},
	{judge.JSONL, `{"jugs":[3,[5,7]],"amount":1}`, "jugs: want a number, not [5"},
	{judge.JSONL, `{"jugs":[3,",,"],"amount":1}`, "jugs: want a number"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4,"id":true}`, "id: want a string or a number, not true"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4,"id":"Caf` + "\xe9" + `"}`, "id: the text is in neither UTF-8 nor UTF-16"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4,"group":" "}`, "group: the name is empty"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4,"group":"a\nb"}`, "unprintable character U+000A"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4,"group":"a\u202eb"}`, "unprintable character U+202E"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4,"group":"\u200d\u3000"}`, "the name is empty"},
	{judge.JSONL, `{"jugs":[3,5],"amount":4,"group":3}`, "group: want a string, not 3"},
	{judge.JSONL, "[\n]", "line 2: the file is empty, or has no puzzle"},
	{judge.JSONL, `[{"jugs":[3,5],"amount":4},]`, "a comma follows the last item"},
	{judge.JSONL, `[{"jugs":[3,5],"amount":4},,]`, "item 2 of the array is missing before ,"},
	{judge.JSONL, `[{"jugs":[3,5],"amount":4}` + "\n{}]", "line 2: a comma or ] must follow item 1"},
	{judge.JSONL, `[{"jugs":[3,5],"amount":4}]` + "\n[]", "line 2: more follows the array"},
	{judge.JSONL, "[{" + strings.Repeat(" ", 1<<20) + "}]", "item 1: the item is longer than the limit"},
	{judge.Pour1, "5 2 3", "line 1: a pour1 file starts with t, the number of puzzles, and this line has 3"},
	{judge.Pour1, "5\n2\n3\n", "line 2: a pour1 puzzle is 3 numbers, a b c, and this has 2; the file may be cut off, or lack t"},
	{judge.Pour1, "\n2\n5 2 3\n", "line 2: t is 2, and the file has only 1"},
	{judge.Pour1, "1\n5 2 3\n2 3 4\n", "line 3: t is 1 on line 1, and more follows"},
	{judge.Pour1, "1\n5 2 3\n2\n", "line 3: t is 1 on line 1, and more follows"},
	{judge.Pour1, "1\n40,000\n2\n3\n", `line 2: "40,000" seems to have a thousands separator`},
	{judge.POJ3414, "3 5", "a poj3414 puzzle is 3 numbers, A B C"},
	{judge.UVa571, "0 5 4", "a capacity must be at least 1"},
}

func TestBadInputNamesItsPlaceAndCause(t *testing.T) {
	for _, c := range badInput {
		_, _, errs := read(strings.NewReader(c.text), c.format)
		if fault := new(judge.InputError); len(errs) != 1 || !errors.As(errs[0], &fault) || !strings.Contains(fault.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, errs, c.want)
		}
	}
}

func TestJSONGoesOnAfterALongLine(t *testing.T) {
	good := `{"jugs":[3,5],"amount":4}` + "\n"
	for _, length := range []int{1<<20 + 1, 3 << 20} {
		got, _, errs := read(strings.NewReader(strings.Repeat("{", length)+"\n"+good+"{\n"), judge.JSONL)
		if got != good || len(errs) != 2 || !strings.HasPrefix(errs[1].Error(), "line 3") {
			t.Errorf("got %q and %v", got, errs)
		}
	}
}

// Each line must be read without a look at the next, which a pipe may not have yet.
func TestReadsNoFurtherThanItMust(t *testing.T) {
	for _, end := range []string{"\n", "\r", "\r\n"} {
		source := io.MultiReader(strings.NewReader("4 1 3"+end), strings.NewReader("0 0 0"+end), iotest.ErrReader(os.ErrClosed))
		r, reads := judge.NewReader(source, judge.HDU1495), 0
		r.Wait = func() error { reads++; return nil }
		if err := r.Read(new(jug.Puzzle)); err != nil || reads != 1 {
			t.Errorf("%q: the puzzle gave %v after %d reads", end, err, reads)
		}
		if err := r.Read(new(jug.Puzzle)); !errors.Is(err, io.EOF) || reads != 2 {
			t.Errorf("%q: the end gave %v after %d reads", end, err, reads)
		}
	}
}

// Whatever is read must mean the same when it comes a byte at a time, and when
// it is written out and read again.
func FuzzReader(f *testing.F) {
	for _, c := range badInput {
		f.Add(c.text[:min(200, len(c.text))])
	}
	for _, clean := range cleanFiles {
		f.Add(clean)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range judge.Formats() {
			clean, _, errs := read(strings.NewReader(text), format)
			slow, _, slowErrs := read(iotest.OneByteReader(strings.NewReader(text)), format)
			if again, _, _ := read(strings.NewReader(clean), format); again != clean || slow != clean || fmt.Sprint(errs) != fmt.Sprint(slowErrs) {
				t.Fatalf("%s: %q %v, slowly %q %v, and again %q", format, clean, errs, slow, slowErrs, again)
			}
		}
	})
}

func ExampleReader() {
	var p jug.Puzzle
	err := judge.NewReader(strings.NewReader("3, 7, 3, 2\r\n"), judge.BOJ14867).Read(&p)
	fmt.Println(p, err)
	// Output: {"jugs":[3,7],"state":[3,2]} <nil>
}
