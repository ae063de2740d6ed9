//go:build !linux

package host

import (
	"math"
)

func memoryBounds() []bound { return nil }

// PeakResident returns NaN: resident memory is measured on Linux only.
func PeakResident() float64 { return math.NaN() }

// Core returns 0, since only Linux says which core the caller is running on.
func Core() int { return 0 }

// MoveToCore does nothing here.
func MoveToCore(int) {}
