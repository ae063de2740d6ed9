package plots

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot"

	"github.com/jugbench/jugbench/internal/units"
)

// A Unit says how an axis is scaled and labelled. All are logarithmic but Share.
type Unit uint8

// The units.
const (
	Number Unit = iota
	Nanoseconds
	Bytes
	Factor
	Share // from 0 to 1
)

// An Axis has a label and a unit.
type Axis struct {
	Label string
	Unit  Unit
}

// A scale places values on a linear axis of gonum's. It takes logarithms itself,
// because gonum's log axis panics on a zero and on no data. Zero and "limit" get
// places of their own, past the ends.
type scale struct {
	unit                  Unit
	low, high             float64 // the places of the positive values' range
	step                  float64
	hasZero, hasLimitMark bool
}

func drawable(v float64) bool { return v >= 0 && !math.IsInf(v, 0) }

// base makes byte ticks fall on KiB and MiB, and all others on powers of ten.
func (u Unit) base() float64 {
	if u == Bytes {
		return 2
	}
	return 10
}

func newScale(unit Unit, values []float64, limit bool) scale {
	if unit == Share {
		return scale{unit: unit, high: 1, step: 0.25}
	}
	s := scale{unit: unit, low: math.Inf(1), high: math.Inf(-1), hasLimitMark: limit}
	for _, v := range values {
		if s.hasZero = s.hasZero || v == 0; v > 0 && drawable(v) {
			s.low, s.high = min(s.low, s.place(v)), max(s.high, s.place(v))
		}
	}
	if s.low > s.high {
		s.low, s.high = 0, 0
	}
	s.low = math.Floor(s.low + 1e-9)
	s.high = max(s.low+1, math.Ceil(s.high-1e-9))
	s.step = math.Ceil((s.high - s.low) / 8)
	if unit == Bytes && s.step > 2 {
		s.step = 5 * math.Ceil(s.step/5)
	}
	return s
}

func (s scale) gap() float64 { return (s.high - s.low) / 9 }

func (s scale) place(v float64) float64 {
	switch {
	case s.unit == Share:
		return min(v, 1)
	case v == 0:
		return s.low - s.gap()
	}
	return math.Log(v) / math.Log(s.unit.base())
}

func (s scale) limit() float64 { return s.high + s.gap() }

func (s scale) label(v float64) string {
	switch {
	case s.unit == Nanoseconds:
		return units.Time(v)
	case s.unit == Bytes:
		return units.Bytes(v)
	case s.unit == Share:
		return fmt.Sprintf("%.0f%%", 100*v)
	case v >= 1e5:
		return strconv.FormatFloat(v/math.Pow(10, math.Floor(math.Log10(v)+1e-9)), 'f', 0, 64) +
			fmt.Sprintf("e%.0f", math.Floor(math.Log10(v)+1e-9))
	}
	return units.Number(v)
}

func (s scale) ticks() (ticks []plot.Tick) {
	add := func(v float64) {
		label := s.label(v)
		if s.unit == Factor {
			label += "×"
		}
		ticks = append(ticks, plot.Tick{Value: s.place(v), Label: label})
	}
	if s.hasZero {
		ticks = append(ticks, plot.Tick{Value: s.place(0), Label: "0"})
	}
	for at := s.step * math.Ceil(s.low/s.step); at <= s.high; at += s.step {
		v := math.Pow(s.unit.base(), at)
		if s.unit == Share {
			v = at
		}
		if add(v); s.unit != Share && s.unit != Bytes && s.high-s.low <= 2 && at < s.high {
			add(2 * v)
			add(5 * v)
		}
	}
	if s.hasLimitMark {
		ticks = append(ticks, plot.Tick{Value: s.limit(), Label: "limit"})
	}
	return ticks
}

// apply sets an axis, with room for the markers at its ends.
func (s scale) apply(a *plot.Axis) []plot.Tick {
	ticks := s.ticks()
	a.Tick.Marker, a.Padding = plot.ConstantTicks(ticks), 0
	a.Min, a.Max = min(s.low, ticks[0].Value)-s.gap()/3, max(s.high, ticks[len(ticks)-1].Value)+s.gap()/3
	return ticks
}
