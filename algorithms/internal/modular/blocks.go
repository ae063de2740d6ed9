package modular

import (
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/jug"
)

// fewMoves is the length below which walking beats copying. BenchmarkAppend
// shows where the two cross.
const fewMoves = 64

// blocks is a walk that writes itself by copying.
type blocks struct{ classic.Walk }

// AppendTo implements [jug.Plan].
func (b *blocks) AppendTo(dst []jug.Move) []jug.Move {
	dst, out := classic.Extend(dst, b.Moves)
	word := out[copy(out, []jug.Move{b.Fill, b.Pour}):]

	// The smaller jug has more multiples, so its pair is the common one.
	x, y, common, rare := b.Source, b.Target, b.Empty, b.Fill
	if x < y {
		x, y, common, rare = y, x, rare, common
	}
	last := copy(word, []jug.Move{common, b.Pour})
	before := []jug.Move{rare, b.Pour}
	for last < len(word) {
		// A block is at most 2(A+B) moves long, so the product fits.
		end := int(min(x/y*int64(last), int64(len(word))))
		classic.Repeat(word[:end], last)
		end += copy(word[end:], before)
		x, y, before, last = y, x%y, word[:last], end
	}
	return dst
}
