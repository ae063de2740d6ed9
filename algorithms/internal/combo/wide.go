package combo

import (
	"math"
	"math/bits"
)

// A wide is an integer of 128 bits, in two's complement.
type wide struct {
	high int64
	low  uint64
}

func magnitude(v int64) uint64 { return uint64(max(v, -v)) }

func product(a, b int64) wide {
	high, low := bits.Mul64(uint64(a), uint64(b))
	// A negative factor was read as 2^64 too much.
	return wide{int64(high) - a>>63&b - b>>63&a, low}
}

func (w wide) plus(v wide) wide {
	low, carry := bits.Add64(w.low, v.low, 0)
	return wide{w.high + v.high + int64(carry), low}
}

func (w wide) minus(v wide) wide {
	low, borrow := bits.Sub64(w.low, v.low, 0)
	return wide{w.high - v.high - int64(borrow), low}
}

func (w wide) sign() int64 {
	if w == (wide{}) {
		return 0
	}
	return w.high>>63 | 1
}

func (w wide) float() float64 {
	sign := float64(w.sign())
	if w.high < 0 {
		w = wide{}.minus(w)
	}
	return sign * (times(float64(w.high), 0x1p64) + float64(w.low))
}

// floorDiv returns w/d rounded down, for d > 0, and whether that fits.
func (w wide) floorDiv(d int64) (int64, bool) {
	// For w < 0 the result is ^(^w / d), and ^w is not negative.
	flip := w.high >> 63
	high, low := uint64(w.high^flip), w.low^uint64(flip)
	if high >= uint64(d) {
		return 0, false
	}
	q, _ := bits.Div64(high, low, uint64(d))
	return int64(q) ^ flip, q <= math.MaxInt64
}

// Quotient returns (a·b + c)/d rounded down, for d > 0. The dividend must not be negative, and
// may have 128 bits. A result that does not fit is cut down to the largest int64.
func Quotient(a, b, c, d int64) int64 {
	if q, ok := product(a, b).plus(product(c, 1)).floorDiv(d); ok {
		return q
	}
	return math.MaxInt64
}
