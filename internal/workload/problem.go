package workload

import (
	"math"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// A Problem is how a family's judge poses it.
type Problem struct {
	Format judge.Format
	// Size is the largest that the judge allows.
	Size int64
	// MostPuzzles is how many one input may hold. PerTest is how many a test
	// file has; if that is more than one, programs always get puzzles in batches.
	MostPuzzles, PerTest int
	// InFile and OutFile are set if solutions use files, not standard streams.
	InFile, OutFile string
	// Most returns the largest value that each number of an input may take,
	// given those before it. Numbers returns them as the format writes them,
	// or nil if the judge rules them out in another way.
	Most    func(Input) Input
	Numbers func(Input) []int64
	// Edges are the small puzzles on which solutions go wrong, as the format
	// writes them. A short set of tests has room for only the first seven or so.
	Edges [][]int64
}

// AnyNumber is the MostPuzzles of a judge that sets no limit.
const AnyNumber = math.MaxInt

// An Input is a judge's puzzle by its free numbers: its size, another jug, and
// up to two amounts. Inputs are ordered as these numbers are.
type Input [4]int64

func (c *Problem) complete() bool {
	return c.Format != "" && c.Size > 0 && c.MostPuzzles > 0 && c.PerTest > 0 && c.Most != nil && c.Numbers != nil && c.Edges != nil
}

// Puzzle returns an input's puzzle. It reports false if the judge would never
// give it.
func (c *Problem) Puzzle(in Input) (jug.Puzzle, bool) {
	for i, most := range c.Most(in) {
		if in[i] < 0 || in[i] > most {
			return jug.Puzzle{}, false
		}
	}
	p, err := c.Format.Puzzle(c.Numbers(in)...)
	// Impossible is exact for the puzzles that judges pose.
	return p, err == nil && (c.Format.SaysNoPlan() || !algorithms.Impossible(p))
}

// Judged returns the family whose judge has a format, or nil if none does.
func Judged(format judge.Format) *Family {
	for _, f := range families {
		if f.Problem != nil && f.Problem.Format == format {
			return f
		}
	}
	return nil
}

// Formats returns those that have a judge.
func Formats() (formats []judge.Format) {
	for _, f := range families {
		if f.Problem != nil {
			formats = append(formats, f.Problem.Format)
		}
	}
	return formats
}

// OutputOf returns what a format's judge asks for, or a count if it has none.
func OutputOf(format judge.Format) Output {
	if f := Judged(format); f != nil {
		return f.Output
	}
	return Count
}
