// Package meter holds a search to its limits.
package meter

import (
	"context"
	"math"
	"unsafe"

	"github.com/jugbench/jugbench/algorithms"
)

// A Meter counts the memory and the work of one call.
type Meter struct {
	ctx         context.Context
	limit, used int64
	work        int
}

// maxBytes is more than any machine has, and keeps bit numbers below 2^49.
const maxBytes = min(1<<46, math.MaxInt)

// pollEvery is the number of steps between looks at the context.
const pollEvery = 1 << 12

// New returns a Meter with nothing charged.
func New(ctx context.Context, l algorithms.Limits) Meter {
	return Meter{ctx: ctx, limit: min(l.Bytes(), maxBytes)}
}

// Charge takes bytes that a growing search is about to allocate. Nothing is
// given back, so the limit holds whenever the garbage collector runs.
func (m *Meter) Charge(bytes int64) error {
	if bytes > m.limit-m.used {
		return &algorithms.MemoryError{Limit: m.limit}
	}
	m.used += bytes
	return nil
}

// Work counts small steps, and looks at the context every few thousand.
func (m *Meter) Work(steps int) error {
	m.work += steps
	if m.work < pollEvery {
		return nil
	}
	m.work = 0
	return m.ctx.Err()
}

// Make returns n zero elements, and charges what they take.
func Make[T any](m *Meter, n int) ([]T, error) {
	var element T
	if err := m.Charge(int64(n) * int64(unsafe.Sizeof(element))); err != nil {
		return nil, err
	}
	return make([]T, n), nil
}

// Grow returns s with room for n more elements, and charges what that takes.
func Grow[T any](m *Meter, s []T, n int) ([]T, error) {
	if cap(s)-len(s) >= n {
		return s, nil
	}
	size := max(2*cap(s), len(s)+n)
	if err := m.Charge(int64(size) * int64(unsafe.Sizeof(s[0]))); err != nil {
		return s, err
	}
	return append(make([]T, 0, size), s...), nil
}

// Bits is a set of small numbers.
type Bits []uint64

// Bitsets returns that many sets of n bits each, joined end to end.
func (m *Meter) Bitsets(n float64, sets int) (Bits, error) {
	words := (math.Floor(n/64) + 1) * float64(sets)
	if bytes := float64(8 * words); bytes > float64(m.limit-m.used) { // The conversion prevents a fused sum.
		return nil, &algorithms.MemoryError{Need: bytes + float64(m.used), Limit: m.limit}
	}
	m.used += 8 * int64(words)
	return make(Bits, int(words)), nil
}

// Has reports whether i is in the set.
func (b Bits) Has(i uint64) bool { return b[i/64]&(1<<(i%64)) != 0 }

// Add puts i in the set.
func (b Bits) Add(i uint64) { b[i/64] |= 1 << (i % 64) }

// Remove takes i out of the set.
func (b Bits) Remove(i uint64) { b[i/64] &^= 1 << (i % 64) }
