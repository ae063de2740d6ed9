package combo

import (
	"math"

	"github.com/jugbench/jugbench/jug"
)

// A brancher minimises a price over a point plus a lattice, by branch and
// bound. A coset is dropped if no real point of it is cheap enough, which an
// exact linear program decides. That least real price is convex in the
// coefficient of the last row, so the parts worth a visit are one run round the
// real optimum.
//
// The run can be long, since the price is flat or nearly so in some directions.
// Then, as in Lenstra's algorithm, the basis is reduced again, measured against
// the region that is cheap enough. Flat directions become the first rows, where
// any coefficient will do, and the last row crosses the region where it is thin.
type brancher struct {
	basis
	price price
	clock *clock
	// tables[r] is the program over the first r rows, if its rank is r.
	tables [jug.MaxJugs]tableau

	// best is the cheapest point so far, and limit the price to beat.
	best     vector
	limit    uint64
	overflow bool
}

const (
	// longRun is the number of parts after which a basis is first reduced again.
	longRun = 4
	// programWork is the cost of a linear program, in the clock's steps.
	programWork = 16
	// thinnest is the least extent that the region is taken to have in any jug,
	// in the tableau's quarters. It keeps the rows from growing long.
	thinnest = 1
)

// branch is minimise for two free rows or more.
func (s *search) branch(free int, x *vector, p *price, limit uint64) (moves uint64, ok bool) {
	b := brancher{basis: s.basis, price: *p, clock: s.clock, best: *x}
	b.limit = min(limit, p.of(x[:s.width]))
	b.visit(free, *x)
	*x = b.best
	return b.limit, !b.overflow
}

// visit searches x plus the lattice of the first free rows. It returns false if
// that coset has no real point that is cheap enough, or if the search must stop.
func (b *brancher) visit(free int, x vector) bool {
	if free == 0 {
		if b.size(&x) < Far {
			b.offer(&x)
		}
		return false
	}
	if !b.relax(free, &x) {
		return false
	}
	last := free - 1
	// The real optimum lies between the parts through ends[0] and ends[1].
	ends, open := b.straddle(x, last), [2]bool{true, true}
	var region region
	for parts, reshapeAt := 0, longRun; open[0] || open[1]; {
		for side, step := range [2]int64{-1, 1} {
			if open[side] {
				open[side] = b.visit(last, ends[side])
				b.add(&ends[side], step, last)
				parts++
			}
		}
		if parts < reshapeAt || !open[0] && !open[1] {
			continue
		}
		// The runs between reductions grow, so the search ends even if no basis helps.
		reshapeAt += reshapeAt / 2
		if !b.relax(free, &x) {
			break
		}
		region.add(b.limit, b.tables[free].extents(b.allowance()))
		region.add(b.limit, b.probe(last, &x, -1))
		region.add(b.limit, b.probe(last, &x, 1))
		if b.reshape(free, &region.extents) {
			if !b.relax(free, &x) {
				break
			}
			ends, open, parts = b.straddle(x, last), [2]bool{true, true}, 0
		}
	}
	return true
}

func (b *brancher) offer(x *vector) {
	if moves := b.price.of(x[:b.width]); moves < b.limit {
		b.best, b.limit = *x, moves
	}
}

func (b *brancher) straddle(x vector, row int) [2]vector {
	ends := [2]vector{x, x}
	b.add(&ends[1], 1, row)
	return ends
}

// allowance returns the greatest distance, in quarters, of a point that beats
// the limit.
func (b *brancher) allowance() int64 {
	quarters := 2 * (int64(b.limit) - 1)
	for i := range b.width {
		quarters -= b.price.base(i)
	}
	return quarters
}

// relax reports whether a real point of the coset is cheap enough. If so it
// moves x to the real optimum, with each coefficient rounded down.
func (b *brancher) relax(free int, x *vector) bool {
	if b.overflow || b.clock.err != nil {
		return false
	}
	t := &b.tables[free]
	if t.rank != free {
		t.init(&b.basis, free)
	}
	var quarters vector
	for i, v := range x[:b.width] {
		t.overflow = t.overflow || magnitude(v) >= Far-1
		quarters[i] = 4*v + b.price.offset(i)
	}
	cheap := t.solve(&quarters, b.allowance())
	if cheap {
		for j := range free {
			b.add(x, t.coefficient(&quarters, j), j)
		}
	}
	b.clock.tick(programWork)
	b.overflow = t.overflow
	return cheap && !b.overflow
}

// A region is what has been seen of the real points of a coset that beat a
// limit: how far each entry can move among them, in quarters.
type region struct {
	limit   uint64
	extents floats
}

func (r *region) add(limit uint64, extents floats) {
	if limit != r.limit {
		*r = region{limit: limit}
	}
	for i, extent := range extents {
		r.extents[i] = max(r.extents[i], extent)
	}
}

// probe follows the run from x along a row, in ever longer leaps, and returns
// how far that moves each entry. The edges at the optimum do not show this if
// each is short, and only a combination of them is flat.
func (b *brancher) probe(row int, x *vector, way int64) (extents floats) {
	const growth = 16
	for leap := int64(growth); float64(leap)*b.size(&b.rows[row]) < 0x1p59; leap *= growth {
		far := *x
		b.add(&far, way*leap, row)
		if !b.relax(row, &far) {
			break
		}
		for i, v := range far[:b.width] {
			extents[i] = 4 * math.Abs(float64(v-x[i]))
		}
	}
	return extents
}

// reshape reduces the first free rows against a region. It reports whether that
// changed how the last row divides the coset.
func (b *brancher) reshape(free int, extents *floats) bool {
	reduced := basis{rows: b.rows, rank: free, width: b.width, checked: true}
	var f frame
	highest := 0
	for most, more := float64(stride), true; more; most *= stride {
		var weights floats
		more = false
		for i, extent := range extents[:b.width] {
			weights[i] = 1 / math.Min(math.Max(extent, thinnest), most)
			more = more || extent > most
		}
		f.measure(&reduced, &weights)
		swapped, ok := reduced.reduce(&f)
		if !ok {
			return false
		}
		highest = max(highest, swapped)
	}
	for j := range free {
		if reduced.size(&reduced.rows[j]) >= largestEntry {
			return false
		}
	}
	b.rows = reduced.rows
	// Even a table over more rows has coefficients for these.
	for r := range b.tables {
		b.tables[r].rank = 0
	}
	return highest == free-1
}
