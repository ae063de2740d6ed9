//go:build !linux

package program

import (
	"context"
	"math"
	"os"
	"os/exec"
)

// Resident memory is measured on Linux only.

func treeResident() float64 { return 0 }

func residentAtExit(*os.ProcessState, float64) float64 { return math.NaN() }

func traceResident(context.Context, *exec.Cmd) float64 { return math.NaN() }
