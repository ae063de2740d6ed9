package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

func TestEverySmallPuzzle(t *testing.T) {
	const most = 9
	var input, want, got strings.Builder
	for b := int64(2); b <= most; b++ {
		for a := int64(1); a < b; a++ {
			for i := range (a + 1) * (b + 1) {
				c, d := i%(a+1), i/(a+1)
				fewest, _ := naive.Fewest(jug.Must(jug.Spec{Jugs: []int64{a, b}, Goal: jug.Exactly(c, d)}), new(1000))
				fmt.Fprintln(&input, a, b, c, d)
				fmt.Fprintln(&want, fewest)
			}
		}
	}
	if err := run(strings.NewReader(input.String()), &got); err != nil || got.String() != want.String() {
		t.Errorf("the answers are not those of the plain search; the error is %v", err)
	}
}

func TestBadInputKeepsTheAnswersBeforeIt(t *testing.T) {
	var got strings.Builder
	err := run(strings.NewReader("3 7 3 2\n3 x 3 2\n"), &got)
	if got.String() != "9\n" || err == nil || !strings.HasPrefix(err.Error(), "line 2:") {
		t.Errorf("got %q and %v", got.String(), err)
	}
}
