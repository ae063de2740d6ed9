package combo

import (
	"math"

	"github.com/jugbench/jugbench/jug"
)

// A search enumerates the points origin + Σ z_j·row_j that could beat the best
// so far, after Schnorr and Euchner. It departs from them in three ways. The
// ball is in ℓ1, so Hölder's inequality prunes too. The last coefficient is
// found by descent. And a dense sublattice is left to a brancher.
type search struct {
	*Bound
	clock *clock
	goal  *Goal
	floor uint64

	best   uint64
	point  vector // the one that has that price
	recipe *Recipe
	// listing, if there is one, gets every point that beats best, which then never falls.
	listing *Listing

	price  price
	origin vector
	z      [jug.MaxJugs]int64
	// A point can beat best only within the ℓ1 distance best/2 + reach.
	reach float64
	// originSize is the ℓ1 norm of origin, which rounding errors grow with.
	originSize float64
}

// A coset is the points that share the coefficients fixed so far.
type coset struct {
	// fixed is the part of their distance that the free rows cannot change.
	fixed floats
	// along[j] is the rest of it, in units of axis j, while those rows are unused.
	along [jug.MaxJugs]float64
}

const (
	// margin is the allowance for rounding, as a share of the lengths involved.
	// The frame of a reduced basis of rank 7 is good to better than 2^−44.
	margin = 0x1p-34
	// dense is how many times farther away than its rows are long a coset must
	// be, for branching to beat enumeration.
	dense = 4
	// signBit is that of a float64.
	signBit = 1 << 63
)

func (s *search) done() bool { return s.best <= s.floor || s.clock.err != nil }

// run searches round s.origin at s.price. With no choice of target it aims the price
// at once. Otherwise it leaves that to settle, and allows for the move it can save.
func (s *search) run() {
	s.reach = 0
	if s.goal.oneAim() {
		s.price.aim(s.goal.Targets)
		s.reach = -0.5
	}
	var all coset
	for i, v := range s.origin[:s.width] {
		if s.held.Has(i) {
			s.reach -= times(float64(max(s.price.up[i], s.price.down[i])), 0.5)
			continue
		}
		s.reach -= times(float64(s.price.base(i)), 0.25)
		all.fixed[i] = float64(v) + times(float64(s.price.offset(i)), 0.25)
	}
	s.originSize = s.size(&s.origin)
	for j := range s.rank {
		all.along[j] = dot(&all.fixed, &s.axis[j], s.width) / s.norm[j]
		all.fixed.addScaled(-all.along[j], &s.axis[j], s.width)
	}
	s.visit(s.rank, &all)
}

// visit searches a coset whose first rows are free. It returns false if the
// coset lies outside the Euclidean ball, as all beyond it then do.
func (s *search) visit(free int, at *coset) bool {
	var squared float64
	var peakBits uint64 // Magnitudes have the order of their bits, which compare without a branch.
	for _, v := range at.fixed[:s.width] {
		squared += times(v, v)
		peakBits = max(peakBits, math.Float64bits(v)&^signBit)
	}
	peak := math.Float64frombits(peakBits)
	radius := times(float64(int64(s.best)), 0.5) + s.reach
	slack := times(margin, math.Abs(radius)+s.originSize+1)
	radius += slack
	switch {
	case radius < 0 || squared > radius*radius:
		return false
	case squared > radius*(peak+slack):
		// Each y of the coset has squared = y·fixed ≤ |y|₁·peak.
		return true
	case s.listing != nil:
		s.list(free, at)
	case free <= 1:
		s.settle(free, at)
	case squared > dense*dense*s.norm[free-1] && s.settle(free, at):
	default:
		s.divide(free-1, at)
	}
	return true
}

// divide visits the parts of a coset for each coefficient of row j: the
// nearest, and then outward on both sides in turn.
func (s *search) divide(j int, at *coset) {
	var part coset
	try := func(z int64) bool {
		s.clock.tick(1)
		if s.done() {
			return false
		}
		s.z[j] = z
		distance := at.along[j] + float64(z)
		for i, v := range s.axis[j][:s.width] {
			part.fixed[i] = at.fixed[i] + times(distance, v)
		}
		for i, mu := range s.mu[j][:j] {
			part.along[i] = at.along[i] + times(float64(z), mu)
		}
		return s.visit(j, &part)
	}
	nearest, side := int64(math.RoundToEven(-at.along[j])), int64(1)
	if at.along[j]+float64(nearest) > 0 {
		side = -1
	}
	// The distances grow in this order, so the first miss is the end.
	for step := int64(0); try(nearest - side*step); step++ {
		if !try(nearest + side*(step+1)) {
			return
		}
	}
}

// settle finds the best point of a coset in integers. It returns false if
// those overflow, and the coset must then be divided after all.
func (s *search) settle(free int, at *coset) bool {
	x := s.middle(free, at)
	if s.goal.oneAim() {
		return s.improve(free, &x, &s.price, s.goal.Targets)
	}
	// Aiming changes a price by at most one move.
	unaimed, ok := s.minimise(free, &x, &s.price, s.best+1)
	if !ok || unaimed > s.best {
		return ok
	}
	for left := s.goal.Targets; left != 0; left &= left - 1 {
		aimed := s.price
		aimed.aim(left.lowest())
		s.offer(&x, &aimed, left.lowest(), aimed.of(x[:s.width]))
	}
	for left := s.goal.Targets; left != 0 && s.best >= unaimed && !s.done(); left &= left - 1 {
		aimed := s.price
		aimed.aim(left.lowest())
		if !s.improve(free, &x, &aimed, left.lowest()) {
			return false
		}
	}
	return true
}

// middle returns a point near the middle of a coset. The coset meets a ball of
// radius 2^60, so the point is below 2^61, and below 2^62 in ℓ1.
func (s *search) middle(free int, at *coset) vector {
	x := s.origin
	for j := s.rank - 1; j >= 0; j-- {
		if j < free {
			along := at.along[j]
			for i := j + 1; i < free; i++ {
				along += times(float64(s.z[i]), s.mu[i][j])
			}
			s.z[j] = int64(math.RoundToEven(-along))
		}
		s.add(&x, s.z[j], j)
	}
	return x
}

func (s *search) improve(free int, x *vector, p *price, targets Jugs) bool {
	moves, ok := s.minimise(free, x, p, s.best)
	if ok {
		s.offer(x, p, targets, moves)
	}
	return ok
}

// offer keeps x, which takes that many moves, if it is the best so far.
func (s *search) offer(x *vector, p *price, targets Jugs, moves uint64) {
	if moves >= s.best {
		return
	}
	s.best, s.point = moves, *x
	s.recipe.Targets, s.recipe.Empty, s.recipe.Full = targets, s.goal.Empty, s.goal.Full
	p.finish(s.goal, -1) // The last fills and empties are no steps.
	for i, v := range x[:s.width] {
		s.recipe.Steps[i] = p.steps(i, v)
	}
	p.finish(s.goal, 1)
}

// minimise moves x to the cheapest point of its coset and returns the price, if
// that is below the limit. Otherwise it returns the limit or more.
func (s *search) minimise(free int, x *vector, p *price, limit uint64) (moves uint64, ok bool) {
	switch free {
	case 0:
		return p.of(x[:s.width]), true
	case 1:
		return s.descend(x, p), true
	}
	return s.branch(free, x, p, limit)
}

// descend moves x to the cheapest point along row 0. The price is convex, so a
// point is cheapest if neither neighbour is cheaper.
func (s *search) descend(x *vector, p *price) uint64 {
	row := s.rows[0][:s.width]
	moves := p.of(x[:s.width])
	// move goes that many rows if it pays. They come to at most 2^61 in ℓ1.
	move := func(rows int64) bool {
		var there uint64
		for i, v := range row {
			twice := 2 * (x[i] + rows*v)
			there += uint64(max(twice+int64(p.up[i]), int64(p.down[i])-twice))
		}
		if there >= moves {
			return false
		}
		moves = there
		s.add(x, rows, 0)
		return true
	}
	step := int64(1)
	for step > 0 {
		if !move(step) && !move(-step) {
			step /= 2
		} else if float64(step)*s.size(&s.rows[0]) < 0x1p60 {
			step *= 2
		}
	}
	return moves
}
