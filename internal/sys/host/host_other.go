//go:build !linux

package host

import (
	"math"
)

func memoryBounds() []bound { return nil }

// PeakResident returns NaN: resident memory is measured on Linux only.
func PeakResident() float64 { return math.NaN() }
