//go:build !linux

package program

import (
	"context"
	"math"
	"os"
	"os/exec"
	"time"
)

// Resident memory, and whether the input was read, are known on Linux only.

func neverRead(*os.File) bool { return false }

func treeResident() float64 { return 0 }

func residentAtExit(*os.ProcessState, float64) float64 { return math.NaN() }

func traceResident(context.Context, *exec.Cmd) float64 { return math.NaN() }

// countProcessorTime counts a program's first process, and those that it waited for.
func countProcessorTime() func(*os.ProcessState) time.Duration {
	return func(state *os.ProcessState) time.Duration { return state.UserTime() + state.SystemTime() }
}
