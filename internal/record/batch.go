package record

import (
	"errors"
	"slices"

	"github.com/jugbench/jugbench/internal/workload"
)

// A Batch is what go test says of one family after its results: the sets, and how
// the cells ended. It stands for a workload line for each set and a cell line for each
// cell, and says once what holds for many, so that the output is mostly results.
type Batch struct {
	Kind  workload.Kind  `json:"puzzle"`
	Group string         `json:"group,omitempty"`
	Shape workload.Shape `json:"shape"`
	Sets  []batchSet     `json:"sets"`
	Cells []block        `json:"cells"`
}

// A batchSet is a [Workload] of the batch's family.
type batchSet struct {
	Size    int64   `json:"size"`
	Puzzles int     `json:"puzzles"`
	Digest  string  `json:"digest"`
	Fewest  float64 `json:"fewest,omitempty"`
}

// A block stands for the cells of each of its solvers at each of its sizes.
type block struct {
	Solvers []string `json:"solvers"`
	Sizes   []int64  `json:"sizes"`
	ending
	// Answers has a digest of the counts for each size, if the status is OK.
	Answers []string `json:"answers,omitempty"`
}

// An ending is what all the cells of a block have in common.
type ending struct {
	Output  workload.Output `json:"output"`
	Status  Status          `json:"status"`
	Detail  Detail          `json:"detail,omitzero"`
	Check   Check           `json:"check,omitempty"`
	Promise Promise         `json:"promise,omitempty"`
	Varies  bool            `json:"varies,omitempty"`
}

// NewBatch sums up some sets, which differ only in their size, and their cells.
func NewBatch(sets []Workload, cells []CellResult) Batch {
	b := Batch{Kind: sets[0].Kind, Group: sets[0].Group, Shape: sets[0].Shape}
	for _, w := range sets {
		b.Sets = append(b.Sets, batchSet{w.Size, w.Puzzles, w.Digest, w.Fewest})
	}
	b.Cells = joinSolvers(joinSizes(cells))
	return b
}

// joinSizes returns a block for each solver and ending.
func joinSizes(cells []CellResult) (blocks []block) {
	for _, c := range cells {
		end := ending{c.Output, c.Status, c.Detail, c.Check, c.Promise, c.Varies}
		i := slices.IndexFunc(blocks, func(b block) bool { return b.Solvers[0] == c.Solver && b.ending == end })
		if i < 0 {
			i = len(blocks)
			blocks = append(blocks, block{Solvers: []string{c.Solver}, ending: end})
		}
		blocks[i].Sizes = append(blocks[i].Sizes, c.Size)
		if c.Status == OK {
			blocks[i].Answers = append(blocks[i].Answers, c.Answers)
		}
	}
	return blocks
}

// joinSolvers joins the blocks that differ only in their solver.
func joinSolvers(blocks []block) (joined []block) {
	for _, b := range blocks {
		i := slices.IndexFunc(joined, func(other block) bool {
			return other.ending == b.ending && slices.Equal(other.Sizes, b.Sizes) && slices.Equal(other.Answers, b.Answers)
		})
		if i < 0 {
			joined = append(joined, b)
		} else {
			joined[i].Solvers = append(joined[i].Solvers, b.Solvers...)
		}
	}
	return joined
}

// Line returns the batch as it is recorded.
func (b Batch) Line() string { return comment(batchWord, b) }

// mostBatchCells keeps a damaged line from standing for more cells than fit in memory.
const mostBatchCells = 100_000

// expand undoes [NewBatch].
func (b Batch) expand() (sets []Workload, cells []CellResult, err error) {
	setOf := func(size int64) workload.Set {
		return workload.Set{Kind: b.Kind, Group: b.Group, Shape: b.Shape, Size: size}
	}
	for _, s := range b.Sets {
		sets = append(sets, Workload{Set: setOf(s.Size), Puzzles: s.Puzzles, Digest: s.Digest, Fewest: s.Fewest})
	}
	for _, alike := range b.Cells {
		if len(alike.Solvers) > 0 && len(alike.Sizes) > (mostBatchCells-len(cells))/len(alike.Solvers) {
			return nil, nil, errors.New("it names more cells than go test can have measured")
		}
		if alike.Status == OK && len(alike.Answers) != len(alike.Sizes) {
			return nil, nil, errDamaged
		}
		for i, size := range alike.Sizes {
			c := CellResult{Status: alike.Status, Detail: alike.Detail, Check: alike.Check, Promise: alike.Promise, Varies: alike.Varies}
			c.Task = workload.Task{Set: setOf(size), Output: alike.Output}
			if c.Status == OK {
				c.Answers = alike.Answers[i]
			}
			for _, c.Solver = range alike.Solvers {
				cells = append(cells, c)
			}
		}
	}
	return sets, cells, nil
}
