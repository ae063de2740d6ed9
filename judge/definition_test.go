package judge

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/jug"
)

func TestAHalfMadeFormatIsRefused(t *testing.T) {
	before := Formats()
	for name, spoil := range map[string]func(*definition){
		"no name":       func(d *definition) { d.name = "" },
		"no place":      func(d *definition) { d.place = 0 },
		"no demand":     func(d *definition) { d.asks = 0 },
		"no puzzles":    func(d *definition) { d.puzzles = nil },
		"no answers":    func(d *definition) { d.answers = nil },
		"a name twice":  func(d *definition) { d.name = HDU1495 },
		"a place twice": func(d *definition) { d.place = HDU1495.find().place },
	} {
		d := *HDU1495.find()
		d.name, d.place = "trial", 1
		spoil(&d)
		func() {
			defer func() {
				if recover() == nil || !slices.Equal(Formats(), before) {
					t.Fatalf("%s: the format was taken", name)
				}
			}()
			register(&d)
		}()
	}
}

// lazy answers are accepted without being read.
type lazy struct{ pours }

func (lazy) check(*Checker) (claim, error) { return claim{replayed: true}, nil }

func TestAFormatThatChecksNothingAcceptsNothing(t *testing.T) {
	for _, answer := range []string{"", " \n", "anything"} {
		c := NewChecker(strings.NewReader(answer), Comoara2)
		c.form = &definition{asks: anyPlan, answers: lazy{}}
		_, err := c.Check(jug.Puzzle{}, nil)
		if err == nil {
			err = c.Done()
		}
		if !errors.Is(err, ErrWrong) {
			t.Errorf("%q: got %v", answer, err)
		}
	}
}

func TestPlainNumbersAreThoseOfTheFullParser(t *testing.T) {
	pieces := []string{"", " ", "0", "7", "999999999", "x", ":", "/"}
	n := len(pieces)
	for i := range n * n * n * n {
		line := pieces[i%n] + pieces[i/n%n] + pieces[i/n/n%n] + pieces[i/n/n/n]
		got, ok := plainNumbers(nil, []byte(line))
		want, err := parseNumbers(nil, line, func(int) bool { return true })
		long := slices.ContainsFunc(strings.Fields(line), func(word string) bool { return len(word) > number.SafeDigits })
		if ok != (err == nil && !long) || ok && !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v, want %v, %v", line, got, ok, want, err)
		}
	}
}
