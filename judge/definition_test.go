package judge

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/jug"
)

func TestNoFormatIsHalfMade(t *testing.T) {
	for _, d := range definitions {
		if d.name == "" || d.asks == 0 || d.about == "" || d.puzzles == nil || d.answers == nil || d.name.find() != d {
			t.Errorf("a part is missing, or the name is taken, in %+v", *d)
		}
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
