package lattice_test

import (
	"math/big"
	"slices"

	"github.com/jugbench/jugbench/algorithms/solvertest"
	"github.com/jugbench/jugbench/jug"
)

// Two plain twins of the count. They share the formula with the solver, which
// the naive search vouches for, and nothing else.

func targets(p *jug.Puzzle) (all []int) {
	for i := range p.Jugs() {
		if g := p.Goal(); g.Amount() <= p.Capacity(i+1) && (g.Kind() == jug.AmountGoal || g.Jug() == i+1) {
			all = append(all, i)
		}
	}
	return all
}

func lesser(fewest, moves int64) int64 {
	if fewest == solvertest.NoPlan {
		return moves
	}
	return min(fewest, moves)
}

// jugfuls returns the fewest jugfuls, added or taken, that make each amount up
// to a reach, by breadth-first search over the running sum.
func jugfuls(caps []int64) []int64 {
	reach := int64(len(caps)+2) * slices.Max(caps)
	fewest := slices.Repeat([]int64{solvertest.NoPlan}, int(reach))
	fewest[0] = 0
	for queue := []int64{0}; len(queue) > 0; queue = queue[1:] {
		for _, c := range caps {
			for _, sum := range [2]int64{queue[0] + c, max(queue[0]-c, c-queue[0])} {
				if sum < reach && fewest[sum] == solvertest.NoPlan {
					fewest[sum] = fewest[queue[0]] + 1
					queue = append(queue, sum)
				}
			}
		}
	}
	return fewest
}

// bySums counts from a table of jugfuls. A jug's term is twice its jugfuls,
// after one odd move up, one down, or none.
func bySums(p *jug.Puzzle, table []int64) int64 {
	fewest := int64(solvertest.NoPlan)
	var choose func(t, i int, rest, odd int64)
	choose = func(t, i int, rest, odd int64) {
		if i == p.Jugs() {
			if n := table[max(rest, -rest)]; n != solvertest.NoPlan {
				fewest = lesser(fewest, odd+2*n)
			}
			return
		}
		c, s := p.Capacity(i+1), p.Start()[i]
		even, up, down := int64(0), s, s-c
		if i == t {
			even, up, down = s, c, 0
		}
		choose(t, i+1, rest-even, odd)
		choose(t, i+1, rest-up, odd+1)
		choose(t, i+1, rest-down, odd+1)
	}
	for _, t := range targets(p) {
		choose(t, 0, p.Goal().Amount(), 0)
	}
	return fewest
}

type exact []*big.Rat

func rat(v int64) *big.Rat { return big.NewRat(v, 1) }

func (a exact) dot(b exact) *big.Rat {
	sum := rat(0)
	for i := range a {
		sum.Add(sum, new(big.Rat).Mul(a[i], b[i]))
	}
	return sum
}

// less returns a − q·b.
func (a exact) less(q *big.Rat, b exact) (out exact) {
	for i := range a {
		term := new(big.Rat).Mul(q, b[i])
		out = append(out, term.Sub(a[i], term))
	}
	return out
}

// along returns the multiple of b that is nearest to a.
func (a exact) along(b exact) *big.Rat { return new(big.Rat).Quo(a.dot(b), b.dot(b)) }

func round(q *big.Rat) *big.Rat {
	q = new(big.Rat).Add(q, big.NewRat(1, 2))
	return new(big.Rat).SetInt(new(big.Int).Div(q.Num(), q.Denom()))
}

// exactKernel returns a basis of x·c = 0, and a unit with unit·c = gcd, by
// Euclid's algorithm.
func exactKernel(caps []int64) (rows []exact, unit exact, gcd int64) {
	for i, c := range caps {
		row := slices.Repeat(exact{rat(0)}, len(caps))
		row[i] = rat(1)
		if i == 0 {
			unit, gcd = row, c
			continue
		}
		for c != 0 {
			unit, row = row, unit.less(rat(gcd/c), row)
			gcd, c = c, gcd%c
		}
		rows = append(rows, row)
	}
	return rows, unit, gcd
}

// exactReduce is the textbook's LLL. It returns the Gram–Schmidt axes.
func exactReduce(rows []exact) []exact {
	axes := make([]exact, len(rows))
	for k := 0; k < len(rows); {
		for j := k - 1; j >= 0; j-- {
			rows[k] = rows[k].less(round(rows[k].along(axes[j])), rows[j])
		}
		axes[k] = rows[k]
		for j := range k {
			axes[k] = axes[k].less(rows[k].along(axes[j]), axes[j])
		}
		if k > 0 && new(big.Rat).Mul(rat(2), axes[k].dot(axes[k])).Cmp(axes[k-1].dot(axes[k-1])) < 0 {
			rows[k-1], rows[k] = rows[k], rows[k-1]
			k--
		} else {
			k++
		}
	}
	return axes
}

// byBall counts in rational numbers, by trying every x in a ball. It finds any
// count up to most, and suits jugs that are neither nearly equal nor tiny.
func byBall(p *jug.Puzzle, most int64) int64 {
	rows, unit, gcd := exactKernel(p.Spec().Jugs)
	axes := exactReduce(rows)
	// A plan takes at least 2|x|₁ − n − 1 moves, and |x|₂ ≤ |x|₁.
	radius := big.NewRat(most+int64(p.Jugs())+1, 2)
	fewest := int64(solvertest.NoPlan)
	var visit func(j int, x exact, room *big.Rat, kept int)
	visit = func(j int, x exact, room *big.Rat, kept int) {
		if j < 0 {
			for _, t := range targets(p) {
				fewest = lesser(fewest, exactMoves(p, x, kept, t))
			}
			return
		}
		centre := x.along(axes[j])
		for _, step := range [2]int64{0, -1} {
			for z := new(big.Rat).Add(round(centre), rat(step)); ; z.Add(z, rat(2*step+1)) {
				d := new(big.Rat).Sub(z, centre)
				left := new(big.Rat).Sub(room, d.Mul(d.Mul(d, d), axes[j].dot(axes[j])))
				if left.Sign() < 0 {
					break
				}
				visit(j-1, x.less(z, rows[j]), left, kept)
			}
		}
	}
	for kept := range 1 << p.Jugs() {
		rest, needless := p.Goal().Amount(), false
		for i, s := range p.Spec().Start {
			rest -= s * int64(kept>>i&1)
			needless = needless || s == 0 && kept>>i&1 == 1
		}
		if rest%gcd == 0 && !needless {
			visit(len(rows)-1, unit.less(rat(1-rest/gcd), unit), new(big.Rat).Mul(radius, radius), kept)
		}
	}
	return fewest
}

// exactMoves is the formula. An empty jug takes the better u.
func exactMoves(p *jug.Puzzle, x exact, kept, t int) (moves int64) {
	for i, s := range p.Spec().Start {
		term := 2*x[i].Num().Int64() + int64(kept>>i&1)
		if i == t {
			term--
		}
		if s == 0 && term < 0 {
			term++
		}
		moves += max(term, -term)
	}
	return moves
}
