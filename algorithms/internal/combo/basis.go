package combo

import (
	"math"

	"github.com/jugbench/jugbench/jug"
)

// A vector has an entry for each jug, and one more that kernel.build uses.
type vector [jug.MaxJugs + 1]int64

// floats is a vector in floating point.
type floats [jug.MaxJugs + 1]float64

var unweighted = floats{1, 1, 1, 1, 1, 1, 1, 1, 1}

// A basis is rank independent vectors of width entries.
type basis struct {
	rows        [jug.MaxJugs]vector
	rank, width int
	// checked makes reduce stop short of an overflow. Otherwise it works modulo
	// 2^64, which is faster and forgives an overflow that is undone later.
	checked bool
}

// add adds q times row j to x, modulo 2^64. So a series of calls is exact if
// its end result fits.
func (b *basis) add(x *vector, q int64, j int) {
	for i, v := range b.rows[j][:b.width] {
		x[i] += q * v
	}
}

// A frame is the Gram–Schmidt form of a basis: row j is axis[j] plus the sum of
// mu[j][i]·axis[i] over i < j, and norm[j] is the squared length of axis[j].
type frame struct {
	axis [jug.MaxJugs]floats
	mu   [jug.MaxJugs][jug.MaxJugs]float64
	norm [jug.MaxJugs]float64
}

// times returns a product that is rounded before anything is added to it. Without the
// conversion, Go fuses the two steps on some processors. The sum then differs in its last
// bit, and another of two equally cheap combinations can come first.
func times(a, b float64) float64 { return float64(a * b) }

func dot(a, b *floats, width int) (sum float64) {
	for i, v := range a[:width] {
		sum += times(v, b[i])
	}
	return sum
}

// addScaled adds q times b to a.
func (a *floats) addScaled(q float64, b *floats, width int) {
	for i, v := range b[:width] {
		a[i] += times(q, v)
	}
}

// measure sets f from b, with each entry multiplied by its weight.
func (f *frame) measure(b *basis, weights *floats) {
	for j := range b.rank {
		axis := &f.axis[j]
		for i, v := range b.rows[j][:b.width] {
			axis[i] = float64(v) * weights[i]
		}
		for i := range j {
			f.mu[j][i] = dot(axis, &f.axis[i], b.width) / f.norm[i]
			axis.addScaled(-f.mu[j][i], &f.axis[i], b.width)
		}
		f.norm[j] = dot(axis, axis, b.width)
	}
}

const (
	// lovasz is the factor by which a swap must shrink a squared length.
	lovasz = 0.9
	// stride is the most by which weights may change between two reductions.
	// It costs 26 of a float64's 53 bits, and leaves the rest to steer by.
	stride = 1 << 26
	// roomy is safely below 2^63, even for a sum that was rounded.
	roomy = 0x1.fp62
)

// reduce is the algorithm of Lenstra, Lenstra and Lovász. It keeps mu and norm
// up to date, but not axis. It returns the highest row that it swapped, or 0,
// and false if it stopped for an overflow. Rounding can make the basis a poor one,
// but never a wrong one: rows are only swapped and subtracted.
func (b *basis) reduce(f *frame) (highest int, ok bool) {
	for k := 1; k < b.rank; {
		if !b.shorten(f, k, k-1) {
			return highest, false
		}
		mu := f.mu[k][k-1]
		if swapped := f.norm[k] + times(mu*mu, f.norm[k-1]); swapped < lovasz*f.norm[k-1] {
			b.swap(f, k, swapped)
			highest = max(highest, k)
			k = max(k-1, 1)
			continue
		}
		for j := k - 2; j >= 0; j-- {
			if !b.shorten(f, k, j) {
				return highest, false
			}
		}
		k++
	}
	return highest, true
}

// shorten takes from row k the multiple of row j that leaves it shortest.
func (b *basis) shorten(f *frame, k, j int) bool {
	q := math.RoundToEven(f.mu[k][j])
	if q == 0 {
		return true
	}
	if !(math.Abs(q) < roomy) { // also if q is not a number
		return false
	}
	if b.checked && b.size(&b.rows[k])+times(math.Abs(q), b.size(&b.rows[j])) > roomy {
		return false
	}
	b.add(&b.rows[k], -int64(q), j)
	f.mu[k][j] -= q
	for i, mu := range f.mu[j][:j] {
		f.mu[k][i] -= times(q, mu)
	}
	return true
}

// swap exchanges rows k−1 and k, after which norm[k−1] is the one given.
func (b *basis) swap(f *frame, k int, norm float64) {
	b.rows[k-1], b.rows[k] = b.rows[k], b.rows[k-1]
	for i := range k - 1 {
		f.mu[k-1][i], f.mu[k][i] = f.mu[k][i], f.mu[k-1][i]
	}
	old, ratio := f.mu[k][k-1], f.norm[k-1]/norm
	mu := old * ratio
	f.mu[k][k-1], f.norm[k-1], f.norm[k] = mu, norm, f.norm[k]*ratio
	for i := k + 1; i < b.rank; i++ {
		upper := f.mu[i][k]
		f.mu[i][k] = f.mu[i][k-1] - times(old, upper)
		f.mu[i][k-1] = upper + times(mu, f.mu[i][k])
	}
}
