package combo

import "math"

// A kernel is a reduced basis of the integer x with x·c = 0.
type kernel struct {
	basis
	frame
	// unit·c is the gcd, which is 0 if no jug measures. unitSize is its ℓ1 norm.
	unit     vector
	gcd      int64
	unitSize float64
}

// mostPasses bounds the reductions of one loop. Capacities of 60 bits need six.
const mostPasses = 16

// build is the extended gcd for many numbers. It reduces the rows (x, x·c),
// from the unit vectors on, and weighs the last entry more in each pass, until
// that is 0 in all rows but the last. There it is then the gcd.
func (k *kernel) build(caps []int64, held Jugs) error {
	n := len(caps)
	var largest int64
	for i, c := range caps {
		if !held.Has(i) {
			k.rows[k.rank][i], k.rows[k.rank][n] = 1, c
			k.rank++
			largest = max(largest, c)
		}
	}
	if k.rank == 0 {
		k.width = n
		return nil
	}
	k.width = n + 1
	weights := unweighted
	weights[n] = 1 / float64(largest)
	for pass := 0; !k.split(n); pass++ {
		weights[n] *= stride
		k.measure(&k.basis, &weights)
		if _, ok := k.reduce(&k.frame); !ok || pass == mostPasses {
			return ErrOverflow
		}
	}
	k.rank--
	k.width = n
	k.unit, k.gcd = k.rows[k.rank], k.rows[k.rank][n]
	k.unitSize = k.size(&k.unit)

	// The search trusts a frame only if it is fresh and shows a reduced basis.
	for range mostPasses {
		k.measure(&k.basis, &unweighted)
		highest, ok := k.reduce(&k.frame)
		if !ok {
			break
		}
		if highest == 0 && k.sound(caps, held) {
			return nil
		}
	}
	return ErrOverflow
}

// sound proves that no overflow has left a trace. The rows and the unit came
// from steps modulo 2^64, so their determinant is ±1 modulo 2^64. It is also the
// volume of the rows times gcd/|c|, so if that is small they are a basis of all x.
func (k *kernel) sound(caps []int64, held Jugs) bool {
	var squared float64
	for i, c := range caps {
		if !held.Has(i) {
			squared += times(float64(c), float64(c))
		}
	}
	volume := float64(k.gcd) * float64(k.gcd)
	for j := range k.rank {
		if k.rows[j].amount(caps) != (wide{}) {
			return false
		}
		volume *= k.norm[j]
	}
	return volume < 4*squared && k.gcd != 0 && k.unit.amount(caps) == product(k.gcd, 1)
}

// amount returns x·c.
func (x *vector) amount(caps []int64) (sum wide) {
	for i, c := range caps {
		sum = sum.plus(product(x[i], c))
	}
	return sum
}

// split reports whether entry n is 0 in all rows but the last.
func (k *kernel) split(n int) bool {
	for j := range k.rank - 1 {
		if k.rows[j][n] != 0 {
			return false
		}
	}
	return true
}

// size returns the ℓ1 norm of x.
func (b *basis) size(x *vector) (sum float64) {
	for _, v := range x[:b.width] {
		sum += math.Abs(float64(v))
	}
	return sum
}

// small is a size of point at which the search's margin is still negligible.
const small = 1 << 27

// solve sets x to a point with x·c = w, if there is one. The point is small, or
// else within a constant factor of the shortest.
func (k *kernel) solve(w int64, x *vector) bool {
	switch {
	case k.gcd == 0:
		return w == 0
	case k.gcd == 1 || k.gcd == -1:
		w *= k.gcd
	case w%k.gcd != 0:
		return false
	default:
		w /= k.gcd
	}
	if math.Abs(float64(w))*k.unitSize < small {
		for i, v := range k.unit[:k.width] {
			x[i] = w * v
		}
		return true
	}
	// w·unit can have 123 bits, so w goes in by halves.
	const half = 1 << 32
	*x = vector{}
	if w/half != 0 {
		k.shift(x, 0, w/half)
	}
	k.shift(x, half, w%half)
	// Each pass leaves an error 2^40 times smaller than the last.
	for before := math.Abs(float64(w)) * k.unitSize; ; {
		size := k.size(x)
		if size > before/small || size == 0 {
			return true
		}
		k.shift(x, 1, 0)
		before = size
	}
}

// shift sets x to scale·x + units·unit, less the nearest point of the lattice
// by Babai's rounding. The sum is kept twice: modulo 2^64, and roughly. It has at
// most 95 bits, so the rough one steers the result to within 2^55 of a point
// that is below 2^61, and the exact one has then not wrapped.
func (k *kernel) shift(x *vector, scale, units int64) {
	var rough floats
	for i, v := range k.unit[:k.width] {
		rough[i] = times(float64(scale), float64(x[i])) + times(float64(units), float64(v))
		x[i] = scale*x[i] + units*v
	}
	for j := k.rank - 1; j >= 0; j-- {
		q := math.RoundToEven(dot(&rough, &k.axis[j], k.width) / k.norm[j])
		whole := wrap(q)
		for i, v := range k.rows[j][:k.width] {
			rough[i] -= times(q, float64(v))
			x[i] -= whole * v
		}
	}
}

// wrap returns a whole number modulo 2^64.
func wrap(q float64) int64 {
	return int64(q - times(0x1p64, math.Floor(times(q, 0x1p-64)+0.5)))
}
