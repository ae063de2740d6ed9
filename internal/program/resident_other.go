//go:build !linux

package program

import (
	"context"
	"math"
	"os"
	"os/exec"
)

// Resident memory, and whether the input was read, are known on Linux only.

func neverRead(*os.File) bool { return false }

func treeResident() float64 { return 0 }

func residentAtExit(*os.ProcessState, float64) float64 { return math.NaN() }

func traceResident(context.Context, *exec.Cmd) float64 { return math.NaN() }
