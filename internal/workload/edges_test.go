package workload

import (
	"slices"
	"testing"

	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

func TestEdgeCasesAreTheJudgesOwn(t *testing.T) {
	for _, format := range Formats() {
		c := Judged(format).Problem
		puzzles := Edges(c.Format, nil)
		for i, numbers := range c.Edges {
			if p, _ := format.Puzzle(numbers...); slices.Index(puzzles, p) != i {
				t.Errorf("%s: the judge does not allow %v, or it is there twice", format, numbers)
			}
		}
	}
}

func TestAnInputIsFoundFromItsPuzzle(t *testing.T) {
	for _, format := range Formats() {
		c := Judged(format).Problem
		for in := range c.InOrder(7) {
			p, _ := c.Puzzle(in)
			if got, ok := c.inputOf(p); !ok || got != in {
				t.Errorf("%s: got %v, %v for %v", format, got, ok, in)
			}
		}
	}
}

func TestEdgesOfCasesKeepTheirForm(t *testing.T) {
	in2 := func(a, b, amount int64) jug.Puzzle {
		return jug.Must(jug.Spec{Jugs: []int64{a, b}, Goal: jug.AmountIn(amount, 2)})
	}
	halves := jug.Must(jug.Spec{Jugs: []int64{8, 3, 5}, Goal: jug.Halves()})
	edges := Edges(judge.JSONL, []jug.Puzzle{in2(30, 50, 40), in2(3, 5, 4), halves})
	for _, want := range []jug.Puzzle{in2(3, 5, 0), in2(3, 5, 5), in2(3, 5, 6), in2(6, 10, 1), halves} {
		if !slices.Contains(edges, want) {
			t.Errorf("%v is missing", want)
		}
	}
	for _, p := range edges {
		if p.Size() > 16 || p.Goal() != jug.Halves() && p.Goal().Jug() != 2 {
			t.Errorf("got %v", p)
		}
	}
}
