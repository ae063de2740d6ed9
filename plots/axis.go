package plots

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/units"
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
	// Least, if above 0, is the least value that can occur. The axis then has no more
	// than its margin below that.
	Least float64
}

// A scale places values on a linear axis of gonum's. It takes logarithms itself,
// because gonum's log axis panics on a zero and on no data. Zero gets a place of
// its own, past the end.
type scale struct {
	unit      Unit
	values    []float64 // the positive ones, ascending and different
	low, high float64   // the places of their range, with a margin
	hasZero   bool
}

const (
	// marginShare of a range is added at each end, as room for markers.
	marginShare = 0.045
	// leastSpan, in powers of ten, keeps noise from filling a panel.
	leastSpan = 0.15
	// Below evenSpan, ticks at 1, 2 and 5 would be too few. From powersSpan on,
	// those at the powers of ten are enough, and from thousandsSpan those of 1000.
	evenSpan, powersSpan, thousandsSpan = 0.8, 3, 12
	// mostTicks is as many as help a reader.
	mostTicks = 10
)

func drawable(v float64) bool { return v >= 0 && !math.IsInf(v, 0) }

func newScale(axis Axis, values []float64) scale {
	s := scale{unit: axis.Unit, high: 1}
	if s.unit != Share {
		s.hasZero = slices.Contains(values, 0)
		s.values = lists.Where(values, func(v float64) bool { return v > 0 })
		slices.Sort(s.values)
		s.values = slices.Compact(s.values)
	}
	if len(s.values) > 0 {
		s.low, s.high = s.place(s.values[0]), s.place(s.values[len(s.values)-1])
	}
	room := max(marginShare*s.span(), (leastSpan-s.span())/2)
	s.low -= room
	s.high += room
	if axis.Least > 0 && len(s.values) > 0 {
		lowest := s.place(min(axis.Least, s.values[0])) - marginShare*s.span()
		lift := max(0, lowest-s.low)
		s.low += lift
		s.high += lift
	}
	return s
}

func (s scale) span() float64 { return s.high - s.low }

// gap is the distance from the range to the place of zero.
func (s scale) gap() float64 { return s.span() / 14 }

func (s scale) place(v float64) float64 {
	switch {
	case s.unit == Share:
		return min(v, 1)
	case v == 0:
		return s.low - s.gap()
	}
	return math.Log10(v)
}

// ends returns the places at which the axis starts and stops.
func (s scale) ends() (from, to float64) {
	from, to = s.low, s.high
	if s.hasZero {
		from = s.place(0) - marginShare*s.span()
	}
	return from, to
}

// series returns the values in range that are a multiple times a power of base.
func (s scale) series(base float64, multiples ...float64) (values []float64) {
	step := math.Log10(base)
	for power := math.Floor(s.low / step); power*step <= s.high; power++ {
		for _, m := range multiples {
			if v := m * math.Pow(base, power); s.place(v) >= s.low && s.place(v) <= s.high && drawable(v) {
				values = append(values, v)
			}
		}
	}
	return values
}

// even returns the multiples of a round step that are in range, at most n.
func (s scale) even(n int) (values []float64) {
	from, to := math.Pow(10, s.low), math.Pow(10, s.high)
	step := roundStep((to - from) / float64(n))
	for i := range n + 1 {
		if v := step * (math.Ceil(from/step) + float64(i)); v <= to && drawable(v) {
			values = append(values, v)
		}
	}
	return values
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that is at least v.
func roundStep(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= v {
			return m * power
		}
	}
	return 10 * power
}

// choices returns sets of values to label, the best first.
func (s scale) choices(across bool) (choices [][]float64) {
	switch {
	case s.unit == Share:
		return [][]float64{{0, 0.25, 0.5, 0.75, 1}}
	case len(s.values) == 0:
		return [][]float64{nil}
	}
	// A few whole numbers across are the sizes that someone chose, such as 64 to 1024.
	if across && s.unit == Number && !slices.ContainsFunc(s.values, func(v float64) bool { return v != math.Floor(v) || v > 1e6 }) {
		choices = append(choices, s.values)
	}
	if s.span() < evenSpan {
		return append(choices, s.even(7), s.even(4), s.even(2))
	}
	bases := []float64{10, 1e2, 1e3, 1e4, 1e6, 1e9, 1e30, 1e100}
	if s.unit == Bytes {
		bases = []float64{2, 4, 1 << 5, 1 << 10, 1 << 20, 1 << 100}
	} else if s.span() < powersSpan {
		choices = append(choices, s.series(10, 1, 2, 5), s.series(10, 1, 3))
	}
	if s.unit != Bytes && s.span() > thousandsSpan {
		bases = []float64{1e3, 1e6, 1e9, 1e30, 1e100}
	}
	for _, base := range bases {
		choices = append(choices, s.series(base, 1))
	}
	return choices
}

func isPowerOfTen(v float64) bool { return math.Abs(math.Log10(v)-math.Round(math.Log10(v))) < 1e-9 }

// labelled writes a set of values in one manner.
func (s scale) labelled(values []float64) (ticks []plot.Tick) {
	asPowers := len(values) > 0 && values[len(values)-1] >= 1e4 && !slices.ContainsFunc(values, func(v float64) bool { return !isPowerOfTen(v) })
	for _, v := range values {
		label := units.Number(v)
		switch {
		case s.unit == Nanoseconds:
			label = units.Time(v)
		case s.unit == Bytes:
			label = units.Bytes(v)
		case s.unit == Share:
			label = fmt.Sprintf("%.0f%%", 100*v)
		case s.unit == Factor && v >= 1e3:
			label = units.Factor(v)
		case s.unit == Factor && v < 1e-3:
			label = strings.Replace(units.Factor(v), "0×", "×", 1)
		case s.unit == Factor:
			label += "×"
		case asPowers && v > 10:
			label = fmt.Sprintf("10^%.0f", math.Log10(v))
		}
		ticks = append(ticks, plot.Tick{Value: s.place(v), Label: label})
	}
	return ticks
}

// ticks returns the best ticks whose labels fit an axis of about that length.
func (s scale) ticks(length vg.Length, across bool) (ticks []plot.Tick) {
	from, to := s.ends()
	style := tickStyle()
	crowded := func(a, b plot.Tick) bool {
		need := 2 * bodySize
		if across {
			need = (style.Width(a.Label)+style.Width(b.Label))/2 + 0.7*bodySize
		}
		return length*vg.Length((b.Value-a.Value)/(to-from)) < need
	}
	for _, values := range s.choices(across) {
		ticks = s.labelled(values)
		fits := len(ticks) <= mostTicks
		for i := 1; fits && i < len(ticks); i++ {
			fits = !crowded(ticks[i-1], ticks[i])
		}
		if fits {
			break
		}
	}
	if s.hasZero {
		ticks = slices.Insert(ticks, 0, plot.Tick{Value: s.place(0), Label: "0"})
	}
	return ticks
}

// apply sets the range and the ticks of an axis of about that length.
func (s scale) apply(a *plot.Axis, length vg.Length, across bool) {
	a.Tick.Marker = plot.ConstantTicks(s.ticks(length, across))
	a.Min, a.Max = s.ends()
}
