package scan_test

import (
	"encoding/json"
	"iter"
	"math/big"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/jugbench/jugbench/internal/notation/scan"
)

// joins yields every text of n pieces.
func joins(n int, pieces ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if n == 0 {
			yield("")
			return
		}
		for head := range joins(n-1, pieces...) {
			for _, piece := range pieces {
				if !yield(head + piece) {
					return
				}
			}
		}
	}
}

// scanners have the text in memory, and a byte at a time.
func scanners(text string) [2]*scan.Scanner {
	var whole, slow scan.Scanner
	whole.Reset([]byte(text))
	slow.Stream(iotest.OneByteReader(strings.NewReader(text)))
	return [2]*scan.Scanner{&whole, &slow}
}

func atEnd(s *scan.Scanner) bool {
	_, err := s.Peek()
	return err != nil
}

func TestStringsAreThoseOfEncodingJSON(t *testing.T) {
	for body := range joins(4, "", `"`, `\`, "n", "u00e9", "ud83d", `\ude00`, "é", "\n") {
		text := `"` + body + `"`
		var want string
		valid := json.Unmarshal([]byte(text), &want) == nil
		for _, s := range scanners(text) {
			raw, err := s.String("a string")
			got := string(raw)
			if (err == nil && atEnd(s)) != valid || valid && got != want {
				t.Fatalf("%s: got %q, %v, want %q", text, got, err, want)
			}
		}
	}
}

func TestIntegersAreThoseOfExactArithmetic(t *testing.T) {
	const limit = 1e18
	for text := range joins(4, "", "0", "1", "18", "999999999", "-", "+", ".", "e", "0e-", ".5") {
		want, valid := new(big.Rat), json.Valid([]byte(text))
		if _, power, _ := strings.Cut(text, "e"); len(power) > 5 {
			continue // too large for big.Rat
		}
		if valid {
			want.SetString(text)
			valid = want.IsInt() && want.Num().CmpAbs(big.NewInt(limit)) <= 0
		}
		for _, s := range scanners(text + " ") {
			got, err := s.Integer(limit)
			if (err == nil) != valid || valid && got != want.Num().Int64() {
				t.Fatalf("%s: got %d, %v, want %v", text, got, err, want)
			}
		}
	}
}

func TestAPuzzleIsValidJSON(t *testing.T) {
	accepted := 0
	for body := range joins(5, "", `"jugs":[3`, `"tap":true`, `"id":"x"`, ",", "]", "}", " 5") {
		text := []byte("{" + body + "}")
		var fields struct {
			Jugs []int64
			Tap  *bool
		}
		var p scan.Puzzle
		err := p.Parse(text)
		if err != nil && strings.Contains(err.Error(), "repeated") {
			continue
		}
		if valid := json.Unmarshal(text, &fields) == nil; (err == nil) != valid {
			t.Fatalf("%s: got %v", text, err)
		}
		if err == nil {
			accepted++
			if len(p.Jugs) != len(fields.Jugs) || (p.Tap == nil) != (fields.Tap == nil) {
				t.Fatalf("%s: got %+v", text, p.Fields)
			}
		}
	}
	if accepted == 0 {
		t.Error("no text was a puzzle")
	}
}
