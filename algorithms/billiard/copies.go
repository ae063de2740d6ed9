package billiard

import (
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/jug"
)

// fewBounces is the length below which rolling beats copying. BenchmarkAppend
// shows where the two cross.
const fewBounces = 1024

// A longPlan is a plan that writes its walk by copies.
type longPlan struct {
	plan
	table       table
	start, goal int64 // the ends of the walk, on the line
	backward    bool
}

func newLongPlan(p *jug.Puzzle, t *table, o *opening, r route) *longPlan {
	var goals line
	t.markGoals(p, &goals)
	long := &longPlan{table: *t, start: t.point(o.nodes[r.from].held), goal: goals.marks[r.goal].at, backward: r.backward}
	long.set(t, o, r)
	return long
}

// AppendTo implements [jug.Plan].
func (p *longPlan) AppendTo(dst []jug.Move) []jug.Move {
	dst, out := classic.Extend(dst, p.Len())
	c := copier{out: out[copy(out, p.opening[:p.opened]):], words: lanes}
	c.writeWalk(p)
	return dst
}

// writeWalk fills c.out with the walk of p.
func (c *copier) writeWalk(p *longPlan) {
	c.backward, c.gapEnd = p.backward, p.bounces
	for m := range lanes {
		c.pours[m] = p.table.pour(m, p.backward)
		c.dictionary[m] = word{length: 1, written: unwritten}
	}
	var l line
	l.mark(p.start)
	l.mark(p.goal)
	p.table.addPieces(&l)
	l.collapse(l.marked, c)
}

// A word is the pours that a piece stands for, in the order of the plan. The
// first few words are the single pours of the lanes. Any other is the word
// first, repeated up to the length split, and then the word second, repeated.
type word struct {
	length, split int64
	first, second int32
	written       int64 // where the plan has a whole copy of it
}

const unwritten = -1

// A copier follows the collapse of a line with two marks, the start and the
// goal of a walk, and writes that walk from both ends.
//
// A mark's time is the number of pours from the start to where it is now. It
// can leave the plan at either end. Whenever a mark moves, it passes repeats of
// the winner's word, and those that fall in the gap are written. The marks end
// at one point, so at one time or on a loop, and then no gap is left.
type copier struct {
	out      []jug.Move
	backward bool // the plan runs against the line's map
	pours    [lanes]jug.Move

	// Only out[gapStart:gapEnd] is still to be written. The time of the
	// start's mark is head ≤ gapStart, and that of the goal's is at least gapEnd.
	gapStart, gapEnd int64
	head             int64

	// The dictionary is enough for most plans that fit in memory.
	dictionary [128]word
	overflow   []word
	words      int32
}

func (c *copier) word(id int32) *word {
	if int(id) < len(c.dictionary) {
		return &c.dictionary[id]
	}
	return &c.overflow[int(id)-len(c.dictionary)]
}

func (c *copier) add(w word) (id int32) {
	id = c.words
	c.words++
	if int(id) >= len(c.dictionary) {
		c.overflow = append(c.overflow, word{})
	}
	*c.word(id) = w
	return id
}

// follow takes in one step of the collapse, which removed points from the given
// side of the winner. It reports whether the walk is all written.
func (c *copier) follow(l *line, winner *piece, side int) (done bool) {
	// Where the winner's own starts were removed, a piece that ended on them now
	// goes on through the winner. Otherwise the winner comes before it.
	winnerLast := (side == 0) != c.backward
	for i := range l.pieces[:l.n] {
		p := &l.pieces[i]
		switch had := c.word(p.word).length; {
		case p.bounces == had:
		case winnerLast:
			p.word = c.add(word{p.bounces, had, p.word, winner.word, unwritten})
		default:
			p.word = c.add(word{p.bounces, p.bounces - had, winner.word, p.word, unwritten})
		}
	}

	head, tail := l.marks[0].moved, l.marks[1].moved
	if c.backward {
		head, tail = -head, -tail
	}
	tail += int64(len(c.out))
	if end := min(head, c.gapEnd); end > c.gapStart {
		c.repeat(winner.word, c.head, c.gapStart, end)
		c.gapStart = end
	}
	if start := max(tail, c.gapStart); start < c.gapEnd {
		c.repeat(winner.word, tail, start, c.gapEnd)
		c.gapEnd = start
	}
	c.head = head
	if onLoop := l.marks[0].period > 0; onLoop { // The loop is nothing but the winner.
		c.repeat(winner.word, head, c.gapStart, c.gapEnd)
		return true
	}
	return c.gapStart == c.gapEnd
}

// repeat writes out[from:to], where the plan repeats a word from the time
// origin on. It needs origin ≤ from.
func (c *copier) repeat(id int32, origin, from, to int64) {
	if from >= to {
		return
	}
	length := c.word(id).length
	if from-origin >= length {
		origin = from - (from-origin)%length
	}
	// One period is the end of a copy and the start of the next.
	next, period := origin+length, min(length, to-from)
	c.write(id, origin, from, min(next, to))
	if next < from+period {
		c.write(id, next, next, from+period)
	}
	if from+period < to {
		classic.Repeat(c.out[from:to], int(period))
	}
}

// write writes out[from:to], which lies within a word that starts at origin.
func (c *copier) write(id int32, origin, from, to int64) {
	w := c.word(id)
	switch {
	case id < lanes:
		c.out[from] = c.pours[id]
	case w.written != unwritten:
		copy(c.out[from:to], c.out[w.written+from-origin:])
	default:
		split := origin + w.split
		c.repeat(w.first, origin, from, min(to, split))
		c.repeat(w.second, split, max(from, split), to)
		if to-from == w.length {
			w.written = from
		}
	}
}
